#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/cli/common_options.h"
#include "core/compare/comparer.h"

namespace gauntlet::judge {
namespace {

// Comparisons read their files more than once, so a pipe is copied first.
fs::path seekable(const std::string& operand, MemoryFile& copy) {
  fs::path path = operand == "-" ? "/dev/stdin" : operand;
  if (fs::is_regular_file(path)) return path;
  copy.assign(read_file(path));
  return copy.path();
}

Outcome checked_output(const Arguments& arguments) {
  const std::optional<Node> name = arguments.value("checker");
  const Problem problem{.checker = read_checker(name ? &*name : nullptr, nullptr, ".")};
  MemoryFile input;
  MemoryFile answer;
  MemoryFile output;
  const Test test{.input = seekable(arguments.text("input").value_or("/dev/null"), input),
                  .answer = seekable(arguments.operands[0], answer)};
  const fs::path candidate = seekable(arguments.operands[1], output);
  if (problem.checker.comparison) {
    return Comparer(*problem.checker.comparison).compare(test.answer, candidate);
  }
  Host host(read_host_options(arguments));
  return Examiner(problem, host).check(host.workers.first(), test, candidate);
}

ExitStatus run_check(const Arguments& arguments) {
  const Outcome outcome = checked_output(arguments);
  fmt::print("{}{}{}\n", to_string(outcome.verdict), outcome.message.empty() ? "" : " ",
             printable_line(outcome.message, 400));
  if (!outcome.detail.empty()) fmt::print("{}\n", printable(trim(outcome.detail)));
  if (outcome.verdict == Verdict::kJE) return ExitStatus::kBadInput;
  return outcome.verdict == Verdict::kAC ? ExitStatus::kOk : ExitStatus::kFinding;
}

}  // namespace

Command check_command() {
  Command command{
      .name = "check",
      .operands = "ANSWER OUTPUT",
      .summary = "compare one output with its answer",
      .details =
          "Prints the verdict that a checker gives to a ready output, and where it differs. "
          "The exit status is 0 for AC, 1 for WA and 2 for JE. A file named - is the "
          "standard input.",
      .examples = {"./a.out < 1.in | judge check 1.ans -",
                   "judge check 1.ans 1.out --checker float:1e-9",
                   "judge check 1.ans 1.out --checker check.cpp --input 1.in"},
      .options = {{"checker", "NAME", "a built-in checker or a program; by default tokens"},
                  {"input", "FILE", "the test's input, for a checker program"}},
      .run = run_check};
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
