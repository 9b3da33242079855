#include <fmt/core.h>

#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "gen/description/statement.h"

namespace gauntlet::gen {
namespace {

ExitStatus run_describe(const Arguments& arguments) {
  Host host(read_host_options(arguments));
  const Problem problem = load_problem(arguments, host);
  if (!problem.input)
    throw UserError(fmt::format("{} has no 'input' to describe", problem.origin.string()));
  fmt::print("{}", printable(input_statement(problem)));
  return ExitStatus::kOk;
}

}  // namespace

Command describe_command() {
  Command command{
      .name = "describe",
      .operands = "PROBLEM",
      .summary = "print the Input section of a statement",
      .details =
          "Prints the layout, the constraints and the subtasks of a problem's input in Markdown, "
          "with formulas between $ signs. They come from the description that generates and "
          "validates the tests, so the statement cannot drift from them.",
      .examples = {"gen describe sums.yaml"},
      .run = run_describe};
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::gen
