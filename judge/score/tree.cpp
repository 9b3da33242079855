#include "judge/score/tree.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"

namespace gauntlet::judge {
namespace {

using Reported = ScoreNode::Reported;

constexpr double kFullPercentage = 100;

bool exceeds(double score, double most) {
  return score > most + 1e-6 * std::max(1.0, std::abs(most));
}

// How a checker's score breaks the test's rules, if it does.
std::string reporting_fault(const ScoreNode& test, const Outcome& outcome) {
  const bool reported = outcome.points || outcome.credit;
  const bool accepted = outcome.verdict == Verdict::kAC;
  if (test.reported == Reported::kForbidden && reported) {
    return "the checker gave a score in a group that is only passed or failed";
  }
  if (test.reported != Reported::kChecked && test.reported != Reported::kRequired) return "";
  if (reported && !accepted) return "the checker gave a score to an output that it rejected";
  if (test.reported == Reported::kRequired && accepted && !outcome.points) {
    return "the checker wrote no score.txt, which a group with no max_score needs";
  }
  if (outcome.points &&
      (*outcome.points < 0 || exceeds(*outcome.points, test.worth.value_or(HUGE_VAL)))) {
    return fmt::format("the checker gave {} points, outside the test's 0 to {}", *outcome.points,
                       test.worth.value_or(HUGE_VAL));
  }
  return "";
}

Mark mark_test(const ScoreNode& test, Outcome& outcome) {
  if (std::string fault = reporting_fault(test, outcome); !fault.empty()) {
    outcome.verdict = Verdict::kJE;
    outcome.message = std::move(fault);
  }
  const double worth = test.worth.value_or(0);
  const bool accepted = outcome.verdict == Verdict::kAC;
  double score = accepted ? worth : 0;
  if (test.reported != Reported::kIgnored) {
    if (outcome.credit) score = *outcome.credit * worth;
    if (outcome.points) score = *outcome.points;
    if (test.reported == Reported::kCapped) score = std::clamp(score, 0.0, worth);
  }
  return {.verdict = outcome.verdict, .score = score, .passed = accepted};
}

int severity(Verdict verdict) {
  using enum Verdict;
  constexpr std::array kOrder = {kAC, kSkip, kWA, kOLE, kTLE, kMLE, kRE, kCE, kJE};
  return static_cast<int>(std::find(kOrder.begin(), kOrder.end(), verdict) - kOrder.begin());
}

Verdict verdict_of(const ScoreNode& node, const std::vector<Mark>& parts) {
  if (node.verdict_rule == ScoreNode::VerdictRule::kAlwaysAccept) return Verdict::kAC;
  Verdict verdict = Verdict::kAC;
  for (const Mark& part : parts) {
    if (node.accept_if_any && part.verdict == Verdict::kAC) return Verdict::kAC;
    const bool open = node.verdict_rule == ScoreNode::VerdictRule::kWorstFailure ||
                      verdict == Verdict::kAC || verdict == Verdict::kSkip;
    if (open && severity(part.verdict) > severity(verdict)) verdict = part.verdict;
  }
  return verdict;
}

double score_of(const ScoreNode& node, const std::vector<Mark>& parts) {
  if (parts.empty()) return 0;
  double sum = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  bool all_passed = true;
  for (const Mark& part : parts) {
    sum += part.score;
    least = std::min(least, part.score);
    most = std::max(most, part.score);
    all_passed &= part.passed;
  }
  switch (node.aggregate) {
    case Aggregate::kSum:
      break;
    case Aggregate::kMin:
      return least;
    case Aggregate::kAll:
      return all_passed ? node.worth.value_or(0) : 0;
    case Aggregate::kMax:
      return most;
    case Aggregate::kAverage:
      return sum / static_cast<double>(parts.size());
  }
  return sum;
}

// Graders know four verdicts.
std::string_view grader_word(Verdict verdict) {
  if (verdict == Verdict::kRE || verdict == Verdict::kMLE) return "RTE";
  return verdict == Verdict::kAC || verdict == Verdict::kTLE ? to_string(verdict) : "WA";
}

}  // namespace

ScoreNode tree_of_groups(const Problem& problem, const Results& results) {
  const bool has_points = std::any_of(problem.groups.begin(), problem.groups.end(),
                                      [](const Group& group) { return group.scoring.points; });
  ScoreNode root{.name = "/", .worth = has_points ? 0 : kFullPercentage};
  root.parts.resize(problem.groups.size());
  for (const TestInfo& test : results.tests) {
    root.parts.at(test.group).parts.push_back({.name = test.name, .is_test = true});
  }
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const GroupScoring scoring = has_points ? problem.groups[i].scoring : GroupScoring{};
    ScoreNode& group = root.parts[i];
    const auto size = static_cast<double>(group.parts.size());
    const auto all = static_cast<double>(std::max<std::size_t>(results.tests.size(), 1));
    const double worth = has_points ? scoring.points.value_or(0) : kFullPercentage * size / all;
    group.name = problem.groups[i].name;
    group.worth = group.parts.empty() ? 0 : worth;
    group.aggregate = scoring.aggregate;
    group.needs = scoring.needs;
    for (ScoreNode& test : group.parts) {
      test.worth = scoring.aggregate == Aggregate::kSum ? worth / size : worth;
    }
    if (has_points) *root.worth += *group.worth;
  }
  return root;
}

