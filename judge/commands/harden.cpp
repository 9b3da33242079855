#include "judge/harden/harden.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "core/dataset/rows.h"
#include "gen/suite/build.h"
#include "judge/dataset/strengthen.h"
#include "judge/harden/account.h"
#include "judge/hunt/options.h"
#include "judge/hunt/show.h"

namespace gauntlet::judge {
namespace {

ExitStatus run_harden(const Arguments& arguments) {
  if (is_rows_file(arguments.operands[0])) return harden_rows(arguments);
  if (arguments.has("jsonl")) throw UserError("--jsonl needs a file of rows as PROBLEM");
  const Budget budget = read_budget(arguments);
  Host host(read_host_options(arguments));
  const Problem problem = load_problem(arguments, host);
  if (!problem.input || problem.kept_folder.empty()) {
    throw UserError(Position{problem.origin.string()},
                    "harden needs a problem file with an 'input' description, so that every test "
                    "it adds is valid; `gen init FILE --from SAMPLE...` starts one");
  }
  const std::vector<Submission> given =
      read_submissions(arguments, problem, arguments.has("single"), host);
  const Suite suite = gen::build_suite(problem, read_suite_options(arguments), host);
  Suspects suspects = round_up(problem, suite, given, !arguments.has("no-mutants"), host);
  note(fmt::format("{} of {} and {} pass the suite", suspects.passing.size(),
                   counted(suspects.submissions, "submission"),
                   counted(suspects.mutants, "mutant")));

  const Hardening hardening = harden(problem, std::move(suspects), budget, suite.seed, host);
  for (const std::string& text : describe_skips(hardening.hunt)) note(text);
  if (!hardening.fates.empty()) note("tried " + describe_effort(hardening.hunt));
  const std::vector<Fate>& fates = hardening.fates;
  const auto is_caught = [](const Fate& fate) { return !fate.test.empty(); };
  const std::optional<std::string> doubt =
      hardening.hunt.interrupted || std::ranges::all_of(fates, is_caught)
          ? std::nullopt
          : why_inconclusive(hardening.hunt);
  if (!doubt || std::ranges::any_of(fates, is_caught)) {
    fmt::print("{}", format_hardening(problem, hardening, use_colour(stdout)));
  }
  if (doubt) throw UserError("inconclusive: " + *doubt);
  return exit_status(hardening);
}

}  // namespace

Command harden_command() {
  Command command{
      .name = "harden",
      .operands = "PROBLEM [SUBMISSION...]",
      .summary = "add tests until the known wrong programs fail",
      .details =
          "Hunts for an input that fails each program that the suite lets through: the problem's "
          "own submissions, the ones given, and mutants of its solution. The shrunk inputs go to "
          "STEM.kept/ beside the problem file, and are the group 'kept' from then on. It looks for "
          "2 seconds for each program, and at least 30, unless --runs or --for is given.\n\n"
          "The exit status is 1 if a submission that was thought right fails, or if one that is "
          "meant to fail still passes, and 2 if it could hardly search.",
      .examples = {"judge harden sums.yaml", "judge harden sums.yaml accepted/ --no-mutants",
                   "judge harden puyo mine.cpp --for 5min"},
      .options = {output_option("jsonl", "FILE", Writes::kReport,
                                "if PROBLEM is a data set: write its rows with the new tests"),
                  {"no-mutants", "", "hunt for submissions only"},
                  {"single", "", "a folder or archive is one program, not a batch"}},
      .run = run_harden};
  command.add(hunt_options());
  command.add(problem_options());
  command.add(suite_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
