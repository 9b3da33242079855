#include "gen/compose/compose.h"

#include <array>
#include <cctype>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "gen/compose/choose.h"
#include "gen/compose/clues.h"
#include "gen/compose/planned.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostSuiteTests = 300;
constexpr std::uint64_t kUsualRuns = 3000;
constexpr std::uint64_t kRunsOnVirtualMachine = 450;
constexpr std::uint64_t kMostSurveyRuns = 100'000;
constexpr Duration kAllowance = std::chrono::seconds(60);
constexpr std::size_t kLongestStem = 80;

std::optional<std::uint64_t> stated_runs(const Group& group) {
  const Node* runs = group.recipe.find("runs");
  if (runs == nullptr) return std::nullopt;
  if (runs->as_count() > kMostSurveyRuns) runs->fail("the default suite takes 0 to 10^5 runs");
  return runs->as_count();
}

std::uint64_t usual_runs(const solve::Reference& reference) {
  constexpr std::array<std::string_view, 4> kSlowToStart = {"java", "kotlin", "javascript", "pypy"};
  return std::ranges::count(kSlowToStart, reference.language()) > 0 ? kRunsOnVirtualMachine
                                                                    : kUsualRuns;
}

// Of a solution that is one file of text.
Clues clues_of(const Problem& problem) {
  constexpr std::size_t kMostRead = 1 << 18;
  const std::optional<Source>& source = problem.solution.source;
  if (!source || !fs::is_regular_file(source->path)) return {};
  const std::string text = read_file(source->path, kMostRead);
  return text.find('\0') == std::string::npos ? clues_in(text) : Clues();
}

std::string stem(std::size_t number, std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return c != '-' && (c > 'z' || std::isalnum(c) == 0); }, '_');
  return fmt::format("{:03}-{}", number, name).substr(0, kLongestStem);
}

// Empty if the reference was quick enough for all.
std::string slowness(const Survey& survey, const PlannedTests& planned) {
  constexpr std::array<const char*, kStages.size()> kInputs = {
      "the smallest inputs", "inputs with large numbers", "inputs of middling size"};
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < kInputs.size(); ++i) {
    const Survey::Part& part = survey.parts.at(i);
    const Survey::Part& light = survey[Stage::kLight];
    if (i > 0 && part.sight == light.sight && part.shortening == light.shortening) continue;
    const char* inputs = i == 0 ? "the candidates" : kInputs.at(i);
    if (part.sight == Survey::Sight::kTooSlow) parts.push_back(fmt::format("none of {}", inputs));
    if (part.sight == Survey::Sight::kShortened) {
      parts.push_back(fmt::format("1 in {} of {}", part.shortening, inputs));
    }
  }
  if (planned.too_slow) parts.emplace_back("none of the ideas for large tests");
  return join(parts, " and ");
}

std::vector<std::string> gaps_of(const Problem& problem, const Group& group, const Means& means,
                                 const Survey& survey, const PlannedTests& planned) {
  std::vector<std::string> gaps;
  if (means.runs == 0 && !stated_runs(group)) {
    gaps.push_back(fmt::format("its tests were chosen without looking at answers, as {}",
                               problem.checker.interactive()     ? "the problem is interactive"
                               : !problem.checker.needs_answer() ? "the checker uses none"
                                                                 : "there is no 'solution'"));
  }
  if (const std::string seen = slowness(survey, planned); !seen.empty()) {
    gaps.push_back(fmt::format(
        "the solution is slow, so it answered {}; the tests are weaker, and may differ on a faster "
        "machine. To settle that, write 'tests: {{{}: {{runs: N}}}}', with {} for all or 0 for "
        "none",
        seen, group.name, means.runs));
  }
  if (survey.failures > 0) {
    gaps.push_back(fmt::format("left out {} on which the solution failed, such as \"{}\": {}",
                               counted(survey.failures, "input"),
                               printable_line(survey.smallest_failure.input.text()),
                               printable_line(survey.smallest_failure.answer)));
  }
  if (survey.refused * 10 > survey.tried * 9) {
    gaps.push_back(fmt::format("the validators refused {} of the {} that it could choose from",
                               survey.refused, counted(survey.tried, "input")));
  }
  return gaps;
}

}  // namespace

bool has_default_suite(const Group& group) {
  return group.described && std::ranges::all_of(group.recipe.items, [](const Node& entry) {
           return entry.key == "require" || entry.key == "runs" || entry.key == "where" ||
                  entry.key == "input";
         });
}

bool looks_at_answers(const Problem& problem, const Group& group) {
  return problem.solution && problem.checker.needs_answer() && !problem.checker.interactive() &&
         stated_runs(group) != 0;
}

DefaultSuite compose_default_suite(const Problem& problem, const Group& group,
                                   const Description& description, std::uint64_t seed, Host& host,
                                   const std::vector<Input>& witnesses) {
  const bool looks = looks_at_answers(problem, group);
  const std::optional<std::uint64_t> stated = stated_runs(group);
  const Clues clues = looks ? clues_of(problem) : Clues();
  const InputSpace space(description, Node::map(), &clues);
  const Oracle oracle(problem,
                      looks ? Oracle::Asks::kValidatorsAndReference : Oracle::Asks::kValidators,
                      host, &group);
  const Means means{.space = space,
                    .oracle = oracle,
                    .workers = host.workers,
                    .seed = derive_seed(seed, group.name, 0),
                    .runs = looks ? stated.value_or(usual_runs(*oracle.reference())) : 0,
                    .allowance = stated ? std::nullopt : std::optional(kAllowance),
                    .solution_time = problem.solution_time,
                    .witnesses = witnesses};
  const Survey surveyed = survey(means);
  PlannedTests planned = plan_tests(means, surveyed);

  DefaultSuite suite{.gaps = gaps_of(problem, group, means, surveyed, planned)};
  const auto add = [&](std::vector<PlannedTest>& tests) {
    for (PlannedTest& test : tests) {
      std::string name = stem(suite.tests.size() + 1, test.name);
      if (auto* text = std::get_if<std::string>(&test.recipe)) {
        suite.tests.emplace_back(Find{std::move(name), std::move(*text)});
      } else {
        suite.tests.emplace_back(Plan{
            std::move(name), std::make_shared<const Steering>(std::get<Steering>(test.recipe))});
      }
    }
  };
  const std::size_t room =
      kMostSuiteTests - planned.small.size() - planned.middling.size() - planned.large.size();
  add(planned.small);
  for (const Choice& choice : choose(surveyed, room, means)) {
    suite.tests.emplace_back(Find{stem(suite.tests.size() + 1, choice.name), choice.input.text()});
  }
  add(planned.middling);
  add(planned.large);
  return suite;
}

}  // namespace gauntlet::gen
