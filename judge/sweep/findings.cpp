#include "judge/sweep/findings.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "judge/grade/grade.h"
#include "judge/report/summary.h"

namespace gauntlet::judge::sweeps {
namespace {

using Kind = Finding::Kind;

struct KindNames {
  std::string_view key;
  std::string_view title;
};

constexpr std::array<KindNames, 14> kKindNames = {{{"error", "error"},
                                                   {"baseline", "no baseline"},
                                                   {"unexpected", "unexpected verdict"},
                                                   {"failure", "new failure"},
                                                   {"verdict", "changed verdict"},
                                                   {"score", "changed score"},
                                                   {"varies", "verdict varies"},
                                                   {"inputs", "changed test data"},
                                                   {"answers", "changed answers"},
                                                   {"slowdown", "slowdown"},
                                                   {"memory", "more memory"},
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
    examine_baseline();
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
    if (kind == Kind::kNew) return false;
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
    Finding& finding = findings_.back();
    if (kind == Kind::kSkipped) finding.is_regression = !cell.may_skip;
    if (kind == Kind::kFailure || kind == Kind::kVerdict || kind == Kind::kScore) {
      finding.is_regression = finding.is_regression || !results_.may_record(cell);
    }
    if (kind <= Kind::kVerdict) finding.detail = cell.detail;
  }

  // Until it is first written, the verdicts that folders name can stand in for it.
  void examine_baseline() {
    if (results_.baseline.empty() || results_.baseline_exists || results_.baseline_updated ||
        std::ranges::count(results_.cells, "", &CellResult::folder) == 0) {
      return;
    }
    findings_.push_back({Kind::kBaseline, results_.baseline,
                         "there is no such file to compare with; --update-baseline writes it",
                         std::string(trim(command_)), true});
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
      add(Kind::kSkipped, cell,
          cell.message + (cell.may_skip ? "" : "\nthe sweep file can allow that in 'may_skip'"));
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
    } else if (results_.is_new_failure(cell)) {
      add(Kind::kFailure, cell, "gets " + verdict_and_reason(cell));
    } else if (results_.baseline_exists) {
      add(Kind::kNew, cell, "is not in the baseline; gets " + verdict_and_reason(cell));
    }
  }

  void compare(const CellResult& cell, const CellRecord& before) {
    const CellRecord& now = cell.now;
    const bool comparable = results_.is_comparable(cell);
    if (before.score && now.score && score_changed(before, now, comparable)) {
      add(Kind::kScore, cell,
          fmt::format("scored {:.9g}, now {:.9g}{}", *before.score, *now.score,
                      cell.changes.empty() ? "" : ": " + cell.changes));
    }
    if (!comparable) return;
    const std::optional<Duration> usual = before.cpu_of(cell.slowest_group);
    const std::optional<Duration> cpu = now.cpu_of(cell.slowest_group);
    if (usual && cpu && *cpu > slowdown_threshold(*usual, results_.slowdown)) {
      const bool by_group = before.group_cpu.contains(cell.slowest_group);
      add(Kind::kSlowdown, cell,
          fmt::format("its slowest test{} took {}; now {} takes {} at best, {:.1f} times as long",
                      by_group ? " in " + group_title(cell.slowest_group) : "", to_string(*usual),
                      cell.slowest_test, to_string(*cpu),
                      to_seconds(*cpu) / to_seconds(std::max(*usual, Duration(1)))));
    }
    if (before.memory && now.memory &&
        *now.memory > growth_threshold(*before.memory, results_.slowdown)) {
      add(Kind::kMemory, cell,
          fmt::format("took {}, now {}", to_string(*before.memory), to_string(*now.memory)));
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

std::vector<CellNote> notes_of(const SweepResults& results) {
  std::map<std::string, CellNote> found;
  for (const Finding& finding : findings_of(results)) {
    CellNote& note = found[finding.subject];
    note.text += fmt::format("{}{}", note.text.empty() ? "" : ", ", title_of(finding.kind));
    note.is_regression = note.is_regression || finding.is_regression;
  }
  std::vector<CellNote> notes;
  for (const CellResult& cell : results.cells) {
    const bool is_broken = !results.suites.at(cell.suite).error.empty();
    CellNote& note = notes.emplace_back(found[is_broken ? cell.suite : cell.name]);
    if (note.is_regression || !failed(cell.now.verdict)) continue;
    note.text += fmt::format("{}{}", note.text.empty() ? "" : ", ",
                             cell.folder.empty() ? "in the baseline" : "expected");
  }
  return notes;
}

std::vector<std::string> caveats_of(const SweepResults& results) {
  std::vector<std::string> caveats;
  if (const std::vector<std::string>& ignored = results.ignored; !ignored.empty()) {
    caveats.push_back(fmt::format("Left out for saying IGNORE: {} ({}).",
                                  counted(ignored.size(), "driver"),
                                  printable_line(join(ignored, ", "))));
  }
  std::set<std::string> machines;
  std::size_t held_back = 0;
  for (const CellResult& cell : results.cells) {
    if (!results.is_comparable(cell)) machines.insert(cell.machine);
    if (cell.is_sound() && !results.may_record(cell)) ++held_back;
  }
  if (results.baseline_updated) {
    if (held_back == 0) return caveats;
    caveats.push_back(fmt::format(
        "{} did not enter the baseline. If that is how things should be, add --accept-failures.",
        counted(held_back, "new or changed failure")));
  } else if (results.baseline.empty()) {
    caveats.emplace_back("The sweep names no baseline, so only verdicts were checked.");
  } else if (!results.baseline_exists) {
    caveats.push_back(fmt::format(
        "There is no baseline {} yet, so only verdicts were checked. --update-baseline writes it.",
        results.baseline));
  } else if (!machines.empty()) {
    caveats.push_back(
        fmt::format("Times and memory on {} were not compared: the baseline's are from {}.",
                    join({machines.begin(), machines.end()}, " and "), results.baseline_machine));
  }
  return caveats;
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
  if (skipped > 0 && skipped == results.cells.size() && !results.is_shard)
    return ExitStatus::kFailure;
  return count_regressions(results) > 0 ? ExitStatus::kFinding : ExitStatus::kOk;
}

}  // namespace gauntlet::judge::sweeps
