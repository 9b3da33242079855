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
  std::string input_head;  // the input's first 2,000 bytes, if some submission failed on it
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

// A small input that a submission fails, and that gives no hidden test away. Long outputs are cut.
struct FailingInput {
  Verdict verdict = Verdict::kWA;
  std::string message;
  std::string detail;  // what the outputs do not show: stderr, or a difference past their cut
  std::string input;
  std::optional<std::string> expected;  // nothing if the problem has no answers
  std::string output;                   // or the conversation with an interactor
};

struct SourceFile {
  std::string name;
  std::string text;      // empty if it is no text
  bool is_whole = true;  // false if `text` is only its start, or it is no text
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

  bool hunted = false;  // whether a counterexample was looked for
  std::optional<FailingInput> counterexample;
  std::vector<SourceFile> files;  // only where a page may be made of these results
};

// One problem's grading. Every report is a function of these.
struct Results {
  std::string problem;
  std::optional<double> max_score;  // nothing if scores are unbounded
  Limits limits;
  std::string sandbox;
  bool has_own_checker = false;  // any but the default one
  std::vector<GroupInfo> groups;
  std::vector<TestInfo> tests;
  std::vector<SubmissionResult> submissions;
  std::vector<std::string> warnings;  // such as that the reference may be wrong
};

}  // namespace gauntlet::judge
