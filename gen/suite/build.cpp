#include "gen/suite/build.h"

#include "core/host/host.h"
#include "core/suite/supplied.h"
#include "gen/suite/inputs.h"
#include "solve/answers/answers.h"

namespace gauntlet::gen {

Suite build_suite(const Problem& problem, const SuiteOptions& options, Host& host) {
  if (options.folder.empty()) {
    if (std::optional<Suite> suite = suite_in_place(problem, host)) return std::move(*suite);
  }
  SuiteFolder folder(problem, options, host.cache);
  write_inputs(problem, options.seed, folder, host);
  solve::write_answers(problem, folder, host);
  Suite suite = solve::recorded_suite(problem, folder);
  suite.lock = folder.hold();
  return suite;
}

}  // namespace gauntlet::gen
