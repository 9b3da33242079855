#include "judge/sweep/findings.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/grade/grade.h"

namespace gauntlet::judge::sweeps {
namespace {

using Kind = Finding::Kind;

struct KindNames {
  std::string_view key;
  std::string_view title;
};

constexpr std::array<KindNames, 11> kKindNames = {{{"error", "error"},
                                                   {"unexpected", "unexpected verdict"},
                                                   {"verdict", "changed verdict"},
                                                   {"score", "changed score"},
                                                   {"varies", "verdict varies"},
                                                   {"inputs", "changed test data"},
                                                   {"answers", "changed answers"},
                                                   {"slowdown", "slowdown"},
                                                   {"missing", "missing cell"},
                                                   {"skipped", "skipped"},
                                                   {"new", "new cell"}}};

// Enough to show, nearly always, a verdict that flips one time in three.
constexpr const char* kRepeatsToVary = " --repeats 10";

std::string verdict_and_reason(const CellResult& cell) {
  return fmt::format("{}{}", to_string(cell.now.verdict),
                     cell.message.empty() ? "" : " (" + cell.message + ")");
}

std::string group_title(const std::string& name) {
  return name.empty() ? "the tests" : "group " + name;
}

class Finder {
 public:
  explicit Finder(const SweepResults& results) : results_(results) {
    for (const std::string& word : results.command) command_ += shell_quoted(word) + " ";
  }

  std::vector<Finding> find() && {
    std::set<std::string> suites;
    for (const CellResult& cell : results_.cells) {
      if (suites.insert(cell.suite).second) examine(results_.suites.at(cell.suite), cell);
      examine(cell);
    }
    for (const std::string& name : results_.missing) {
      add(Kind::kMissing, name, "is in the baseline, but no longer in the sweep", name);
    }
    std::stable_partition(findings_.begin(), findings_.end(),
                          [](const Finding& finding) { return finding.is_regression; });
    return std::move(findings_);
  }

 private:
  bool is_regression(Kind kind) const {
    if (kind == Kind::kNew || kind == Kind::kSkipped) return false;
    return !results_.baseline_updated || kind == Kind::kError || kind == Kind::kUnexpected ||
           kind == Kind::kVaries;
  }

  void add(Kind kind, const std::string& subject, std::string message, const std::string& cell) {
    findings_.push_back({kind, subject, std::move(message),
                         fmt::format("{}--filter {}{}", command_, shell_quoted(cell),
                                     kind == Kind::kVaries ? kRepeatsToVary : ""),
                         is_regression(kind)});
  }

  void add(Kind kind, const CellResult& cell, std::string message) {
    add(kind, cell.name, std::move(message), cell.name);
  }

  // `cell` is any of the suite's: running it builds the suite.
  void examine(const SuiteResult& suite, const CellResult& cell) {
    if (!suite.error.empty()) return add(Kind::kError, cell.suite, suite.error, cell.name);
    if (!suite.before) return;
    std::vector<std::string> inputs;
    std::vector<std::string> answers;
    for (const auto& [name, now] : suite.now) {
      const auto before = suite.before->find(name);
      if (before == suite.before->end()) {
        inputs.push_back(group_title(name) + " is new");
      } else if (before->second.tests != now.tests) {
        inputs.push_back(fmt::format("{} went from {} to {}", group_title(name),
                                     before->second.tests, counted(now.tests, "test")));
      } else if (before->second.inputs != now.inputs) {
        inputs.push_back("other inputs in " + group_title(name));
      } else if (before->second.answers != now.answers) {
        answers.push_back("other answers to the same inputs in " + group_title(name));
      }
    }
    for (const auto& [name, before] : *suite.before) {
      if (!suite.now.contains(name)) inputs.push_back(group_title(name) + " is gone");
    }
    if (!inputs.empty()) add(Kind::kInputs, cell.suite, join(inputs, "; "), cell.name);
    if (!answers.empty()) add(Kind::kAnswers, cell.suite, join(answers, "; "), cell.name);
  }

