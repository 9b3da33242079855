#include "judge/verify/checker.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/check/examiner.h"
#include "core/host/host.h"

namespace gauntlet::judge {
namespace {

using Level = Finding::Level;

constexpr std::size_t kMostTests = 12;
constexpr std::uintmax_t kMostAnswerSize = 16 << 20;

struct Damage {
  const char* name;
  std::string (*apply)(const std::string& answer);
  // If it is accepted on every test. Some damage can leave an answer right, where several are.
  Level if_accepted;
};

std::string with_every_token_changed(const std::string& answer) {
  std::string changed;
  for (const std::string& line : split_lines(answer)) {
    std::vector<std::string> tokens = split_words(line);
    for (std::string& token : tokens) token.insert(token.starts_with('-') ? 1 : 0, "97");
    changed += join(tokens, " ") + "\n";
  }
  return changed;
}

constexpr std::array<Damage, 5> kDamages = {{
    {"empty output", [](const std::string&) { return std::string(); }, Level::kFailure},
    {"garbage", [](const std::string&) { return std::string("x?~ \x01\xff #%\n"); },
     Level::kFailure},
    {"the answer with every token changed", with_every_token_changed, Level::kWarning},
    {"the answer without its last token",
     [](const std::string& answer) {
       const std::string_view text = trim(answer);
       return std::string(text.substr(0, text.find_last_of(" \t\n") + 1)) + "\n";
     },
     Level::kWarning},
    {"the answer with extra output",
     [](const std::string& answer) { return answer + "\n7 extra\n"; }, Level::kWarning},
}};

// An even sample of the tests whose answer is neither blank nor huge.
std::vector<const Test*> sample_tests(const Suite& suite) {
  std::vector<const Test*> fitting;
  for (const Test& test : suite.tests) {
    if (test.answer.empty() || fs::file_size(test.answer) > kMostAnswerSize) continue;
    if (!trim(read_file(test.answer, 4096)).empty()) fitting.push_back(&test);
  }
  const std::size_t count = std::min(fitting.size(), kMostTests);
  std::vector<const Test*> sample(count);
  for (std::size_t i = 0; i < count; ++i) sample[i] = fitting[i * fitting.size() / count];
  return sample;
}

}  // namespace

Finding verify_checker(const Problem& problem, const Suite& suite, Host& host) {
  if (problem.checker.interactive())
    return {Level::kSkipped, "checker", "the problem is interactive"};
  const std::vector<const Test*> tests = sample_tests(suite);
  if (tests.empty()) return {Level::kSkipped, "checker", "there are no answers to damage"};

  // For each test: each damage, then the answer itself.
  std::vector<std::array<Outcome, kDamages.size() + 1>> outcomes(tests.size());
  const Examiner examiner(problem, host);
  host.workers.for_each(tests.size(), [&](std::size_t i, Worker& worker) {
    const std::string answer = read_file(tests[i]->answer);
    MemoryFile output;
    for (std::size_t kind = 0; kind < kDamages.size(); ++kind) {
      output.assign(kDamages[kind].apply(answer));
      outcomes[i][kind] = examiner.check(worker, *tests[i], output.path());
    }
    outcomes[i].back() = examiner.check(worker, *tests[i], tests[i]->answer);
  });

  Finding finding{.subject = "checker"};
  const auto report = [&](Level level, std::string detail) {
    finding.level = std::max(finding.level, level);
    finding.details.push_back(std::move(detail));
  };
  const auto first_with = [&](std::size_t kind, auto wanted) {
    std::size_t i = 0;
    while (i < tests.size() && !wanted(outcomes[i][kind].verdict)) ++i;
    return i;
  };
  for (std::size_t kind = 0; kind < kDamages.size(); ++kind) {
    const std::size_t failed = first_with(kind, [](Verdict v) { return v == Verdict::kJE; });
    if (failed < tests.size()) {
      report(Level::kFailure, fmt::format("it fails on {} for {}: {}", kDamages[kind].name,
                                          tests[failed]->name, outcomes[failed][kind].message));
    } else if (first_with(kind, [](Verdict v) { return v != Verdict::kAC; }) == tests.size()) {
      report(kDamages[kind].if_accepted, fmt::format("it accepts {}", kDamages[kind].name));
    }
  }
  // A checker program may keep other data than a right output in the answer files.
  const std::size_t refused =
      first_with(kDamages.size(), [](Verdict v) { return v != Verdict::kAC; });
  if (refused < tests.size()) {
    report(problem.checker.programs.empty() || problem.checks_supplied ? Level::kFailure
                                                                       : Level::kWarning,
           fmt::format("it does not accept the answer of {}: {}", tests[refused]->name,
                       outcomes[refused].back().message));
  }
  finding.summary =
      fmt::format("{} {} on {}", problem.checker.name,
                  finding.details.empty() ? "rejects empty and damaged output" : "was tried",
                  counted(tests.size(), "test"));
  return finding;
}

}  // namespace gauntlet::judge
