#include "judge/hunt/recall.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/interrupt.h"
#include "core/base/terminal.h"
#include "core/host/host.h"
#include "core/suite/suite_folder.h"
#include "judge/grade/grade.h"
#include "judge/hunt/replay.h"
#include "judge/hunt/show.h"
#include "solve/answers/answers.h"

namespace gauntlet::judge {
namespace {

// Shrinking a larger test takes longer than a glance at tiny inputs, which mostly show the fault
// too.
constexpr std::uintmax_t kQuickToShrink = 4 << 10;
constexpr Budget kGlance{200, std::chrono::seconds(1)};
constexpr std::size_t kMostRecalled = 3;

// With only the tests that it failed. A suite that lies in the problem's own files is not in the
// cache, and every hunt tries those.
Suite failed_part(const Arena& arena, const Program& program, Host& host) {
  try {
    SuiteFolder folder(arena.problem(), {}, host.cache);
    Suite suite = solve::recorded_suite(arena.problem(), folder);
    suite.lock = folder.hold();
    suite.tests = stored_failures(arena.problem(), suite, arena.examiner(), program, host);
    std::erase_if(suite.tests, [](const Test& test) { return !fs::exists(test.input); });
    return suite;
  } catch (const UserError&) {
    return {};  // it was never built, or the problem has changed since
  }
}

}  // namespace

std::optional<Recalled> recall_failure(const Arena& arena, const Program& program, Host& host) {
  if (!host.cache.reuse()) return std::nullopt;
  Suite suite = failed_part(arena, program, host);
  std::ranges::stable_sort(suite.tests, {},
                           [](const Test& test) { return fs::file_size(test.input); });
  suite.tests.resize(std::min(suite.tests.size(), kMostRecalled));

  if (!suite.tests.empty() && fs::file_size(suite.tests[0].input) > kQuickToShrink) {
    const Hunt glance = hunt(arena, {program}, kGlance, suite.seed, host.workers);
    if (glance.interrupted) throw Interrupted();
    if (const std::optional<Attempt>& failure = glance.failures[0]) {
      return Recalled{*failure, arena.usual_patience(),
                      "found a failure after " + describe_effort(glance)};
    }
  }
  for (const Test& test : suite.tests) {
    std::string why = "the solution is too slow for it";
    try {
      if (const auto again = replay(arena, program, test.input, host.workers.first())) {
        if (again->attempt.failed()) {
          return Recalled{again->attempt, again->patience,
                          fmt::format("it failed the test {} when it was judged", test.name)};
        }
        why = "it passes that now";
      }
    } catch (const UserError& unusable) {
      why = unusable.what();
    }
    note(fmt::format("warning: it failed the test {} when it was judged, but {}", test.name, why));
  }
  return std::nullopt;
}

}  // namespace gauntlet::judge
