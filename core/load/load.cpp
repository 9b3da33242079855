#include "core/load/load.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/entries.h"
#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/dataset/rows.h"
#include "core/host/host.h"
#include "core/load/bundled.h"
#include "core/load/formats.h"
#include "core/load/pairing.h"
#include "core/load/problem_file.h"
#include "core/load/text_tests.h"
#include "core/problem/function_tests.h"
#include "core/problem/programs.h"

namespace gauntlet {
namespace {

// Archives often wrap their content in one folder.
fs::path unpacked(const fs::path& archive, Cache& cache) {
  const std::string name = archive_stem(archive);
  fs::path folder = cache.entry("problems", hash_fields({name, hash_file(archive)}),
                                [&](const fs::path& target) { unpack(archive, target / name); }) /
                    name;
  const std::vector<fs::path> children = list_folder(folder);
  const bool wrapped =
      children.size() == 1 && fs::is_directory(children[0]) && format_of(folder) == nullptr;
  return wrapped ? children[0] : folder;
}

bool holds_a_problem(const fs::path& folder) {
  return fs::exists(folder / "problem.yaml") || format_of(folder) != nullptr;
}

void find_problems_below(const fs::path& folder, int levels, std::vector<fs::path>& found) {
  for (const FolderEntry& child : list_entries(folder)) {
    if (child.kind != FolderEntry::Kind::kFolder) continue;
    if (holds_a_problem(child.path)) {
      found.push_back(child.path);
    } else if (levels > 1 || !child.is_link) {
      find_problems_below(child.path, levels - 1, found);
    }
  }
}

// Unpacking often leaves a package in a further folder. Taken as plain tests, it would lose its
// checker and limits.
fs::path unwrapped(const fs::path& folder) {
  constexpr int kMostLevels = 3;  // of links, which may lead in a circle
  std::vector<fs::path> found;
  if (!holds_a_problem(folder)) find_problems_below(folder, kMostLevels, found);
  if (found.empty()) return folder;
  const auto lies_outside = [&](const fs::path& file) {
    return *file.lexically_relative(found[0]).begin() == ".." &&
           is_test_file(file.lexically_relative(folder));
  };
  const std::vector<fs::path> files = list_files(folder);
  if (found.size() == 1 && std::none_of(files.begin(), files.end(), lies_outside)) return found[0];
  throw UserError(
      Position{folder.string()},
      fmt::format("this holds the problem {} and {}; name the one that you mean",
                  found[0].lexically_relative(folder).string(),
                  found.size() > 1 ? counted(found.size() - 1, "other") : "tests beside it"));
}

// The user has named these tests, but may not know what judges them elsewhere.
void warn_of_unused_rules(const fs::path& folder) {
  constexpr int kMostUps = 2;
  fs::path above = fs::canonical(folder);
  for (int up = 0; up < kMostUps && above.has_parent_path(); ++up) {
    above = above.parent_path();
    const Format* format = nullptr;
    try {
      format = format_of(above);
    } catch (const std::runtime_error&) {  // What lies above need have nothing to do with us.
    }
    if (format == nullptr || format->main_files.empty()) continue;
    note(
        fmt::format("warning: these tests belong to the {} task {}, whose checker, limits and "
                    "subtasks apply only if you name that folder",
                    format->name, above.string()));
    return;
  }
  const auto is_named_as_checker = [](std::string_view name) {
    const std::string stem = lower_case(name.substr(0, name.rfind('.')));
    return stem == "checker" || stem == "check" || stem == "chk" || stem == "spj" ||
           stem == "interactor";
  };
  for (const FolderEntry& file : list_entries(folder, is_named_as_checker)) {
    if (is_test_file(file.path.filename())) continue;
    note(
        fmt::format("warning: {} is not used, and outputs are compared token by token; a problem "
                    "file or --checker can name it",
                    file.path.string()));
    return;
  }
}

Problem load_folder(const fs::path& folder, const Overrides& overrides, Host& host,
                    const fs::path& archive = {}) {
  Problem problem;
  if (const Format* format = format_of(folder)) {
    problem = format->load(folder, host);
  } else if (fs::exists(folder / "problem.yaml")) {
    return load_problem_file(folder / "problem.yaml", archive);
  } else {
    problem = load_plain_folder(folder);
    if (!overrides.checker) warn_of_unused_rules(folder);
  }
  problem.folder = folder;
  return problem;
}

Problem load_any(const fs::path& path, const Overrides& overrides, Host& host) {
  if (fs::is_directory(path)) return load_folder(unwrapped(path), overrides, host);
  if (is_archive(path)) {
    return load_folder(unwrapped(unpacked(path, host.cache)), overrides, host, path);
  }
  // A package is as often named by its main file as by its folder.
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (is_main_file(path)) return load_folder(folder, overrides, host);
  return load_problem_file(path);
}

// Without a solution, every test needs a supplied answer.
void check_answers_exist(const Problem& problem) {
  if (problem.solution || problem.input || !problem.checker.needs_answer()) return;
  std::vector<std::string> inputs;
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      if (test.answer.empty() && !test.generator) inputs.push_back(test.input.string());
    }
  }
  if (inputs.empty()) return;
  constexpr std::size_t kMostNamed = 5;
  const std::size_t more = inputs.size() - std::min(inputs.size(), kMostNamed);
  inputs.resize(inputs.size() - more);
  throw UserError(
      fmt::format("there is no answer for {}{}; add the .ans or .out file, or name a "
                  "program that writes answers with --solution",
                  join(inputs, ", "), more > 0 ? fmt::format(" and {} more", more) : ""));
}

}  // namespace