  void examine(const CellResult& cell) {
    if (!results_.suites.at(cell.suite).error.empty()) return;
    const CellRecord& now = cell.now;
    const bool flipped = cell.before && cell.before->verdict != now.verdict;
    const std::string was =
        flipped ? fmt::format("was {}, now ", to_string(cell.before->verdict)) : "";
    if (now.verdict == Verdict::kSkip) {
      add(Kind::kSkipped, cell, cell.message);
    } else if (now.verdict == Verdict::kJE) {
      add(Kind::kError, cell, cell.message);
    } else if (!cell.varies.empty()) {
      add(Kind::kVaries, cell, cell.varies);
    } else if (!cell.unexpected.empty()) {
      add(Kind::kUnexpected, cell, was + cell.unexpected);
    } else if (flipped) {
      add(Kind::kVerdict, cell, was + verdict_and_reason(cell));
    } else if (cell.before) {
      compare(cell, *cell.before);
    } else if (results_.baseline_exists) {
      add(Kind::kNew, cell, "is not in the baseline; gets " + verdict_and_reason(cell));
    }
  }

  void compare(const CellResult& cell, const CellRecord& before) {
    const CellRecord& now = cell.now;
    const bool comparable = results_.is_comparable(cell);
    if (before.score && now.score && score_changed(before, now, comparable)) {
      add(Kind::kScore, cell, fmt::format("scored {:.9g}, now {:.9g}", *before.score, *now.score));
    }
    if (comparable && before.cpu && now.cpu &&
        *now.cpu > slowdown_threshold(*before.cpu, results_.slowdown)) {
      add(Kind::kSlowdown, cell,
          fmt::format("its slowest test took {}; now {} takes {} at best, {:.1f} times as long",
                      to_string(*before.cpu), cell.slowest_test, to_string(*now.cpu),
                      to_seconds(*now.cpu) / to_seconds(std::max(*before.cpu, Duration(1)))));
    }
  }

  const SweepResults& results_;
  std::string command_;
  std::vector<Finding> findings_;
};

std::size_t count_verdict(const SweepResults& results, Verdict verdict) {
  return std::ranges::count(results.cells, verdict,
                            [](const CellResult& cell) { return cell.now.verdict; });
}

std::size_t count_regressions(const SweepResults& results) {
  return std::ranges::count(findings_of(results), true, &Finding::is_regression);
}

}  // namespace

std::string_view key_of(Kind kind) { return kKindNames.at(static_cast<std::size_t>(kind)).key; }

std::string_view title_of(Kind kind) { return kKindNames.at(static_cast<std::size_t>(kind)).title; }

std::vector<Finding> findings_of(const SweepResults& results) { return Finder(results).find(); }

std::vector<std::string> caveats_of(const SweepResults& results) {
  if (results.baseline_updated) return {};
  if (results.baseline.empty()) {
    return {"The sweep names no baseline, so only the verdicts that folders name were checked."};
  }
  if (!results.baseline_exists) {
    return {
        fmt::format("There is no baseline {} yet, so only the verdicts that folders name were "
                    "checked. --update-baseline writes it.",
                    results.baseline)};
  }
  std::set<std::string> machines;
  for (const CellResult& cell : results.cells) {
    if (!results.is_comparable(cell)) machines.insert(cell.machine);
  }
  if (machines.empty()) return {};
  return {fmt::format("Times on {} were not compared: the baseline's are from {}.",
                      join({machines.begin(), machines.end()}, " and "), results.baseline_machine)};
}

std::string conclusion_of(const SweepResults& results) {
  const std::size_t regressions = count_regressions(results);
  const std::size_t skipped = count_verdict(results, Verdict::kSkip);
  return fmt::format("{}: {}{}", counted(results.cells.size(), "cell"),
                     regressions == 0 ? "no regressions" : counted(regressions, "regression"),
                     skipped == 0 ? "" : fmt::format(", {} skipped", skipped));
}

ExitStatus exit_status(const SweepResults& results) {
  if (count_verdict(results, Verdict::kJE) > 0) {
    return std::max(ExitStatus::kBadInput, exit_status(results.runs));
  }
  const std::size_t skipped = count_verdict(results, Verdict::kSkip);
  if (skipped > 0 && skipped == results.cells.size()) return ExitStatus::kFailure;
  return count_regressions(results) > 0 ? ExitStatus::kFinding : ExitStatus::kOk;
}

}  // namespace gauntlet::judge::sweeps
