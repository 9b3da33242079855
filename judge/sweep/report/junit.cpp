#include <map>

#include <fmt/core.h>

#include "judge/sweep/findings.h"
#include "judge/sweep/report/formats.h"

namespace gauntlet::judge::sweeps {
namespace {

// A testcase has one ending, that of its gravest finding, and the others join its text.
void add_finding(JunitCase& test, const Finding& finding) {
  using Ending = JunitCase::Ending;
  const Ending ending = finding.kind == Finding::Kind::kError     ? Ending::kError
                        : finding.is_regression                   ? Ending::kFailure
                        : finding.kind == Finding::Kind::kSkipped ? Ending::kSkipped
                                                                  : Ending::kPassed;
  const std::string summary = fmt::format("{}: {}", title_of(finding.kind), finding.message);
  if (ending > test.ending) {
    test.ending = ending;
    test.type = key_of(finding.kind);
    test.message = summary;
  }
  test.text += fmt::format("{}\n{}{}reproduce: {}\n", summary, finding.detail,
                           finding.detail.empty() ? "" : "\n", finding.reproduce);
}

}  // namespace

JunitSuite sweep_junit(const SweepResults& results) {
  JunitSuite suite{.name = results.name};
  std::map<std::string, std::size_t> index_of;
  const auto add = [&](const std::string& subject, JunitCase test) -> JunitCase& {
    const auto [known, is_new] = index_of.emplace(subject, suite.cases.size());
    if (is_new) suite.cases.push_back(std::move(test));
    return suite.cases[known->second];
  };
  for (const CellResult& cell : results.cells) {
    add(cell.suite, {cell.suite + " (test data)", cell.suite});
    JunitCase& test = add(cell.name, {cell.name, cell.suite, cell.now.cpu.value_or(Duration())});
    if (results.suites.at(cell.suite).error.empty()) continue;
    test.ending = JunitCase::Ending::kSkipped;
    test.message = "its tests could not be built";
  }
  for (const Finding& finding : findings_of(results)) {
    add_finding(add(finding.subject, {finding.subject, "baseline"}), finding);
  }
  return suite;
}

}  // namespace gauntlet::judge::sweeps
