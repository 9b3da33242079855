// The format runs samples first and everything in lexicographic order, gives samples no points, and
// lets a group depend only on groups that are passed or failed as a whole. So groups are numbered,
// and where a group's part in the scoring needs it, its tests appear in a second folder.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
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

std::string numbered(std::size_t number, std::size_t most, const std::string& name) {
  return fmt::format("{:0{}}-{}", number, std::to_string(most).size(), name);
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

bool is_needed(const Problem& problem, const std::string& name) {
  return std::any_of(problem.groups.begin(), problem.groups.end(), [&](const Group& group) {
    return std::count(group.scoring.needs.begin(), group.scoring.needs.end(), name) > 0;
  });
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

std::string scoring_keys(const GroupScoring& scoring) {
  std::string keys = fmt::format("max_score: {:.0f}\nscore_aggregation: {}\n", *scoring.points,
                                 scoring.aggregate == Aggregate::kAll   ? "pass-fail"
                                 : scoring.aggregate == Aggregate::kMin ? "min"
                                                                        : "sum");
  if (!scoring.needs.empty()) keys += "require_pass: [" + join(scoring.needs, ", ") + "]\n";
  return keys;
}

void write_config(const Package& package, const DataFolder& folder, const TestSettings& settings,
                  const CheckerCall& checker) {
  std::string keys = folder.scoring.points ? scoring_keys(folder.scoring) : "";
  const auto add = [&](const char* validator, const std::vector<std::string>& arguments) {
    if (arguments.empty()) return;
    keys += fmt::format("{}_validator_{}: {}\n", validator, package.legacy() ? "flags" : "args",
                        yaml_arguments(package, arguments));
  };
  if (package.problem.groups[folder.group].recipe.find("require") != nullptr) {
    add("input", {"--group", fs::path(folder.name).filename().string()});
  } else if (!settings.validator_arguments.empty()) {
    add("input", settings.validator_arguments.at(""));
  }
  std::vector<std::string> flags;
  if (checker.gives_shares && folder.scoring.points &&
      folder.scoring.aggregate != Aggregate::kAll) {
    flags.emplace_back("partial");
  }
  if (!package.legacy()) flags.insert(flags.end(), checker.flags.begin(), checker.flags.end());
  flags.insert(flags.end(), settings.checker_arguments.begin(), settings.checker_arguments.end());
  add("output", flags);
  if (keys.empty() && package.legacy()) return;
  package.write(
      "data" / fs::path(folder.name) / (package.legacy() ? "testdata.yaml" : "test_group.yaml"),
      keys.empty() ? "{}\n" : keys);
}

}  // namespace

std::vector<DataFolder> plan_folders(const Problem& problem, const Suite& suite) {
  std::vector<std::size_t> groups;
  for (const Test& test : suite.tests) {
    if (groups.empty() || groups.back() != test.group) groups.push_back(test.group);
  }
  if (groups.empty()) refuse("a problem without tests");
  const bool scored = is_scored(problem);
  std::vector<DataFolder> folders;
  // For each group, the folders that must pass for it to count as passed.
  std::map<std::string, std::set<std::string>> proofs;
  std::size_t number = 0;
  for (const std::size_t index : groups) {
    const Group& group = problem.groups[index];
    GroupScoring scoring = group.scoring;
    std::set<std::string>& proof = proofs[group.name];
    for (const std::string& need : scoring.needs)
      proof.insert(proofs[need].begin(), proofs[need].end());
    scoring.needs.assign(proof.begin(), proof.end());
    if (index == groups[0] && group.is_public) {
      folders.push_back({"sample", index});
      if (scoring.points.value_or(0) == 0 && groups.size() > 1) {
        proof.insert("sample");
        continue;
      }
    }
    if (scored && scoring.points.value_or(0) == 0) scoring = {0, Aggregate::kAll};
    const std::string own = portable_name(group.name.empty() ? "tests" : group.name);
    const bool alone = groups.size() == 1 && !scored;
    const std::string name = alone ? "secret" : "secret/" + numbered(++number, groups.size(), own);
    folders.push_back({name, index, scoring});
    if (scored && scoring.aggregate != Aggregate::kAll && is_needed(problem, group.name)) {
      folders.push_back({name + "-passed", index, {0, Aggregate::kAll}});
    }
    proof.insert(folders.back().name);
  }
  return folders;
}

void write_data(const Package& package, const std::vector<DataFolder>& folders,
                const CheckerCall& checker) {
  double total = 0;
  for (const DataFolder& folder : folders) {
    const std::vector<const Test*> tests = tests_of(package.suite, folder.group);
    const std::vector<std::string> stems = file_stems(tests, package.problem.groups[folder.group]);
    write_config(package, folder, shared_settings(tests), checker);
    const fs::path path = package.folder / "data" / folder.name;
    fs::create_directories(path);
    const auto copy = [&](const fs::path& file, const std::string& name) {
      const Fd target = open_for_writing(path / name);
      if (file.empty()) return;
      read_blocks(file, [&](std::string_view block) { write_all(target, block, path / name); });
    };
    for (std::size_t i = 0; i < tests.size(); ++i) {
      copy(tests[i]->input, stems[i] + ".in");
      copy(tests[i]->answer, stems[i] + ".ans");
    }
    total += folder.scoring.points.value_or(0);
  }
  if (is_scored(package.problem)) {
    package.write("data/secret/test_group.yaml", scoring_keys({total, Aggregate::kSum}));
  }
}

}  // namespace gauntlet::judge::exporting
