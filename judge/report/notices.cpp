#include "judge/report/notices.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostNearMissesNamed = 5;

struct NearMisses {
  std::vector<std::string> names;
  unsigned kinds = 0;
};

// --checker replaces the problem's own, so one with options has to be edited instead.
std::string remedy_for(unsigned near_miss, bool has_own_checker) {
  if (has_own_checker) {
    const std::string_view keys = near_miss == kExitCode ? "ignore_exit_code: true"
                                  : (near_miss & kExitCode) != 0
                                      ? "name: lenient, ignore_exit_code: true"
                                      : "name: lenient";
    return fmt::format("'{}' beside the checker's other options", keys);
  }
  if (near_miss == kExitCode) return "--checker '{ignore_exit_code: true}'";
  return (near_miss & kExitCode) != 0 ? "--checker '{name: lenient, ignore_exit_code: true}'"
                                      : "--checker lenient";
}

}  // namespace

std::vector<std::string> notices(const std::vector<Results>& runs) {
  std::vector<std::string> lines;
  for (const Results& results : runs) {
    const std::string where = runs.size() > 1 ? " of " + printable_line(results.problem) : "";
    std::map<std::string, std::vector<std::string>> doubts;
    std::map<std::string, NearMisses> remedies;
    for (const SubmissionResult& submission : results.submissions) {
      if (submission.adjustment.by_teacher || submission.adjustment.excused) continue;
      const std::string name = printable_line(display_name(submission.name, submission.student));
      if (!submission.doubt.empty()) doubts[printable_line(submission.doubt)].push_back(name);
      if (const unsigned near_miss = near_miss_of(submission); near_miss != 0) {
        NearMisses& alike = remedies[remedy_for(near_miss, results.has_own_checker)];
        alike.names.push_back(name);
        alike.kinds |= near_miss;
      }
    }
    for (const auto& [doubt, names] : doubts) {
      lines.push_back(fmt::format(
          "{}{} may have failed only because {}: {}. Mend that, or set the score in --overrides.",
          counted(names.size(), "submission"), where, doubt, join(names, ", ")));
    }
    for (auto& [remedy, alike] : remedies) {
      const std::size_t count = alike.names.size();
      alike.names.resize(std::min(count, kMostNearMissesNamed));
      lines.push_back(fmt::format("{}{} failed only on {}: {}{}. {} accepts that.",
                                  counted(count, "submission"), where,
                                  join(near_miss_names(alike.kinds), ", "), join(alike.names, ", "),
                                  count > alike.names.size() ? " and others" : "", remedy));
    }
  }
  return lines;
}

std::string remarks(const std::vector<const SubmissionResult*>& results) {
  std::vector<std::string> parts;
  for (const SubmissionResult* result : results) {
    if (result == nullptr) continue;
    for (const std::string& part : {result->adjustment.note, result->doubt}) {
      if (!part.empty() && std::ranges::count(parts, part) == 0) parts.push_back(part);
    }
  }
  return join(parts, "; ");
}

}  // namespace gauntlet::judge
