#include "judge/report/summary.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace gauntlet::judge {

bool failed(Verdict verdict) { return verdict != Verdict::kAC && verdict != Verdict::kSkip; }

std::string_view in_words(Verdict verdict) {
  switch (verdict) {
    case Verdict::kAC:
      return "accepted";
    case Verdict::kWA:
      return "wrong answer";
    case Verdict::kTLE:
      return "time limit exceeded";
    case Verdict::kMLE:
      return "memory limit exceeded";
    case Verdict::kOLE:
      return "output limit exceeded";
    case Verdict::kRE:
      return "run-time error";
    case Verdict::kCE:
      return "could not be built";
    case Verdict::kJE:
      return "judge's error";
    case Verdict::kSkip:
      break;
  }
  return "not run";
}

Summary summarize(const SubmissionResult& submission) {
  Summary summary;
  std::optional<std::size_t> first_failure;
  for (std::size_t i = 0; i < submission.tests.size(); ++i) {
    const TestResult& test = submission.tests[i];
    if (test.verdict == Verdict::kSkip) continue;
    ++summary.run;
    summary.slowest = std::max(summary.slowest, test.cpu);
    summary.largest = std::max(summary.largest, test.memory);
    if (test.verdict == Verdict::kAC) {
      ++summary.passed;
      continue;
    }
    if (!first_failure) first_failure = i;
    if (!summary.deciding && test.verdict == submission.verdict) summary.deciding = i;
  }
  if (!summary.deciding) summary.deciding = first_failure;
  return summary;
}

// Compilers open with context or warnings, and a link error ends in "ld returned 1 exit status".
std::string telling_line(const std::string& message) {
  const std::vector<std::string> lines = split_lines(message);
  for (const char* words : {"undefined reference to", "undefined symbol", "multiple definition"}) {
    for (const std::string& line : lines) {
      if (const std::size_t at = line.find(words); at != std::string::npos) return line.substr(at);
    }
  }
  for (const char* words : {"error:", "error"}) {
    for (const std::string& line : lines) {
      if (lower_case(line).find(words) != std::string::npos) return line;
    }
  }
  return lines.empty() ? "" : lines.front();
}

std::string headline(const Results& results, const SubmissionResult& submission) {
  if (submission.verdict == Verdict::kCE) return telling_line(submission.message);
  if (!submission.message.empty()) return split_lines(submission.message).front();
  const std::optional<std::size_t> index = summarize(submission).deciding;
  if (!index) return "";
  const std::string& message = submission.tests[*index].message;
  const std::string& name = results.tests[*index].name;
  return (name.find('/') == std::string::npos ? "test " : "") + name +
         (message.empty() ? "" : ": " + message);
}

unsigned near_miss_of(const SubmissionResult& submission) {
  unsigned all = 0;
  for (const TestResult& test : submission.tests) {
    if (!failed(test.verdict)) continue;
    if (test.near_miss == 0) return 0;
    all |= test.near_miss;
  }
  return all;
}

std::vector<std::string> side_notes(const SubmissionResult& submission) {
  std::vector<std::string> lines;
  if (!submission.student.team.empty()) lines.push_back("the work of " + submission.student.team);
  if (const Adjustment& change = submission.adjustment; !change.note.empty()) {
    const bool differs = change.earned && change.earned != submission.score;
    lines.push_back(change.note + (differs ? "; the tests gave " + score_text(change.earned) : ""));
  }
  if (!submission.doubt.empty()) lines.push_back(submission.doubt);
  if (const unsigned ways = near_miss_of(submission); ways != 0) {
    lines.push_back("failed only on " + join(near_miss_names(ways), ", "));
  }
  return lines;
}

std::string verdict_text(const Standing& standing) {
  if (standing.verdict == Verdict::kAC && standing.lacks_some) return "PART";
  return std::string(to_string(standing.verdict));
}

std::vector<Standing> standings(const std::vector<Results>& runs) {
  std::vector<Standing> rows;
  std::map<std::string_view, std::size_t> row_of;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (const SubmissionResult& submission : runs[run].submissions) {
      const auto [place, is_new] = row_of.emplace(submission.name, rows.size());
      if (is_new) rows.push_back({submission.name, submission.student});
      Standing& row = rows[place->second];
      row.results.resize(runs.size());
      row.results[run] = &submission;
      if (submission.verdict == Verdict::kSkip) {
        row.lacks_some = true;
      } else if (!failed(row.verdict) || submission.verdict == Verdict::kJE) {
        row.verdict = submission.verdict;
      }
      row.score = row.score && submission.score ? std::optional(*row.score + *submission.score)
                                                : std::nullopt;
      if (submission.adjustment.total) row.score = submission.adjustment.total;
    }
  }
  return rows;
}

std::optional<double> max_total(const std::vector<Results>& runs) {
  double total = 0;
  for (const Results& results : runs) {
    if (!results.max_score) return std::nullopt;
    total += *results.max_score;
  }
  return total;
}

bool has_subtasks(const Results& results) {
  return results.groups.size() > 1 &&
         std::ranges::any_of(results.groups,
                             [](const GroupInfo& group) { return group.max_score.has_value(); });
}

std::string group_name(const GroupInfo& group) { return group.name.empty() ? "tests" : group.name; }

std::string score_text(std::optional<double> score) {
  // Adding zero turns -0 into 0.
  return score ? fmt::format("{}", std::round(*score * 100) / 100 + 0.0) : "";
}

std::string score_text(std::optional<double> score, std::optional<double> most) {
  return score && most ? score_text(score) + "/" + score_text(most) : score_text(score);
}

std::string student_text(const Student& student) {
  if (student.name.empty() || student.name == student.id) return student.id;
  return student.id.empty() ? student.name : fmt::format("{} ({})", student.name, student.id);
}

std::string display_name(const std::string& submission, const Student& student) {
  return student.name.empty() ? submission : student_text(student);
}

std::string input_excerpt(const TestInfo& test, std::size_t most) {
  constexpr std::size_t kLeastHead = 400;  // a shorter head is the whole input, in any release
  constexpr std::size_t kBytesPerLine = 28;
  const std::string& head = test.input_head;
  std::vector<std::string> lines = split_lines(head.substr(0, most));
  if (head.size() <= most && (head.size() < kLeastHead || hash_bytes(head) == test.input_digest)) {
    return join(lines, "\n");
  }
  lines.resize(std::min(lines.size(), most / kBytesPerLine));
  return join(lines, "\n") + " ...";
}

std::string FileNames::next(const std::string& submission) {
  constexpr std::size_t kMostBytes = 200;
  std::string stem = printable_line(submission, kMostBytes);
  if (stem.size() > kMostBytes) stem = printable_line(submission, kMostBytes / 8);
  for (char& c : stem) {
    if (std::string_view("/\\:*?\"<>|").find(c) != std::string_view::npos) c = '_';
  }
  if (stem.empty() || stem.starts_with('.') || stem.starts_with('-')) stem.insert(0, "_");
  std::string name = stem;
  for (int copy = 2; !taken_.insert(lower_case(name)).second; ++copy) {
    name = fmt::format("{} ({})", stem, copy);
  }
  return name;
}

}  // namespace gauntlet::judge