fs::path locate_problem(const std::string& argument) {
  if (fs::exists(argument)) return argument;
  std::vector<std::string> names = bundled_problems();
  if (std::count(names.begin(), names.end(), argument) > 0) return bundled_problem_file(argument);

  std::string hint = "; the bundled problems are " + join(names, ", ");
  const fs::path parent = fs::path(argument).parent_path();
  if (!parent.empty() || fs::path(argument).has_extension()) hint.clear();
  if (fs::is_directory(fs::absolute(parent))) {
    for (const fs::path& sibling : list_folder(fs::absolute(parent))) {
      names.push_back((parent / sibling.filename()).string());
    }
  }
  if (const std::string near = suggestion(argument, names); near.ends_with('?')) hint = near;
  if (fs::exists(argument + ".yaml")) hint = fmt::format("; did you mean '{}.yaml'?", argument);
  throw UserError(fmt::format("there is no problem '{}'{}", argument, hint));
}

Problem load_problem(const fs::path& path, const Overrides& overrides, Host& host) {
  if (overrides.id && !is_rows_file(path)) throw UserError("--id needs a file of rows");
  Problem problem = is_rows_file(path) ? load_chosen_row(path, overrides, host.cache)
                                       : load_any(path, overrides, host);
  problem.origin = path;
  apply_overrides(overrides, problem);
  settle_function_tests(problem);
  write_out_tests(problem, host.cache);
  check_answers_exist(problem);
  if (!problem.rules.unstated_limits.empty() && !overrides.time) {
    note(fmt::format(
        "warning: {} states no time limit; using {} and {}, unless you give --time and --memory",
        problem.rules.unstated_limits, to_string(problem.limits.time),
        to_string(problem.limits.memory)));
  }
  return problem;
}

void apply_overrides(const Overrides& overrides, Problem& problem) {
  if (overrides.time) {
    problem.limits.time = *overrides.time;
    problem.rules.derive_time.reset();
  }
  if (overrides.memory) problem.limits.memory = *overrides.memory;
  if (overrides.checker) {
    if (problem.checker.interactive()) {
      overrides.checker->fail("this problem is interactive, so its checker cannot be replaced");
    }
    problem.checker = read_checker(&*overrides.checker, nullptr, ".");
  }
  if (overrides.solution) {
    problem.solution = {.source = own_program(*overrides.solution)};
    problem.checks_supplied = true;
  }
  if (overrides.input_file) {
    problem.input_file = read_file_name(Node::scalar(*overrides.input_file, {"--input-file"}));
  }
  if (overrides.output_file) {
    problem.output_file = read_file_name(Node::scalar(*overrides.output_file, {"--output-file"}));
  }
  for (const Node& constant : overrides.constants.entries()) {
    if (problem.constants.find(constant.key) == nullptr) {
      std::vector<std::string> names;
      for (const Node& own : problem.constants.entries()) names.push_back(own.key);
      constant.fail_at_key(fmt::format("{} has no constant '{}'{}", problem.origin.string(),
                                       constant.key, suggestion(constant.key, names)));
    }
    problem.constants.set(constant.key, constant);
  }
}

}  // namespace gauntlet
