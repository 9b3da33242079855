#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/config/node.h"
#include "core/toolchain/source.h"

namespace gauntlet {

// How the scores of several parts become one.
enum class Aggregate {
  kSum,
  kMin,
  kAll,  // full marks if every part is accepted, otherwise none
  kMax,
  kAverage,
};

// How one group's outcomes become points.
struct GroupScoring {
  std::optional<double> points;
  Aggregate aggregate = Aggregate::kSum;  // kSum shares the points equally among the tests
  std::vector<std::string> needs;         // groups that must pass first
};

// A node of the tree that turns outcomes into a verdict and a score. Its leaves are tests.
struct ScoreNode {
  enum class VerdictRule { kFirstFailure, kWorstFailure, kAlwaysAccept };
  // What a test does with a score that its checker reports.
  enum class Reported {
    kCapped,     // takes it, up to the test's worth
    kChecked,    // takes it; more than the test's worth, or one on a rejected test, is JE
    kTrusted,    // takes it as it is
    kRequired,   // as kChecked, for a test with no stated worth; having none is JE
    kForbidden,  // JE
    kIgnored,
  };

  std::string name;  // of the test or group
  bool is_test = false;
  std::optional<double> worth;  // full marks; nothing if unbounded

  // Of a test.
  Reported reported = Reported::kCapped;

  // Of a group.
  std::vector<ScoreNode> parts;
  Aggregate aggregate = Aggregate::kSum;
  std::vector<std::string> needs;  // earlier groups; unless they pass, this one scores 0
  VerdictRule verdict_rule = VerdictRule::kFirstFailure;
  bool accept_if_any = false;    // one accepted part makes the group accepted
  bool stop_at_failure = false;  // the parts after a rejected one do not count
  bool last_part_only = false;
  // If set, a rejected part has this score rather than what it earned.
  std::optional<double> rejected_part_score;
  // A program that takes the place of the rules above, given these arguments.
  std::optional<std::vector<std::string>> grader_arguments;
  // A score outside this range is JE.
  double lowest = -std::numeric_limits<double>::infinity();
  double highest = std::numeric_limits<double>::infinity();
};

// How the groups' points become a submission's verdict and score.
struct ProblemScoring {
  std::optional<ScoreNode> tree;  // by default it follows from each group's GroupScoring
  std::optional<Source> grader;   // reads "VERDICT SCORE" lines and prints one
  bool percentage = false;        // the tree gives only the verdict; the score is the share passed
  bool minimize = false;          // lower scores are better
};

// Reads `points`, `score` and `needs` from a group of a problem file.
GroupScoring read_group_scoring(const Node& group, const std::vector<std::string>& earlier_groups);

}  // namespace gauntlet
