#include "gen/search/aim.h"

#include <numeric>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/tree/value.h"

namespace gauntlet::gen {
namespace {

using Compared = std::function<Sides(const std::vector<Int>& values)>;

// Whether a few aims, each from the closest input so far, make the sides equal.
bool is_solved(const std::string& range, const std::vector<Int>& moduli, const Compared& compared) {
  const Description description(
      parse_yaml("[{line: {n: 3..1000}}, {line: {a: {array: n, of: " + range + "}}}]", "test"),
      Node::map());
  const InputSpace space(description);
  const auto measure = [&](const Input& input) {
    EXPECT_FALSE(description.validate(input.text()));
    return compared(input.tree().back().items);
  };
  Input best = space.read("12\n" + join({12, "500"}, " ") + "\n").value_or(Input());
  Rng rng(1);
  for (int i = 0; i < 100 && measure(best).gap() != 0; ++i) {
    const std::optional<Input> next = aim(space, best, measure(best), moduli, measure, rng);
    if (next && magnitude(measure(*next).gap()) < magnitude(measure(best).gap())) best = *next;
  }
  return measure(best).gap() == 0;
}

TEST(Aim, SolvesLinesAndCurves) {
  EXPECT_TRUE(is_solved("1..10^9", {}, [](auto a) { return Sides{a[2] - a[1], 7654321}; }));
  EXPECT_TRUE(is_solved("1..10^9", {}, [](auto a) { return Sides{-37 * a[2], -37 * 999983}; }));
  EXPECT_TRUE(is_solved("1..10^9", {}, [](auto a) { return Sides{a[0] * a[0], 12345 * 12345}; }));
}

TEST(Aim, SolvesAHashWithItsModulus) {
  const Compared hashed = [](const std::vector<Int>& a) {
    Int hash = 0;
    for (const Int value : a) hash = (hash * 131 + value) % 998244353;
    return Sides{hash * 7919 % 998244353, 123456789};
  };
  EXPECT_TRUE(is_solved("1..10^9", {131, 998244353}, hashed));
}

TEST(Aim, LengthensAnInputWhoseValuesAreTooSmall) {
  EXPECT_TRUE(is_solved("1..1000", {}, [](auto a) {
    return Sides{std::accumulate(a.begin(), a.end(), Int{0}), 42424};
  }));
}

}  // namespace
}  // namespace gauntlet::gen
