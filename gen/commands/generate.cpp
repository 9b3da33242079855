#include <fmt/core.h>

#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "gen/suite/inputs.h"

namespace gauntlet::gen {
namespace {

ExitStatus run_generate(const Arguments& arguments) {
  Host host(read_host_options(arguments));
  const Problem problem = load_problem(arguments, host);
  const SuiteOptions options = read_suite_options(arguments);
  if (options.folder.empty() && host.cache.is_temporary()) {
    throw ToolError("there is nowhere to keep the suite; name a folder with --tests");
  }
  SuiteFolder folder(problem, options, host.cache);
  const std::size_t written = write_inputs(problem, folder, host);
  fmt::print("{} written, {} unchanged, seed {}, in {}\n", counted(written, "input"),
             folder.manifest().tests.size() - written, folder.manifest().seed,
             printable(folder.path().string()));
  return ExitStatus::kOk;
}

}  // namespace

Command generate_command() {
  Command command{
      .operands = "PROBLEM",
      .summary = "write a problem's test inputs",
      .details =
          "Generates the groups of a problem file as DIR/GROUP/NAME.in, validates every input, and "
          "prints where they are. Only what changed is made again. The same file and seed give the "
          "same bytes on any machine.",
      .examples = {"gen sums.yaml", "gen puyo --tests suite --seed 7"},
      .options = suite_options(),
      .run = run_generate};
  command.add(problem_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::gen
