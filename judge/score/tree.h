#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/problem/problem.h"
#include "judge/results/results.h"

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// The tree that a problem's groups and their `points` stand for. If none has points, every test is
// worth the same share of 100.
ScoreNode tree_of_groups(const Problem& problem, const Results& results);

// A node's verdict and score.
struct Mark {
  Verdict verdict = Verdict::kAC;
  double score = 0;
  std::string fault;    // why it is JE, if no test says
  bool passed = false;  // accepted, as are the groups that it needs
};

// Works a tree out for one submission after another.
class Marker {
 public:
  Marker(const ProblemScoring& scoring, const Results& results, Host& host);

  // The root's mark. A test whose reported score breaks the rules is turned into JE.
  Mark mark(const ScoreNode& root, SubmissionResult& submission);
  // A group's mark in the last call; null if the tree has no such group.
  const Mark* group(const std::string& name) const;

 private:
  Mark mark_group(const ScoreNode& node, SubmissionResult& submission);
  void excuse_judge_errors(const ScoreNode& node, SubmissionResult& submission) const;
  Mark run_grader(const ScoreNode& node, const std::vector<Mark>& parts);

  const ProblemScoring& scoring_;
  Host& host_;
  std::map<std::string, std::size_t> test_index_;
  std::map<std::string, Mark> groups_;
  std::optional<Program> grader_;
};

}  // namespace gauntlet::judge
