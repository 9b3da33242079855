#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sandbox/run.h"
#include "core/verdict/verdict.h"
#include "judge/intake/submission.h"

namespace gauntlet::judge {

struct TestInfo {
  std::string name;
  std::size_t group = 0;
  Digest input_digest;
  Digest answer_digest;
  std::string input_head;  // the input's first 400 bytes, if some submission failed on it
};

struct GroupInfo {
  std::string name;
  bool is_public = false;
  std::optional<double> max_score;
};

struct TestResult : Outcome {
  bool cached = false;
};

struct GroupResult {
  Verdict verdict = Verdict::kSkip;
  std::optional<double> score;
};

// What an override, a late penalty or an unknown team made of a score. SubmissionResult::score
// already holds the outcome; verdicts and the groups' scores stay as the tests gave them.
struct Adjustment {
  std::string note;              // for every report: "excused: in hospital"; empty if there is none
  std::optional<double> earned;  // the score before it
  std::optional<double> total;   // stands for the sum over all of the student's problems
  bool excused = false;
  bool by_teacher = false;  // the score or total is the teacher's own
};

struct SubmissionResult {
  std::string name;
  Student student;
  std::string language;
  Limits limits;  // the effective ones
  Verdict verdict = Verdict::kSkip;
  std::optional<double> score;      // nothing for JE, or if an adjustment leaves none
  std::string message;              // for CE, JE and SKIP: why it was not run
  bool lacks_toolchain = false;     // a JE because this machine does not have its language
  bool unreadable = false;          // a JE because we may not read one of its files
  std::vector<TestResult> tests;    // one for each of Results::tests; SKIP if it was not run
  std::vector<GroupResult> groups;  // one for each of Results::groups
  Adjustment adjustment;
  // Why its failures may not be its author's: "this machine lacks the module numpy".
  std::string doubt;
};

// One problem's grading. Every report is a function of these.
struct Results {
  std::string problem;
  std::optional<double> max_score;  // nothing if scores are unbounded
  Limits limits;
  std::string sandbox;
  std::vector<GroupInfo> groups;
  std::vector<TestInfo> tests;
  std::vector<SubmissionResult> submissions;
  std::vector<std::string> warnings;  // such as that the reference may be wrong
};

}  // namespace gauntlet::judge
