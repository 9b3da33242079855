#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/results/results.h"

// The figures that several reports show, worked out in one place.
namespace gauntlet::judge {

// Whether a test was run and not accepted.
bool failed(Verdict verdict);

// "wrong answer"
std::string_view in_words(Verdict verdict);

struct Summary {
  std::size_t passed = 0;
  std::size_t run = 0;
  Duration slowest{};
  Bytes largest;
  std::optional<std::size_t> deciding;  // the test that gave a rejected submission its verdict
};

Summary summarize(const SubmissionResult& submission);

// The line of a compiler's message that names the fault.
std::string telling_line(const std::string& message);

// One line on why a submission was not accepted; empty if it was.
std::string headline(const Results& results, const SubmissionResult& submission);

// All the ways in which a submission's failures only just missed; 0 if any is a real one.
unsigned near_miss_of(const SubmissionResult& submission);

// What the verdict and the score do not tell: the team, an adjustment, a doubt, a near miss.
std::vector<std::string> side_notes(const SubmissionResult& submission);

// One name's results on every problem.
struct Standing {
  std::string name;
  Student student;
  std::vector<const SubmissionResult*> results;  // by problem; null where it was not entered
  Verdict verdict = Verdict::kSkip;              // JE, the first failure, or SKIP if all are
  std::optional<double> score = 0;               // the total; nothing if any part is JE
  bool lacks_some = false;                       // whether nothing came for some problem
};

// Its verdict, but "PART" if all that came is accepted and some problem is missing.
std::string verdict_text(const Standing& standing);

// In order of first appearance.
std::vector<Standing> standings(const std::vector<Results>& runs);
// Nothing if any problem's scores are unbounded.
std::optional<double> max_total(const std::vector<Results>& runs);

// Whether the score is made of several groups' scores.
bool has_subtasks(const Results& results);
std::string group_name(const GroupInfo& group);

// "97.5", to at most two places; empty for no score.
std::string score_text(std::optional<double> score);
// "97.5/100"
std::string score_text(std::optional<double> score, std::optional<double> most);
// "Name (id)", or as much of it as is known.
std::string student_text(const Student& student);
// The student if the name is known, and otherwise the submission.
std::string display_name(const std::string& submission, const Student& student);

// A test's input if it has at most `most` bytes; otherwise its start, ending in "...".
std::string input_excerpt(const TestInfo& test, std::size_t most = 400);

// Gives each submission a name that any file system takes, and that differs from those before it in
// more than its case.
class FileNames {
 public:
  std::string next(const std::string& submission);

 private:
  std::set<std::string> taken_;
};

}  // namespace gauntlet::judge
