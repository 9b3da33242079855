#include "judge/score/score.h"

#include <algorithm>
#include <cmath>

#include "judge/score/tree.h"

namespace gauntlet::judge {
namespace {

// Three thirds of 100 must make 100.
double tidy(double score) {
  return std::abs(score) < 1e6 ? std::round(score * 1e9) / 1e9 + 0.0 : score;
}

const ScoreNode* find_group(const ScoreNode& node, const std::string& name) {
  if (node.is_test) return nullptr;
  if (node.name == name) return &node;
  for (const ScoreNode& part : node.parts) {
    if (const ScoreNode* found = find_group(part, name)) return found;
  }
  return nullptr;
}

std::optional<double> worth_of(const ScoreNode* node) {
  return node != nullptr && node->worth ? std::optional(tidy(*node->worth)) : std::nullopt;
}

// The shares of a problem that is only passed or failed take no account of checkers' scores.
void ignore_reported_scores(ScoreNode& node) {
  node.reported = ScoreNode::Reported::kIgnored;
  for (ScoreNode& part : node.parts) ignore_reported_scores(part);
}

void score_unrun(const Results& results, SubmissionResult& submission) {
  submission.score = submission.verdict == Verdict::kJE ? std::nullopt : std::optional(0.0);
  submission.groups.assign(results.groups.size(), {.score = submission.score});
}

// A group's own tests decide its verdict where the tree does not name it.
void score_groups(const Marker& marker, const Results& results, SubmissionResult& submission) {
  submission.groups.assign(results.groups.size(), {.verdict = Verdict::kAC});
  for (std::size_t i = 0; i < results.tests.size(); ++i) {
    Verdict& verdict = submission.groups.at(results.tests[i].group).verdict;
    const Verdict own = submission.tests[i].verdict;
    if (verdict == Verdict::kAC || own == Verdict::kJE) verdict = own;
  }
  for (std::size_t i = 0; i < results.groups.size(); ++i) {
    const Mark* mark = marker.group(results.groups[i].name);
    if (mark == nullptr || submission.groups[i].verdict == Verdict::kJE) continue;
    submission.groups[i].verdict = mark->verdict;
    if (mark->verdict != Verdict::kJE) submission.groups[i].score = tidy(mark->score);
  }
}

}  // namespace

void score(const Problem& problem, const Suite& /*suite*/, Results& results, Host& host) {
  const ProblemScoring& scoring = problem.scoring;
  const bool own_points = scoring.tree && !scoring.percentage;
  ScoreNode points = own_points ? *scoring.tree : tree_of_groups(problem, results);
  if (scoring.percentage) ignore_reported_scores(points);
  results.max_score = worth_of(&points);
  for (GroupInfo& group : results.groups)
    group.max_score = worth_of(find_group(points, group.name));

  Marker marker(scoring, results, host);
  for (SubmissionResult& submission : results.submissions) {
    if (!submission.message.empty()) {
      score_unrun(results, submission);
      continue;
    }
    std::optional<Mark> ruling;
    if (scoring.tree && !own_points) ruling = marker.mark(*scoring.tree, submission);
    const Mark mark = marker.mark(points, submission);
    score_groups(marker, results, submission);
    submission.verdict = ruling.value_or(mark).verdict;
    submission.message = ruling.value_or(mark).fault;
    submission.score = tidy(mark.score);
    if (points.rejected_part_score && submission.verdict != Verdict::kAC) submission.score = 0;
    if (submission.verdict == Verdict::kJE) submission.score.reset();
  }
}

}  // namespace gauntlet::judge
