#include "judge/hunt/hunt.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/common_options.h"
#include "core/cli/output.h"
#include "core/cli/protect.h"
#include "core/config/yaml.h"
#include "core/dataset/rows.h"
#include "core/run/building.h"
#include "judge/dataset/strengthen.h"
#include "judge/hunt/answers.h"
#include "judge/hunt/guess.h"
#include "judge/hunt/minimize.h"
#include "judge/hunt/options.h"
#include "judge/hunt/recall.h"
#include "judge/hunt/replay.h"
#include "judge/hunt/sample_hunt.h"
#include "judge/hunt/show.h"

namespace gauntlet::judge {
namespace {

constexpr Duration kDefaultHuntTime = std::chrono::seconds(30);

Problem load_hunted(const Arguments& arguments, Host& host) {
  std::vector<fs::path> paths;
  for (std::size_t i = 0; i + 1 < arguments.operands.size(); ++i)
    paths.push_back(locate_problem(arguments.operands[i]));
  const bool samples = std::ranges::all_of(paths, is_sample);
  if (!samples && paths.size() > 1)
    throw UserError("a hunt takes one problem, or several sample inputs, and one submission");
  const Overrides overrides = read_overrides(arguments);
  Problem problem =
      samples ? problem_of_samples(paths, overrides) : load_problem(paths[0], overrides, host);
  protect(problem, *arguments.guard);
  if (problem.rules.derive_time) {
    note(fmt::format("the package states no time limit; using {}, unless you give --time",
                     to_string(problem.limits.time)));
  }
  if (problem.input && arguments.has("with")) {
    throw UserError(
        "--with corrects the bounds that are guessed from samples, and this problem states its "
        "own");
  }
  return problem;
}

bool checker_is_stated(const Arguments& arguments, const Problem& problem) {
  const std::string extension = extension_of(problem.origin);
  return arguments.has("checker") || problem.checker.name != CheckerSpec{}.name ||
         extension == ".yaml" || extension == ".yml";
}

Guesswork guess(const Arguments& arguments, const Problem& problem, std::uint64_t seed,
                Host& host) {
  const std::vector<std::string> from = arguments.all("from");
  const Node with = parse_yaml(arguments.text("with").value_or("{}"), "--with");
  if (!with.is_map()) with.fail("expected names with their bounds, as in '{n: 1..5000}'");
  const gen::Inferrer inferrer = infer_from_tests(problem, {from.begin(), from.end()}, host, with);
  if (inferrer.set_aside() > 0) {
    note(fmt::format("the layout is inferred without {}, which did not fit the others",
                     counted(inferrer.set_aside(), "test")));
  }
  note("guessed the layout and these bounds:");
  for (const std::string& line : inferrer.usual().guesses) note("  " + line);
  note("to give the statement's, edit this: --with " + shell_quoted(inferrer.usual_corrections()));
  return {problem, inferrer, !checker_is_stated(arguments, problem), seed, host};
}

Program build_hunted(const Problem& problem, const Submission& submission, Host& host) {
  if (submission.unrunnable) throw UserError(Position{submission.name}, submission.reason);
  return build_needed(problem, submission.source, "submission", host.toolchains,
                      host.workers.first());
}

// What a hunt or a replay leaves to be shrunk.
struct Start {
  std::optional<Attempt> failure;
  Duration patience{};
  std::string found;      // what to say if there is a failure
  std::string otherwise;  // and if there is none
  bool supplied = false;  // whether the user vouches for the input
};

Start find_start(const Arguments& arguments, const Arena& arena, const Program& program,
                 const Source& source, std::uint64_t seed, Host& host, SampleHunt* guessed) {
  if (const auto file = arguments.text("from")) {
    if (const auto given = replay(arena, program, *file, host.workers.first())) {
      if (given->attempt.failed())
        return {given->attempt, given->patience, "it fails " + *file, "", true};
      return {.otherwise = fmt::format("it passes {}", *file)};
    }
    note(fmt::format("the solution is too slow for {}; looking for another input", *file));
  }
  // Another seed asks for other inputs than the known ones.
  const bool recalls = !arguments.has("seed");
  if (const auto stored = recalls ? recall_failure(arena, program, host) : std::nullopt) {
    return {stored->attempt, stored->patience, stored->found, "", true};
  }
  Budget budget = read_budget(arguments);
  if (!budget.runs && !budget.time) budget.time = kDefaultHuntTime;
  Leads leads{.host = &host, .sources = {source}, .all_supplied = true};
  if (recalls) leads.files = earlier_finds(arena.problem(), host.cache);
  const HuntOnce once = [&](const Arena& where, const Budget& part, std::uint64_t own_seed,
                            const FailureFilter& counts) {
    return hunt(where, {program}, part, own_seed, host.workers, counts, leads);
  };
  const Hunt done =
      guessed != nullptr ? guessed->search(budget, once) : once(arena, budget, seed, {});
  for (const std::string& text : describe_skips(done)) note(text);
  if (done.failures[0]) {
    return {done.failures[0], arena.usual_patience(),
            "found a failure after " + describe_effort(done)};
  }
  if (const auto doubt = why_inconclusive(done)) throw UserError("inconclusive: " + *doubt);
  note(describe_reach(done, 0));
  const char* cause = done.exhausted ? ", and no others turn up" : "";
  return {.otherwise =
              "it passes " + describe_effort(done) + (done.interrupted ? " before Ctrl-C" : cause)};
}

// Where the input was written, if it had to be.
std::optional<fs::path> save_counterexample(const Arguments& arguments, const std::string& input,
                                            Host& host) {
  std::optional<fs::path> file = arguments.text("output");
  if (file) {
    write_output(arguments.output("output"), input);
  } else if (!fits_on_screen(input) && host.cache.reuse()) {
    const auto fill = [&](const fs::path& folder) { write_file(folder / "failing.in", input); };
    file = host.cache.entry("hunts", hash_bytes(input), fill) / "failing.in";
  }
  return file;
}

// The submission, and just one operand before it.
Arguments last_two(Arguments arguments) {
  arguments.operands.erase(arguments.operands.begin(), arguments.operands.end() - 2);
  return arguments;
}

ExitStatus run_hunt(const Arguments& arguments) {
  if (arguments.has("jsonl") && !is_rows_file(arguments.operands[0])) {
    throw UserError("--jsonl needs a file of rows as PROBLEM");
  }
  const std::uint64_t seed = read_suite_options(arguments).seed.value_or(1);
  Host host(read_host_options(arguments));
  const Problem problem = load_hunted(arguments, host);
  Submission submission = read_submissions(last_two(arguments), problem, true, host).at(0);
  submission.source.sanitize = arguments.has("sanitize");
  const Program program = build_hunted(problem, submission, host);
  std::optional<SampleHunt> guessed;
  std::optional<Arena> described;
  if (!problem.input) {
    const std::optional<Source>& solution = problem.solution.source;
    guessed.emplace(
        guess(arguments, problem, seed, host), program,
        uses_wide_integers(submission.source) || (solution && uses_wide_integers(*solution)), seed,
        host.workers);
  }
  const Arena& arena = guessed ? guessed->widest() : described.emplace(problem, host);
  if (arena.promise().is_only_planted())
    note(
        "keeping to the inputs that the problem's groups plant, as it has no 'where' to check "
        "others");

  const Start start = find_start(arguments, arena, program, submission.source, seed, host,
                                 guessed ? &*guessed : nullptr);
  if (!start.failure) {
    fmt::print("{}: no counterexample found; {}\n", printable_line(submission.name),
               printable(start.otherwise));
    return ExitStatus::kOk;
  }
  note(start.found + "; shrinking");
  const auto [found, caveat] =
      guessed
          ? guessed->settle(*start.failure,
                            start.supplied || is_supplied(problem, start.failure->on.input.text()),
                            start.patience)
          : GuessedCounterexample{
                minimize(arena, program, *start.failure, {start.patience, seed}, host.workers)};
  for (const std::string& text : describe_shrinking(start.failure->on.input.text(), found)) {
    note(text);
  }
  fmt::print("{}", show_failure(submission.name, found.attempt, arena, use_colour(stdout)));
  if (!caveat.text.empty()) fmt::print("\n{}", printable(caveat.text));
  if (guessed && !checker_is_stated(arguments, problem) && could_be_another_answer(found.attempt)) {
    fmt::print("\nIf the statement accepts several answers, this may be one; name a --checker.\n");
  }
  std::fflush(stdout);
  if (!caveat.doubtful) remember_find(problem, found.attempt.on.input.text(), host.cache);
  if (const auto file = save_counterexample(arguments, found.attempt.on.input.text(), host)) {
    note("wrote the input to " + file->string());
  }
  if (caveat.doubtful)
    throw UserError("inconclusive: the samples do not show that this input is valid");
  write_row_with(found.attempt.on.input.text(), problem, arguments, host);
  return ExitStatus::kFinding;
}

}  // namespace

Command hunt_command() {
  Command command{
      .name = "hunt",
      .operands = "PROBLEM... SUBMISSION",
      .summary = "find the smallest input on which a submission fails",
      .details =
          "Tries known failures and tiny inputs first, then larger and adversarial ones, for 30 "
          "seconds unless --runs or --for is given. C, C++ and Python are traced, to find inputs "
          "that reach new code or make the work grow. The first failure is shrunk and shown beside "
          "the expected output. "
          "Ctrl-C keeps the smallest so far. The exit status is 1 with a counterexample, 0 "
          "without, and 2 if it could hardly search.\n\n"
          "PROBLEM may also be just one or more sample inputs, with --solution: the layout is "
          "inferred, and --with corrects its bounds. A failure on an input that may well be "
          "invalid is shown with status 2. The "
          "solution may be a brute force; inputs that are too large for it are left out.",
      .examples = {"judge hunt puyo mine.cpp", "judge hunt sums.yaml mine.cpp -o failing.in",
                   "judge hunt sample.in wrong.cpp --solution brute.py",
                   "judge hunt 1.in 2.in wrong.cpp --solution brute.py --with '{n: 1..8}'",
                   "judge hunt sums.yaml mine.cpp --from large.in",
                   "judge hunt monominodomino mine.cpp --sanitize --for 2min"},
      .options = {output_option("output,o", "FILE", Writes::kInput,
                                "write the failing input to this file"),
                  {"from", "FILE", "shrink this input instead of looking for one"},
                  {"with", "BOUNDS", "correct what is guessed from samples, as in '{n: 1..5000}'"},
                  {"sanitize", "",
                   "build C and C++ with the address and undefined-behaviour sanitizers"},
                  {"seed", "N", "try other inputs (default: 1)"}},
      .run = run_hunt};
  command.options.push_back(
      output_option("jsonl", "FILE", Writes::kReport,
                    "if PROBLEM is a row: write it with the failing test added"));
  command.add(hunt_options());
  command.add(problem_options());
  command.add(host_options());
  return command;
}

}  // namespace gauntlet::judge
