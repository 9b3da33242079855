// The format runs samples first and everything in lexicographic order, so groups are numbered. It
// gives samples no points. In 2025-09 a group can depend only on groups that pass or fail as a
// whole, and in legacy only by holding their tests. In each case, tests appear in a second folder.
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/export/package.h"

namespace gauntlet::judge::exporting {
namespace {

// A group that has tests.
struct Placed {
  std::size_t index = 0;
  std::string name;  // of its folder
  std::size_t tests = 0;
  double points = 0;
  Aggregate aggregate = Aggregate::kSum;
  std::set<std::size_t> needs;  // earlier places, needed directly or not
  bool is_needed = false;
  bool is_secret = true;
};

std::vector<Placed> place_groups(const Problem& problem, const Suite& suite) {
  std::vector<Placed> groups;
  for (const Test& test : suite.tests) {
    if (groups.empty() || groups.back().index != test.group) groups.push_back({test.group});
    ++groups.back().tests;
  }
  std::map<std::string, std::size_t> places;
  std::size_t number = 0;
  for (Placed& placed : groups) {
    const Group& group = problem.groups[placed.index];
    placed.points = group.scoring.points.value_or(0);
    placed.aggregate = placed.points == 0 ? Aggregate::kAll : group.scoring.aggregate;
    placed.is_secret =
        !places.empty() || !group.is_public || placed.points > 0 || groups.size() == 1;
    placed.name = numbered(placed.is_secret ? ++number : 0, groups.size(),
                           portable_name(group.name.empty() ? "tests" : group.name));
    for (const std::string& name : group.scoring.needs) {
      if (!places.contains(name)) continue;
      Placed& need = groups[places[name]];
      need.is_needed = true;
      placed.needs.insert(places[name]);
      placed.needs.insert(need.needs.begin(), need.needs.end());
    }
    places.emplace(group.name, places.size());
  }
  return groups;
}

std::string scoring_keys(double points, Aggregate aggregate) {
  return fmt::format("max_score: {:.0f}\nscore_aggregation: {}\n", points,
                     aggregate == Aggregate::kAll   ? "pass-fail"
                     : aggregate == Aggregate::kMin ? "min"
                                                    : "sum");
}

// The pass-fail folder that stands for a group that others need.
std::string proof_folder(const Placed& group) {
  if (!group.is_secret) return "sample";
  return "secret/" + group.name + (group.aggregate == Aggregate::kAll ? "" : "-passed");
}

// An output that earns a share is accepted, so only the pass-fail folder can tell that it is wrong.
void add_scored(const Placed& group, const std::vector<Placed>& groups, bool gives_shares,
                std::vector<DataFolder>& folders) {
  std::string keys = scoring_keys(group.points, group.aggregate);
  std::vector<std::string> needs;
  needs.reserve(group.needs.size());
  for (const std::size_t need : group.needs) needs.push_back(proof_folder(groups[need]));
  if (!needs.empty()) keys += "require_pass: [" + join(needs, ", ") + "]\n";
  const bool is_pass_fail = group.aggregate == Aggregate::kAll;
  folders.push_back({"secret/" + group.name, group.index, keys, !is_pass_fail});
  if ((group.is_needed || gives_shares) && !is_pass_fail) {
    folders.push_back({proof_folder(group), group.index, scoring_keys(0, Aggregate::kAll)});
  }
}

// Legacy settings are inherited, so every folder states them all. A rejected folder scores nothing.
std::string grading_keys(const char* on_reject, const char* flags, double each, double most) {
  return fmt::format("on_reject: {}\ngrader_flags: first_error {}\naccept_score: {}\nrange: 0 {}\n",
                     on_reject, flags, each, most);
}

// To DOMjudge a folder of tests is worth its accept_score if all pass, and a folder of folders
// combines their scores whether they pass or not. So each test of a sum has a folder of its own,
// and what a group needs counts through a minimum.
void add_graded(const Placed& group, const std::vector<Placed>& groups,
                std::vector<DataFolder>& folders) {
  const std::string whole = grading_keys("break", "min", group.points, group.points);
  std::string name = "secret/" + group.name;
  if (!group.needs.empty()) {
    folders.push_back({name, std::nullopt, whole});
    for (const std::size_t need : group.needs) {
      folders.push_back({name + "/" + groups[need].name, groups[need].index, whole});
    }
    name += "/" + group.name;
  }
  if (group.aggregate != Aggregate::kSum || group.tests == 1) {
    folders.push_back({name, group.index, whole});
    return;
  }
  // Tools compare the sum with its range exactly, so the shares are whole multiples of 2^-20.
  constexpr double kGrain = 1 << 20;
  folders.push_back({name, std::nullopt,
                     grading_keys("continue", "sum accept_if_any_accepted", 0, group.points)});
  double left = group.points;
  for (std::size_t i = 0; i < group.tests; ++i) {
    const double share = std::round(left / static_cast<double>(group.tests - i) * kGrain) / kGrain;
    left -= share;
    folders.push_back({.name = name + "/" + numbered(i + 1, group.tests, "test"),
                       .group = group.index,
                       .keys = grading_keys("break", "min", share, group.points),
                       .only = i});
  }
}

}  // namespace

std::vector<DataFolder> plan_folders(const Package& package, const CheckerCall& checker) {
  const std::vector<Placed> groups = place_groups(package.problem, package.suite);
  if (groups.empty()) refuse("a problem without tests");
  const bool scored = is_scored(package.problem);
  const bool graded = scored && package.legacy();
  std::vector<DataFolder> folders;
  if (package.problem.groups[groups[0].index].is_public) {
    folders.push_back(
        {"sample", groups[0].index, graded ? grading_keys("continue", "sum", 0, 0) : ""});
  }
  double total = 0;
  for (const Placed& group : groups) {
    if (!group.is_secret) continue;
    total += group.points;
    if (graded) {
      add_graded(group, groups, folders);
    } else if (scored) {
      add_scored(group, groups, checker.gives_shares, folders);
    } else {
      folders.push_back({groups.size() == 1 ? "secret" : "secret/" + group.name, group.index});
    }
  }
  if (graded) {
    folders.push_back({"", std::nullopt, grading_keys("continue", "ignore_sample", 0, total)});
    folders.push_back(
        {"secret", std::nullopt, grading_keys("continue", "sum accept_if_any_accepted", 0, total)});
  } else if (scored) {
    folders.push_back({"secret", std::nullopt, scoring_keys(total, Aggregate::kSum)});
  }
  return folders;
}

}  // namespace gauntlet::judge::exporting
