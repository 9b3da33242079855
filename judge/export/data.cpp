#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/host/host.h"
#include "core/run/building.h"
#include "core/run/execution.h"
#include "core/suite/supplied.h"
#include "judge/export/package.h"

namespace gauntlet::judge::exporting {
namespace {

std::vector<const Test*> tests_of(const Suite& suite, std::size_t group) {
  std::vector<const Test*> tests;
  for (const Test& test : suite.tests) {
    if (test.group == group) tests.push_back(&test);
  }
  return tests;
}

// The tests' own names, if those keep their order and stay apart.
std::vector<std::string> file_stems(const std::vector<const Test*>& tests, const Group& group) {
  std::vector<std::string> stems;
  bool in_order = true;
  for (const Test* test : tests) {
    const std::string stem = portable_name(test->name.substr(group.test_name("").size()));
    in_order = in_order && stem != "testdata" && stem != "test_group" &&
               (stems.empty() || (stems.back() < stem && stems.back() + ".in" < stem + ".in"));
    stems.push_back(stem);
  }
  for (std::size_t i = 0; !in_order && i < stems.size(); ++i) {
    stems[i] = numbered(i + 1, stems.size(), stems[i]);
  }
  return stems;
}

// The settings that all of a group's tests share.
const TestSettings& shared_settings(const std::vector<const Test*>& tests) {
  const TestSettings& first = tests[0]->settings;
  for (const Test* test : tests) {
    const TestSettings& own = test->settings;
    const bool by_name = own.validator_arguments.size() > own.validator_arguments.count("");
    if (!own.arguments.empty() || !own.files.empty() || by_name ||
        own.checker_arguments != first.checker_arguments ||
        own.validator_arguments != first.validator_arguments) {
      refuse(fmt::format("the test {}, which has arguments or files of its own", test->name));
    }
  }
  return first;
}

fs::path config_file(const Package& package, const DataFolder& folder) {
  return "data" / fs::path(folder.name) / (package.legacy() ? "testdata.yaml" : "test_group.yaml");
}

void write_config(const Package& package, const DataFolder& folder, const TestSettings& settings,
                  const CheckerCall& checker) {
  std::string keys = folder.keys;
  const auto add = [&](const char* validator, const std::vector<std::string>& arguments) {
    if (arguments.empty()) return;
    keys += fmt::format("{}_validator_{}: {}\n", validator, package.legacy() ? "flags" : "args",
                        yaml_arguments(package, arguments));
  };
  if (package.problem.groups[folder.group.value()].recipe.find("require") != nullptr) {
    add("input", {"--group", folder.label()});
  } else if (!settings.validator_arguments.empty()) {
    add("input", settings.validator_arguments.at(""));
  }
  std::vector<std::string> flags;
  if (checker.gives_shares && folder.takes_shares) flags.emplace_back("partial");
  if (!package.legacy()) flags.insert(flags.end(), checker.flags.begin(), checker.flags.end());
  flags.insert(flags.end(), settings.checker_arguments.begin(), settings.checker_arguments.end());
  add("output", flags);
  if (keys.empty() && package.legacy()) return;
  package.write(config_file(package, folder), keys.empty() ? "{}\n" : keys);
}

// The exported validator demands a last newline, and a package has no second form of a test, so a
// supplied input can go out with other bytes than it came with. Those must not matter.
void settle_bytes(const Package& package, const Test& test, const fs::path& input, Host& host) {
  const Problem& problem = package.problem;
  const bool unfinished = problem.input && lacks_last_newline(input);
  if (unfinished) {
    write_file(input, read_file(input) + "\n");
    note(fmt::format("added the last newline to the test {}, as the validator demands", test.name));
  }
  if ((!unfinished && !test.as_supplied) || !problem.solution.source || !problem.checks_supplied)
    return;
  Worker& worker = host.workers.first();
  const Program solution = build_solution(problem, host.toolchains, worker);
  const Outcome outcome =
      Examiner(problem, host)
          .examine(worker, solution,
                   {.input = input, .answer = test.answer, .settings = test.settings},
                   solution_limits(problem, solution, problem.solution_time));
  if (outcome.verdict == Verdict::kAC) return;
  refuse(fmt::format("the test {}, whose answer depends on how its lines end", test.name));
}

}  // namespace

void write_data(const Package& package, const std::vector<DataFolder>& folders,
                const CheckerCall& checker, Host& host) {
  for (const DataFolder& folder : folders) {
    if (!folder.group) {
      package.write(config_file(package, folder), folder.keys);
      continue;
    }
    const std::vector<const Test*> tests = tests_of(package.suite, *folder.group);
    const std::vector<std::string> stems = file_stems(tests, package.problem.groups[*folder.group]);
    write_config(package, folder, shared_settings(tests), checker);
    const fs::path path = package.folder / "data" / folder.name;
    fs::create_directories(path);
    const auto copy = [&](const fs::path& file, const std::string& name) {
      const Fd target = open_for_writing(path / name);
      if (file.empty()) return;
      read_blocks(file, [&](std::string_view block) { write_all(target, block, path / name); });
    };
    for (std::size_t i = 0; i < tests.size(); ++i) {
      if (folder.only.value_or(i) != i) continue;
      copy(tests[i]->input, stems[i] + ".in");
      copy(tests[i]->answer, stems[i] + ".ans");
      settle_bytes(package, *tests[i], path / (stems[i] + ".in"), host);
    }
  }
}

}  // namespace gauntlet::judge::exporting
