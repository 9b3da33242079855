#include "gen/suite/build.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/terminal.h"
#include "core/host/host.h"
#include "core/suite/supplied.h"
#include "gen/suite/inputs.h"
#include "solve/answers/answers.h"

namespace gauntlet::gen {

namespace {

Suite made(const Problem& problem, SuiteOptions options, Host& host) {
  if (options.seed && !options.folder.empty()) {
    if (const auto own = seed_of_suite(options.folder); own && own != options.seed) {
      note(fmt::format(
          "{} keeps its seed {}, and the tests of seed {} are in the cache; gen would replace it",
          options.folder.string(), *own, *options.seed));
      options.folder.clear();
    }
  }
  if (options.folder.empty()) {
    if (std::optional<Suite> suite = suite_in_place(problem, host)) return std::move(*suite);
  }
  SuiteFolder folder(problem, options, host.cache);
  write_inputs(problem, folder, host);
  solve::write_answers(problem, folder, host);
  Suite suite = solve::recorded_suite(problem, folder);
  suite.lock = folder.hold();
  return suite;
}

void check_answers_fit(const Problem& problem, const Suite& suite) {
  for (const Test& test : suite.tests) {
    const auto pin = std::ranges::find(test.pins, test.answer.native(),
                                       [](const Pin& one) { return one.path.native(); });
    const Bytes size{(pin != test.pins.end() ? pin->mark : mark_of(test.answer)).size};
    if (size <= problem.limits.output) continue;
    throw UserError(
        Position{test.answer.string()},
        fmt::format("this answer takes {}, over the output limit of {}, so no program could "
                    "pass; raise the limit, which in a problem file is 'output' in 'limits'",
                    to_string(size), to_string(problem.limits.output)));
  }
}

// Such a suite would accept only programs that print nothing.
void check_answers_say_something(const Problem& problem, const Suite& suite) {
  constexpr std::size_t kLeastTests = 3;
  const Digest empty = hash_bytes("");
  if (!problem.solution.source || !problem.checks_supplied || suite.tests.size() < kLeastTests ||
      !std::ranges::all_of(suite.tests,
                           [&](const Test& test) { return test.answer_digest == empty; })) {
    return;
  }
  throw UserError(Position{problem.solution.source->path.string()},
                  "the solution's output is empty on every test; if it writes a file, name that "
                  "in 'output_file'");
}

}  // namespace

Suite build_suite(const Problem& problem, const SuiteOptions& options, Host& host) {
  Suite suite = made(problem, options, host);
  // A checker program may keep something other than a right output in the answer files.
  if (problem.checker.programs.empty() && problem.checker.needs_answer()) {
    check_answers_fit(problem, suite);
    check_answers_say_something(problem, suite);
  }
  return suite;
}

}  // namespace gauntlet::gen
