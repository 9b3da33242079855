#include "gen/shrink/shrink.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "core/config/yaml.h"

namespace gauntlet::gen {
namespace {

Node yaml(const std::string& text) { return parse_yaml(text, "test.yaml"); }

Description described(const std::string& input) { return {yaml(input), Node::map()}; }

std::vector<long long> numbers(const std::string& text) {
  std::vector<long long> found;
  for (const std::string& word : split_words(text)) found.push_back(std::atoll(word.c_str()));
  return found;
}

struct Shrunk {
  std::string text;
  int runs = 0;
};

// Shrinks a generated input on which `fails` holds.
Shrunk shrunk(const std::string& input, const std::string& with, std::size_t batch_size,
              const std::function<bool(const std::vector<long long>&)>& fails) {
  const Description description = described(input);
  const InputSpace space(description);
  const Plan plan = description.plan(yaml("{with: " + with + "}"))[0];
  std::string start;
  for (std::uint64_t seed = 1; start.empty() || !fails(numbers(start)); ++seed) {
    start = description.generate(plan, seed);
  }
  Shrunk result;
  result.text =
      shrink(space, space.read(start).value(), batch_size, [&](const std::vector<Input>& batch) {
        for (std::size_t i = 0; i < batch.size(); ++i) {
          ++result.runs;
          if (fails(numbers(batch[i].text()))) return Trial{i};
        }
        return Trial{};
      }).text();
  return result;
}

TEST(Shrinking, CutsAnOverflowToAFewElementsInFewRuns) {
  const auto overflows = [](const std::vector<long long>& values) {
    long long sum = 0;
    for (std::size_t i = 1; i < values.size(); ++i) sum += values[i];
    return sum > INT32_MAX;
  };
  const std::string input = "[{n: 1..2*10^5}, {a: {array: n, of: 1..10^9}}]";
  const Shrunk result = shrunk(input, "{n: 50000}", 1, overflows);
  const std::vector<long long> values = numbers(result.text);
  ASSERT_EQ(values.size(), 4);
  EXPECT_EQ(values[1] + values[2] + values[3], 1LL << 31);
  EXPECT_LT(result.runs, 300);
  EXPECT_EQ(shrunk(input, "{n: 50000}", 7, overflows).text, result.text);
}

TEST(Shrinking, DoesNotCreepDownAFaultThatHasAPeriod) {
  for (const long long period : {2, 3, 5}) {
    constexpr long long kLeast = 1LL << 31;
    const auto fails = [&](const std::vector<long long>& values) {
      return values[0] >= kLeast && (values[0] - kLeast) % period == 0;
    };
    const Shrunk result =
        shrunk("[{x: 1..10^12}]", "{x: " + std::to_string(kLeast + 36000) + "}", 1, fails);
    EXPECT_LT(numbers(result.text)[0], kLeast + 10) << period;
    EXPECT_LT(result.runs, 1000) << period;
  }
}

TEST(Shrinking, ContractsATreeToThePathThatIsTooDeep) {
  const auto is_deep = [](const std::vector<long long>& values) {
    std::vector<int> depth(values[0] + 1);
    depth[1] = 1;
    for (int round = 1; round < 6; ++round) {
      for (std::size_t i = 1; i < values.size(); ++i) {
        const long long other = values[i % 2 == 1 ? i + 1 : i - 1];
        if (depth[values[i]] == round && depth[other] == 0) depth[other] = round + 1;
      }
    }
    return std::ranges::count(depth, 6) > 0;
  };
  EXPECT_EQ(numbers(shrunk("[{n: 1..10^5}, {e: {tree: n}}]", "{n: 2000}", 2, is_deep).text)[0], 6);
}

TEST(Shrinking, IsolatesASubTestAndRenumbersItsIndices) {
  const std::string input =
      "[{t: 1..100}, {repeat: t, do: [{line: {n: 1..50, q: 1..50}}, {a: {array: n, of: 0..99}},"
      " {repeat: q, line: {i: 1..n}}]}]";
  const auto asks_for_77 = [](const std::vector<long long>& values) {
    for (std::size_t at = 1; at < values.size(); at += 2 + values[at] + values[at + 1]) {
      for (long long query = 0; query < values[at + 1]; ++query) {
        if (values[at + 1 + values[at + 2 + values[at] + query]] == 77) return true;
      }
    }
    return false;
  };
  EXPECT_EQ(shrunk(input, "{t: max}", 1, asks_for_77).text, "1\n1 1\n77\n1\n");
}

TEST(Mutation, StaysWithinTheWithAndReachesEverySize) {
  const Description description = described("[{n: 1..1000}, {repeat: n, line: {x: 0..99}}]");
  const InputSpace space(description, yaml("{with: {n: 2..9, x: 10..20}}"));
  Rng rng(1);
  Input input = space.sample({5}, rng);
  std::set<long long> seen;
  for (int step = 0; step < 2000; ++step) {
    input = space.mutate(input, rng);
    for (const long long value : numbers(input.text())) seen.insert(value);
  }
  EXPECT_EQ(seen.size(), 19);
  EXPECT_EQ(*seen.begin(), 2);
  EXPECT_EQ(*seen.rbegin(), 20);
  EXPECT_EQ(space.tile(space.read("2\n11\n12\n").value(), {5}).text(), "5\n11\n12\n11\n12\n11\n");
}

}  // namespace
}  // namespace gauntlet::gen
