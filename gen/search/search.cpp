#include "gen/search/search.h"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "core/host/host.h"
#include "gen/search/climb.h"
#include "gen/search/costliest.h"
#include "gen/search/explore.h"
#include "gen/search/features.h"

namespace gauntlet::gen {
namespace {

constexpr std::uint64_t kDefaultRuns = 2000;
constexpr std::uint64_t kDefaultTimedRuns = 200;
constexpr std::uint64_t kMostRuns = 1'000'000'000;
constexpr std::size_t kDefaultDiscoveries = 300;
constexpr std::size_t kLongestName = 100;

SearchEffort read_effort(const Group& group, std::uint64_t seed, std::uint64_t runs,
                         std::size_t count) {
  const Node* probes = group.recipe.find("explore");
  if (probes != nullptr && group.recipe.find("maximize") != nullptr) {
    probes->fail_at_key("a group has either 'maximize' or 'explore'; make two groups");
  }
  if (const Node* automatic = group.recipe.find("auto")) {
    automatic->fail_at_key("a searching group cannot have 'auto'; make two groups");
  }
  SearchEffort effort{"searching " + group.name, derive_seed(seed, group.name, 0), runs, count};
  if (const Node* node = group.recipe.find("count")) effort.count = node->as_count();
  if (const Node* node = group.recipe.find("runs")) {
    effort.runs = node->as_count();
    if (effort.runs == 0 || effort.runs > kMostRuns) node->fail("expected 1 to 10^9 runs");
  }
  return effort;
}

std::vector<Find> maximize_probe(const Problem& problem, const Group& group, const Node& name,
                                 const InputSpace& space, const SearchEffort& effort, Host& host) {
  const std::string near = "near_" + name.as_text();
  Prober prober(problem, group, {name}, Prober::Answers::kNumbers, host);
  Objective objective;
  objective.check = [&] { prober.check_names(); };
  objective.score = [&](Worker& worker, const Input& input) -> std::optional<Score> {
    const Case solved = prober.solve(worker, input);
    if (!solved.ready()) return std::nullopt;
    return Score{value_of(solved.probes, name.text).value_or(INT64_MIN),
                 value_of(solved.probes, near).value_or(0)};
  };
  std::vector<Find> finds;
  for (const Input& input : climb(space, objective, effort, host.workers)) {
    finds.push_back({fmt::format("{:02}", finds.size() + 1), input.text()});
  }
  return finds;
}

// "07-rounds2-rows1", "02-impossible".
std::string name_of(std::size_t number, const std::vector<Node>& probes,
                    const Combination& values) {
  std::string name = fmt::format("{:02}", number);
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const auto& [value, word] = values[i];
    if (value) name += fmt::format("-{}{}", probes[i].text, *value);
    if (!word.empty()) name += "-" + word;
  }
  std::ranges::replace_if(
      name, [](unsigned char c) { return !std::isalnum(c) && c != '-'; }, '_');
  return name.substr(0, kLongestName);
}

std::vector<Find> explore_probes(const Problem& problem, const Group& group, const Node& list,
                                 const InputSpace& space, const SearchEffort& effort, Host& host) {
  if (list.as_texts().empty()) list.fail("expected the names of probes, such as [rounds, points]");
  Prober prober(problem, group, list.as_list(), Prober::Answers::kNumbersOrWords, host);
  std::vector<Find> finds;
  for (const Discovery& found : explore(space, prober, effort, host.workers)) {
    finds.push_back(
        {name_of(finds.size() + 1, prober.wanted(), found.combination), found.input.text()});
  }
  return finds;
}

[[noreturn]] void refuse_fruitless(const Group& group) {
  throw UserError(group.at, fmt::format("the validators refused every input that group '{}' tried",
                                        group.name));
}

}  // namespace

std::vector<Find> search_group(const Problem& problem, const Group& group,
                               const Description& description, std::uint64_t seed, Host& host) {
  const Node* maximize = group.recipe.find("maximize");
  const SearchEffort effort =
      read_effort(group, seed, kDefaultRuns, maximize != nullptr ? 1 : kDefaultDiscoveries);
  if (effort.count == 0) return {};
  const InputSpace space(description, group.recipe);
  std::vector<Find> finds =
      maximize != nullptr
          ? maximize_probe(problem, group, *maximize, space, effort, host)
          : explore_probes(problem, group, group.recipe.get("explore"), space, effort, host);
  if (finds.empty()) refuse_fruitless(group);
  return finds;
}

std::vector<TestSource> keep_costliest(const Problem& problem, const Group& group,
                                       const Description& description, std::uint64_t seed,
                                       Host& host) {
  const SearchEffort effort = read_effort(group, seed, kDefaultTimedRuns, 1);
  if (effort.count == 0) return {};
  std::vector<TestSource> kept =
      find_costliest(problem, group, InputSpace(description, group.recipe), effort, host);
  if (kept.empty()) refuse_fruitless(group);
  return kept;
}

}  // namespace gauntlet::gen
