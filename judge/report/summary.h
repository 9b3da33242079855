#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/results/results.h"

// The figures that several reports show, worked out in one place.
namespace gauntlet::judge {

// Whether a test was run and not accepted.
bool failed(Verdict verdict);

struct Summary {
  std::size_t passed = 0;
  std::size_t run = 0;
  Duration slowest{};
  Bytes largest;
  std::optional<std::size_t> deciding;  // the test that gave a rejected submission its verdict
};

Summary summarize(const SubmissionResult& submission);

// One line on why a submission was not accepted; empty if it was.
std::string headline(const Results& results, const SubmissionResult& submission);

// One name's results on every problem.
struct Standing {
  std::string name;
  Student student;
  std::vector<const SubmissionResult*> results;  // by problem; null where it was not entered
  Verdict verdict = Verdict::kAC;                // JE, or else the first that is not AC
  std::optional<double> score = 0;               // the total; nothing if any part is JE
};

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
// The first lines of a test's input, ending in "..." if there is more.
std::string input_excerpt(const TestInfo& test);

}  // namespace gauntlet::judge
