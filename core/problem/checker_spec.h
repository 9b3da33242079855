#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/compare/comparison.h"
#include "core/config/node.h"
#include "core/sandbox/run.h"
#include "core/toolchain/source.h"

namespace gauntlet {

enum class CheckerProtocol {
  kTestlib,
  kKattis,
  kCms,
  kExitCode,  // 0 accepts, and any other code rejects
  kLemon,     // is told the test's points, and writes the score to a file
  kSyzoj,     // finds its files by name, and prints a percentage
};

struct CheckerProgram {
  Source source;
  CheckerProtocol protocol = CheckerProtocol::kTestlib;
  std::vector<std::string> arguments;  // before a test's own checker_arguments
  // The partial score that means full marks, for testlib and CMS. Without it, a score is in the
  // test's own points.
  std::optional<double> out_of = 1;
  // Which of "input", "output" and "answer" it is given, if not those that its protocol says.
  std::vector<std::string> files;
  bool whole_points = false;  // a score above 1 is a percentage, and points are rounded down
};

// How an interactor with the CMS protocol, a manager, is connected with the submission. With no
// manager, two processes are two steps: the first reads the input and leaves a file for the second.
struct Communication {
  int processes = 1;   // of the submission; if there are several, each is told its number
  bool fifos = false;  // they are given the names of two pipes, and not their standard streams
};

// How a problem's outputs are judged: a built-in comparison, checker programs or an interactor.
struct CheckerSpec {
  std::string name = "tokens";  // for people

  // Judges where there are no programs. With `kattis_flags`, each test's comparison is instead
  // that of Kattis's default validator, given these flags and the test's checker_arguments.
  std::optional<Comparison> comparison = Comparison{};
  std::optional<std::vector<std::string>> kattis_flags;
  std::vector<CheckerProgram> programs;  // all must accept
  // Talks with the submission. What a testlib one writes to its file is then judged as above.
  std::optional<CheckerProgram> interactor;
  Communication communication;
  int most_passes = 1;           // above 1, a Kattis program may ask for another run on a new input
  bool uses_answers = true;      // false if the programs work from the input alone
  bool accepts_answers = false;  // an output that is the answer, byte for byte, needs no program
  bool ignore_exit_code = false;  // a right output counts, whatever code the program exits with
  Limits limits{std::chrono::seconds(60), mebibytes(2048), mebibytes(64)};  // of the programs

  // Whether judging takes more than one output, so that Examiner::check() cannot do it.
  bool interactive() const { return interactor || most_passes > 1; }
  // Whether a test needs an answer file. One that it has is always passed on.
  bool needs_answer() const { return uses_answers && !interactive(); }
};

// A number for Communication::processes.
int read_processes(const Node& node);

// Reads a problem file's `checker` and `interactor`; either may be null. `--checker NAME` arrives
// as a scalar. Paths are relative to `folder`.
CheckerSpec read_checker(const Node* checker, const Node* interactor, const fs::path& folder);

}  // namespace gauntlet
