#include "judge/report/mistakes.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

// Without "main.c:3:5:" and "line 3", which differ between two students who did the same.
std::string without_places(std::string_view text) {
  std::string kept;
  std::string previous;
  for (const std::string& word : split_words(text)) {
    const std::size_t colon = word.find(':');
    const bool has_line = colon != std::string::npos && is_number(word.substr(colon + 1, 1));
    if (!has_line && previous != "line" && previous != "File") kept += word + ' ';
    previous = word;
  }
  return kept;
}

// A compile error that quotes no name, such as "invalid syntax", needs the code to be told apart.
std::string build_fault(const std::string& message) {
  const std::string line = telling_line(message);
  const std::size_t error = lower_case(line).find("error:");
  const std::string fault = error == std::string::npos ? line : line.substr(error);
  const bool quotes = fault.find('\'') != std::string::npos || fault.find("‘") != std::string::npos;
  return without_places(quotes ? fault : message);
}

// The last line of stderr that names an exception or a failed assertion; empty if none does.
std::string exception_in(const std::string& errors) {
  std::string found;
  for (const std::string& line : split_lines(errors)) {
    if (line.starts_with('\t') || line.starts_with("    ")) continue;  // a frame, or its code
    for (const char* word : {"Error", "Exception", "Assertion", "panic", "what()"}) {
      if (line.find(word) != std::string::npos) found = line;
    }
  }
  return without_places(found);
}

// What sets this failure apart from others of its verdict; empty if nothing does.
std::string symptom_of(const TestResult& test) {
  if (test.near_miss != 0) return join(near_miss_names(test.near_miss), " ");
  if (test.verdict == Verdict::kRE) return exception_in(test.detail);
  return test.verdict == Verdict::kWA ? test.output_digest : "";
}

// Equal for submissions that fail alike; empty if there is nothing to go by.
std::string mistake_of(const SubmissionResult& submission) {
  if (submission.verdict == Verdict::kSkip) return "";
  if (!submission.message.empty()) return build_fault(submission.message);
  std::string failures;
  bool is_telling = false;
  for (std::size_t i = 0; i < submission.tests.size(); ++i) {
    const TestResult& test = submission.tests[i];
    is_telling = is_telling || test.verdict == Verdict::kAC;
    if (!failed(test.verdict)) continue;
    std::string symptom = symptom_of(test);
    is_telling = is_telling || !symptom.empty();
    if (symptom.empty() && (test.verdict == Verdict::kWA || test.verdict == Verdict::kRE)) {
      symptom = test.message;
    }
    failures += fmt::format("{} {} {}\n", i, to_string(test.verdict), symptom);
  }
  return is_telling && !failures.empty() ? hash_bytes(failures) : "";
}

}  // namespace

std::vector<Sharers> common_mistakes(const Results& results) {
  std::map<std::string, std::size_t> group_of;
  std::vector<Sharers> groups;
  for (std::size_t i = 0; i < results.submissions.size(); ++i) {
    const std::string mistake = mistake_of(results.submissions[i]);
    if (mistake.empty()) continue;
    const auto [place, is_new] = group_of.emplace(mistake, groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(i);
  }
  std::erase_if(groups, [&](const Sharers& group) {
    const std::string& team = results.submissions[group[0]].student.team;
    const auto is_in_team = [&](std::size_t i) {
      return results.submissions[i].student.team == team;
    };
    return group.size() == 1 || (!team.empty() && std::ranges::all_of(group, is_in_team));
  });
  std::ranges::stable_sort(groups, std::greater(), &Sharers::size);
  return groups;
}

Sharers wrongly_accepted(const Results& results) {
  Sharers wrong;
  for (std::size_t i = 0; i < results.submissions.size(); ++i) {
    const SubmissionResult& submission = results.submissions[i];
    if (submission.verdict == Verdict::kAC && submission.counterexample) wrong.push_back(i);
  }
  return wrong;
}

}  // namespace gauntlet::judge
