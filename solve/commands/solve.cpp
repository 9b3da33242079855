#include <iostream>
#include <iterator>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "solve/answers/answers.h"
#include "solve/games/games.h"

namespace gauntlet::solve {
namespace {

ExitStatus play(const Node& name, bool traced) {
  const std::unique_ptr<Game> game = make_game(name.as_choice(game_names()));
  const std::string input(std::istreambuf_iterator<char>(std::cin), {});
  const Answer answer = game->solve(input);
  if (answer.status != Answer::Status::kSolved) throw UserError(Position{"stdin"}, answer.text);
  if (traced) fmt::print("{}", game->trace(input, use_colour(stdout)).value_or(""));
  fmt::print("{}", answer.text);
  return ExitStatus::kOk;
}

void check_inputs_are_written(const Arguments& arguments, const SuiteFolder& folder, Host& host) {
  std::string command = "gen " + shell_quoted(arguments.operands[0]);
  for (const char* option : {"tests", "seed"}) {
    if (const auto value = arguments.text(option)) {
      command += fmt::format(" --{} {}", option, shell_quoted(*value));
    }
  }
  const Manifest& manifest = folder.manifest();
  if (manifest.tests.empty()) throw UserError("there are no inputs yet; run: " + command);
  if (folder.seed() != manifest.seed) {
    throw UserError(fmt::format("the inputs have seed {}; run: {}", manifest.seed, command));
  }
  host.workers.for_each(manifest.tests.size(), [&](std::size_t i, Worker&) {
    const std::string file = manifest.tests[i].name + ".in";
    if (folder.digest_of(file) != manifest.tests[i].input.digest) {
      throw UserError(Position{(folder.path() / file).string()},
                      "this input is missing or was edited; run: " + command);
    }
  });
}

ExitStatus run(const Arguments& arguments) {
  const std::optional<Node> game = arguments.value("game");
  if (game.has_value() == !arguments.operands.empty()) {
    throw UserError(
        "give either PROBLEM or --game NAME\nTry 'solve --help' for options and examples.");
  }
  if (game) return play(*game, arguments.has("trace"));
  if (arguments.has("trace")) throw UserError("--trace goes with --game");

  Host host(read_host_options(arguments));
  const Problem problem = load_problem(arguments, host);
  const SuiteOptions options = read_suite_options(arguments);
  SuiteFolder folder(problem, options, host.cache);
  check_inputs_are_written(arguments, folder, host);
  const std::size_t written = write_answers(problem, folder, host);
  fmt::print("{} solved, {} unchanged, in {}\n", counted(written, "test"),
             folder.manifest().tests.size() - written, printable(folder.path().string()));
  return ExitStatus::kOk;
}

}  // namespace

Command solve_command() {
  Command command{
      .operands = "[PROBLEM]",
      .summary = "write the answers of a problem's suite, or play one bundled game",
      .details =
          "Runs the problem's solution on every input that gen wrote and whose answer is out of "
          "date. An answer that came with the problem is checked against the solution, never "
          "replaced.\n\nWith --game, reads one input from stdin and prints its answer.",
      .examples = {"solve sums.yaml --tests suite", "solve --game puyo --trace < field.in"},
      .options = {{"game", "NAME", "one of " + join(game_names(), ", ")},
                  {"trace", "", "with --game, draw the board after every step"}},
      .run = run};
  command.add(suite_options());
  command.add(problem_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::solve
