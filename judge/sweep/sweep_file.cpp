#include "judge/sweep/sweep_file.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/config/yaml.h"
#include "core/load/bundled.h"
#include "core/problem/programs.h"
#include "judge/sweep/drivers.h"
#include "judge/sweep/globs.h"

namespace gauntlet::judge::sweeps {
namespace {

constexpr std::size_t kMostRepeats = 1000;

bool is_yaml(const fs::path& path) {
  return extension_of(path) == ".yaml" || extension_of(path) == ".yml";
}

std::vector<SweptProblem> find_problems(const Node& node, const fs::path& sweep) {
  const fs::path folder = sweep.parent_path();
  const std::string& text = node.as_text();
  const auto located = [&](const fs::path& path) {
    return path.is_absolute() ? path : folder / path;
  };
  if (fs::exists(located(text))) return {{label_of(text), located(text)}};
  if (!is_glob(text)) {
    const std::vector<std::string> bundled = bundled_problems();
    if (std::ranges::find(bundled, text) != bundled.end()) {
      return {{text, bundled_problem_file(text)}};
    }
    return {{label_of(text), existing_path(node, folder)}};
  }
  std::vector<SweptProblem> problems;
  for (const fs::path& match : expand_glob(folder, text)) {
    const fs::path path = located(match);
    const bool may_be_one = fs::is_directory(path) || is_yaml(path) || is_archive(path) ||
                            path.filename() == "problem.xml";
    if (may_be_one && !fs::equivalent(path, sweep)) problems.push_back({label_of(match), path});
  }
  if (problems.empty()) node.fail(fmt::format("no problem matches '{}'", text));
  return problems;
}

std::vector<SweptProblem> read_problems(const Node& top, const fs::path& sweep) {
  if (top.find("drivers") != nullptr && top.find("problems") == nullptr) {
    if (const Node* submissions = top.find("submissions"))
      submissions->fail_at_key("these are judged on 'problems', and the file names none");
    return {};
  }
  const Node& list = top.get("problems");
  std::vector<SweptProblem> problems;
  std::map<std::string, std::size_t> index_of;
  for (const Node& entry : list.as_list()) {
    if (entry.is_map()) entry.allow_keys({"problem", "submissions"});
    const Node* own = entry.is_map() ? entry.find("submissions") : nullptr;
    const Node* submissions = own != nullptr ? own : top.find("submissions");
    for (SweptProblem problem :
         find_problems(entry.is_map() ? entry.get("problem") : entry, sweep)) {
      if (submissions != nullptr) problem.submissions = *submissions;
      const auto [known, is_new] = index_of.emplace(problem.label, problems.size());
      if (is_new) {
        problems.push_back(std::move(problem));
      } else if (!fs::equivalent(problems[known->second].path, problem.path)) {
        entry.fail(fmt::format("{} and {} would both be called '{}'; name only one of them",
                               problems[known->second].path.string(), problem.path.string(),
                               problem.label));
      } else if (own != nullptr) {
        problems[known->second] = std::move(problem);
      }
    }
  }
  if (problems.empty()) list.fail("'problems' names no problem");
  return problems;
}

// As in CI systems, the rules may also stand inside the matrix.
std::vector<Node> rules_under(const Node& top, const char* key) {
  std::vector<Node> rules;
  for (const Node* holder : {&top, top.find("matrix")}) {
    const Node* list = holder != nullptr ? holder->find(key) : nullptr;
    if (list == nullptr) continue;
    for (const Node& rule : list->as_list()) {
      if (rule.entries().empty()) rule.fail("this rule is empty");
      rules.push_back(rule);
    }
  }
  return rules;
}

std::vector<std::string> axes_and(std::vector<std::string> keys) {
  for (const std::string& axis : axis_names()) keys.push_back(axis);
  return keys;
}

void read_matrix(const Node& top, SweepFile& sweep) {
  if (const Node* matrix = top.find("matrix")) {
    matrix->allow_keys(axes_and({"include", "exclude"}));
    sweep.matrix = read_axes(*matrix);
  }
  const std::vector<std::string> selectors = {"problem", "submission", "language"};
  for (const Node& rule : rules_under(top, "exclude")) {
    rule.allow_keys(axes_and(selectors));
    sweep.exclusions.push_back(read_rule(rule, axes_and(selectors)));
  }
  for (const Node& rule : rules_under(top, "may_skip")) {
    rule.allow_keys(selectors);
    sweep.may_skip.push_back(read_rule(rule, selectors));
  }
  std::size_t combinations = 0;
  for (const Node& rule : rules_under(top, "include")) {
    rule.allow_keys(axes_and(selectors));
    sweep.inclusions.push_back(
        {read_rule(rule, selectors), read_axes(rule, sweep.matrix.first_combination())});
    combinations += sweep.inclusions.back().matrix.combinations();
    if (combinations > kMostCells) {
      rule.fail(fmt::format("these rules add more than {} cells, the most of a sweep", kMostCells));
    }
  }
}

fs::path existing_folder(const Node& node, const SweepFile& sweep) {
  fs::path folder =
      existing_path(node, sweep.path.has_parent_path() ? sweep.path.parent_path() : ".");
  if (!fs::is_directory(folder)) node.fail(folder.string() + " is not a folder");
  return folder;
}

void read_library(const Node& top, SweepFile& sweep) {
  if (const Node* checkout = top.find("library_checker"))
    sweep.library_checker = existing_folder(*checkout, sweep);
  const Node* library = top.find("library");
  if (library != nullptr) {
    for (const Node& path : library->as_list())
      sweep.library.push_back(existing_folder(path, sweep));
  }
  const Node* drivers = top.find("drivers");
  if (drivers == nullptr) return;
  add_drivers(*drivers, sweep);
  sweep.library_is_implied = library == nullptr;
  if (library == nullptr) sweep.library = {fs::absolute(sweep.path).parent_path()};
  sweep.repeats = 1;
}

}  // namespace

std::string label_of(fs::path relative) {
  relative = relative.lexically_normal();
  while (relative.filename() == "." && relative.has_parent_path()) relative.remove_filename();
  if (relative.filename() == "problem.yaml" && relative.has_parent_path()) {
    return relative.parent_path().string();
  }
  return (is_yaml(relative) ? relative.replace_extension() : relative).string();
}

SweepFile load_sweep_file(const fs::path& path) {
  const Node top = load_yaml(path);
  if (top.find("problems") == nullptr && (top.find("input") || top.find("solution"))) {
    top.fail(
        fmt::format("this is a problem file; a sweep file lists problems, as in "
                    "'problems: [{}]'",
                    path.filename().string()));
  }
  top.allow_keys({"name", "problems", "submissions", "matrix", "include", "exclude", "baseline",
                  "expectations", "repeats", "slowdown", "may_skip", "library", "drivers",
                  "library_checker"});
  SweepFile sweep{.path = path, .name = path.stem().string(), .problems = read_problems(top, path)};
  read_matrix(top, sweep);
  read_library(top, sweep);
  if (const Node* name = top.find("name")) sweep.name = name->as_text();
  if (const Node* baseline = top.find("baseline")) {
    const fs::path file = baseline->as_text();
    sweep.baseline = file.is_absolute() ? file : path.parent_path() / file;
  }
  if (const Node* expectations = top.find("expectations")) {
    sweep.must_pass = lower_case(expectations->as_text()) == "accepted";
    sweep.expectations = sweep.must_pass || expectations->as_bool();
  }
  if (const Node* repeats = top.find("repeats")) sweep.repeats = read_repeats(*repeats);
  if (const Node* slowdown = top.find("slowdown")) {
    sweep.slowdown = slowdown->as_number();
    if (sweep.slowdown <= 1 || sweep.slowdown > 1e6)
      slowdown->fail("expected a factor above 1, such as 1.5");
  }
  return sweep;
}

std::size_t read_repeats(const Node& node) {
  const std::uint64_t repeats = node.as_count();
  if (repeats == 0 || repeats > kMostRepeats) {
    node.fail(fmt::format("expected a number from 1 to {}", kMostRepeats));
  }
  return repeats;
}

}  // namespace gauntlet::judge::sweeps