Marker::Marker(const ProblemScoring& scoring, const Results& results, Host& host)
    : scoring_(scoring), host_(host) {
  for (std::size_t i = 0; i < results.tests.size(); ++i) test_index_[results.tests[i].name] = i;
}

Mark Marker::mark(const ScoreNode& root, SubmissionResult& submission) {
  groups_.clear();
  return mark_group(root, submission);
}

const Mark* Marker::group(const std::string& name) const {
  const auto found = groups_.find(name);
  return found == groups_.end() ? nullptr : &found->second;
}

// A judge that follows the format never runs the tests after a stop, so their faults cannot count.
void Marker::excuse_judge_errors(const ScoreNode& node, SubmissionResult& submission) const {
  for (const ScoreNode& part : node.parts) excuse_judge_errors(part, submission);
  const auto index = test_index_.find(node.name);
  if (!node.is_test || index == test_index_.end()) return;
  Verdict& verdict = submission.tests.at(index->second).verdict;
  if (verdict == Verdict::kJE) verdict = Verdict::kSkip;
}

Mark Marker::mark_group(const ScoreNode& node, SubmissionResult& submission) {
  const bool needs_met = std::all_of(node.needs.begin(), node.needs.end(), [&](const auto& need) {
    return group(need) == nullptr || group(need)->passed;
  });
  // A package's own judge would not run such a group.
  const bool excused = !needs_met && scoring_.tree;
  std::vector<Mark> parts;
  bool stopped = false;
  for (const ScoreNode& part : node.parts) {
    Mark mark;
    bool has_own_score = false;
    if (stopped || excused) excuse_judge_errors(part, submission);
    if (!part.is_test) {
      mark = mark_group(part, submission);
    } else if (const auto index = test_index_.find(part.name); index != test_index_.end()) {
      Outcome& outcome = submission.tests.at(index->second);
      mark = mark_test(part, outcome);
      has_own_score = outcome.points && part.reported == Reported::kTrusted;
    } else {
      throw ToolError(fmt::format("the test {} is scored, but is not in the suite", part.name));
    }
    if (stopped) {
      if (!part.is_test) groups_[part.name].score = 0;
      continue;
    }
    if (mark.verdict == Verdict::kJE) {
      if (!excused) return groups_[node.name] = mark;
      excuse_judge_errors(part, submission);
      mark = {.verdict = Verdict::kSkip};
    }
    if (mark.verdict != Verdict::kAC) {
      if (node.rejected_part_score && !has_own_score) mark.score = *node.rejected_part_score;
      if (node.rejected_part_score && !part.is_test) groups_[part.name].score = mark.score;
      stopped = node.stop_at_failure;
    }
    parts.push_back(std::move(mark));
  }
  if (node.last_part_only && parts.size() > 1) parts.erase(parts.begin(), parts.end() - 1);

  Mark mark = node.grader_arguments && !parts.empty()
                  ? run_grader(node, parts)
                  : Mark{verdict_of(node, parts), score_of(node, parts)};

  mark.passed = needs_met && mark.verdict == Verdict::kAC;
  if (!needs_met) mark.score = 0;
  const bool counts = mark.verdict == Verdict::kAC || !node.rejected_part_score;
  if (counts && !parts.empty() &&
      (exceeds(mark.score, node.highest) || exceeds(node.lowest, mark.score))) {
    mark = {.verdict = Verdict::kJE,
            .fault = fmt::format("the score {} of {} is outside its range, {} to {}", mark.score,
                                 node.name, node.lowest, node.highest)};
  }
  return groups_[node.name] = mark;
}

Mark Marker::run_grader(const ScoreNode& node, const std::vector<Mark>& parts) {
  Worker& worker = host_.workers.first();
  if (!grader_) grader_ = host_.toolchains.build_trusted(scoring_.grader.value(), "grader", worker);
  std::string lines;
  for (const Mark& part : parts) {
    lines += fmt::format("{} {}\n", grader_word(part.verdict), part.score);
  }
  MemoryFile input;
  input.assign(lines);
  const Limits limits = grader_->effective(CheckerSpec().limits);
  const RunResult run = worker.jury_sandbox().run({.program = &*grader_,
                                                   .arguments = *node.grader_arguments,
                                                   .limits = limits,
                                                   .input = input.path()});
  const std::string printed = read_file(run.output, 1000);
  if (const std::vector<std::string> words = split_words(printed);
      run.succeeded() && words.size() == 2) {
    const std::optional<Verdict> verdict =
        words[0] == "RTE" ? Verdict::kRE : parse_verdict(words[0]);
    const std::optional<double> score = parse_number(words[1]);
    if (verdict && *verdict <= Verdict::kRE && score) return {*verdict, *score};
  }
  return {.verdict = Verdict::kJE,
          .fault = run.succeeded()
                       ? fmt::format("the grader printed '{}' for {}, not a verdict and a score",
                                     printable_line(trim(printed)), node.name)
                       : fmt::format("the grader failed on {}: {}", node.name,
                                     describe_ending(run, limits))};
}

}  // namespace gauntlet::judge
