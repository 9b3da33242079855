// From the files below data/ to the problem's groups, scoring and self-tests.
#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/load/kattis/data.h"

namespace gauntlet::kattis {
namespace {

void for_each_case(const Data& data, const std::function<void(const Data&)>& visit) {
  if (data.is_case) visit(data);
  for (const Data& part : data.parts) for_each_case(part, visit);
}

void require_file(const Data& test, const fs::path& file, std::string_view extension) {
  if (!file.empty()) return;
  throw UserError(Position{test.path.string()},
                  fmt::format("this input has no {}{}", test.path.stem().string(), extension));
}

bool is_space_sensitive(const std::vector<std::string>& flags) {
  return std::count(flags.begin(), flags.end(), "space_change_sensitive") > 0;
}

void add_group(const Package& package, const Data& folder, bool is_generated, Problem& problem) {
  Group group{
      .name = folder.name,
      .at = {(is_generated ? package.folder / "generators/generators.yaml" : folder.path).string()},
      .is_public = folder.name == "sample"};
  for_each_case(folder, [&](const Data& test) {
    if (problem.checker.needs_answer() && !is_generated) require_file(test, test.answer, ".ans");
    group.tests.push_back({.name = test.name.substr(folder.name.size() + 1),
                           .input = test.generator ? fs::path() : test.path,
                           .generator = test.generator,
                           .answer = test.answer,
                           .settings = test.settings});
    group.tests.back().settings.exact_data = is_space_sensitive(package.validator_flags) ||
                                             is_space_sensitive(test.settings.checker_arguments);
    // The default is only a typical one, and must not fail a right output.
    if (!package.states_output_limit && (is_generated || !test.answer.empty())) {
      problem.limits.output =
          std::max(problem.limits.output,
                   test.answer.empty() ? Limits().output : Bytes{2 * fs::file_size(test.answer)});
    }
  });
  problem.groups.push_back(std::move(group));
}

void add_self_test(const Data& test, bool about_output, bool valid, Problem& problem) {
  if (about_output) {
    require_file(test, test.answer, ".ans");
    require_file(test, test.output, ".out");
  }
  problem.rules.self_tests.push_back({test.name, test.path, test.answer,
                                      about_output ? test.output : fs::path(), valid,
                                      test.settings});
}

// Takes everything but `sample` and `secret` out of data/.
void take_self_tests(Data& root, Problem& problem) {
  // An invalid input may be one that only a validator that we cannot run would refuse.
  const bool validators_complete = problem.rules.notes.empty() && !problem.validators.empty();
  for (const Data& part : root.parts) {
    const std::string name =
        part.name.ends_with('s') ? part.name.substr(0, part.name.size() - 1) : part.name;
    if (!part.is_case && (part.name == "sample" || part.name == "secret")) continue;
    const bool about_output = name == "invalid_output" || name == "valid_output";
    const bool about_input = name == "invalid_input";
    if (part.is_case || !(about_output || about_input || name == "invalid_answer" ||
                          name == "bad" || name == "testing_tool_test" || name == "fuzz")) {
      throw UserError(Position{part.path.string()}, "tests belong in data/sample or data/secret");
    }
    if ((about_output && !problem.checker.interactive()) || (about_input && validators_complete)) {
      for_each_case(part, [&](const Data& test) {
        add_self_test(test, about_output, name == "valid_output", problem);
      });
    } else {
      problem.rules.notes.push_back(fmt::format("the cases in data/{} are not run", part.name));
    }
  }
  std::erase_if(root.parts,
                [](const Data& part) { return part.name != "sample" && part.name != "secret"; });
}

}  // namespace

std::optional<Source> read_tests(const Package& package, Problem& problem, Host& host) {
  const std::optional<Generated> generated = read_generators(package, problem, host);
  const bool is_generated = generated.has_value();
  Data root = read_data(package, generated, problem);
  take_self_tests(root, problem);
  const Data* secret = root.part("secret");
  // Samples alone serve a test session, but not where the real tests are still to be generated.
  const bool has_scripts = !is_generated && fs::exists(package.folder / "generators");
  if (secret == nullptr && (root.parts.empty() || package.scoring || has_scripts)) {
    throw UserError(Position{(package.folder / "data/secret").string()},
                    has_scripts ? "there are no tests here; generators/ has no generators.yaml, so "
                                  "run its scripts first"
                                : "there are no tests here");
  }

  if (package.legacy() || uses_graders(root)) {
    problem.scoring.tree = graded_tree(package, root, problem);
  } else if (package.scoring) {
    problem.scoring.tree = scored_tree(root);
  }
  problem.scoring.percentage = !package.scoring;

  if (const Data* sample = root.part("sample")) {
    add_group(package, *sample, is_generated, problem);
    for_each_case(*sample, [&](const Data& test) {
      if (!package.legacy() && !test.output.empty() && !test.answer.empty() && !test.generator &&
          !problem.checker.interactive()) {
        add_self_test(test, true, true, problem);
      }
    });
  }
  std::optional<Source> solution = generated ? generated->solution : std::nullopt;
  if (secret == nullptr) {
    note("warning: data/secret has no tests, so only the samples are judged");
    return solution;
  }
  const bool subgroups =
      std::all_of(secret->parts.begin(), secret->parts.end(), [&](const Data& part) {
        return !part.is_case &&
               (part.configured || !package.scoring || package.legacy() || uses_graders(root));
      });
  for (const Data& part : subgroups ? secret->parts : std::vector{*secret}) {
    add_group(package, part, is_generated, problem);
  }
  return solution;
}

}  // namespace gauntlet::kattis
