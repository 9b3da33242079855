#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/sandbox/run.h"

// Finding a jury program's verdict among whatever else it printed: debug text, and its quotations
// of the contestant's output.
namespace gauntlet {

// The exit codes of testlib.
enum TestlibExit {
  kOk = 0,
  kWrong = 1,
  kBadFormat = 2,
  kFail = 3,
  kDirt = 4,
  kPoints = 7,
  kEof = 8
};

// A partial score that a program gave.
struct Claim {
  std::optional<double> score;  // none if it is not a number, or if several disagree
  std::string text;             // what it said with it
};

// Whether a built program has testlib's own code, and so can write its verdict to a file.
bool is_built_with_testlib(const Program& program);
// What such a file says. It has no score if the verdict is not a partial one.
Claim read_report(const fs::path& report);

// The stderr of a program that follows testlib.
class TestlibWords {
 public:
  // `output` is the contestant's. Of an interactor it is not known, and empty.
  TestlibWords(const RunResult& run, fs::path output);

  // The partial score that goes with the exit code. `most` is full marks, if they are known.
  std::optional<Claim> claim(std::optional<double> most) const;
  // Its words from the verdict on. If that cannot be found, they are `reported` or else all.
  std::string message(const std::string& reported) const;
  // Whether a runtime's `mark` of an uncaught error is there, and is no quotation.
  bool shows(std::string_view mark) const;

 private:
  std::optional<Claim> partly_correct() const;
  Claim points(std::optional<double> most) const;
  bool may_be_quoted(std::string_view words) const;
  bool is_verdict_line(std::string_view line) const;

  int code_;
  fs::path output_;
  std::string text_;
  std::vector<std::string> lines_;
};

// The score on a CMS checker's stdout.
std::optional<double> cms_score(const fs::path& printed, std::optional<double> most);

}  // namespace gauntlet
