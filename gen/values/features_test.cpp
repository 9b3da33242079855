#include <re2/re2.h>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/description/description.h"
#include "gen/values/geometry/clouds.h"
#include "gen/values/geometry/figures.h"

namespace gauntlet::gen {
namespace {

Description description_of(const std::string& input) {
  return {parse_yaml(input, "test.yaml"), Node::map()};
}

// One at the largest size, which must be valid.
std::vector<std::string> largest_lines(const std::string& input,
                                       const std::string& with = "n: max") {
  const Description description = description_of(input);
  const std::string text =
      description.generate(description.plan(parse_yaml("with: {" + with + "}", "group"))[0], 1);
  EXPECT_EQ(description.validate(text).value_or(Violation{}).message, "") << input;
  return split_lines(text);
}

TEST(Quantifiers, AreMetRowByRowAtTheLargestSize) {
  EXPECT_EQ(
      largest_lines(
          R"y([line: {n: 1..60}, {repeat: n, line: {x: -1000..1000, y: -1000..1000, r: 1..1000}},
      require: "all(i, 1, n, all(j, 1, i-1, (x[i]-x[j])^2 + (y[i]-y[j])^2 > (r[i]+r[j])^2))"])y")
          .size(),
      61);
  for (const std::string rule :
       {"all(i, 2, n, a[i] > a[i-1])", "all(i, 1, n-1, a[i] > a[i+1] + 9)",
        "all(i, 1, n/2, a[i] <= a[2*i])", "all(i, 2, n-1, a[i]-a[i-1] <= a[i+1]-a[i])",
        "count(i, 1, n, a[i] == 7) == n/2", "any(i, 2, n-1, a[i] == a[1])"}) {
    EXPECT_EQ(largest_lines(fmt::format(
                  "[line: {{n: 3..100}}, a: {{array: n, of: 0..10^9}}, require: '{}']", rule))[0],
              "100");
  }
}

TEST(GivenElements, AreChosenToMeetTheirCondition) {
  EXPECT_THAT(
      largest_lines("[line: {n: 2..99}, a: {array: n, of: 0..10^18}, require: ['a[1] == 7', "
                    "'a[n] == a[1] + 5']]")[1],
      ::testing::AllOf(::testing::StartsWith("7 "), ::testing::EndsWith(" 12")));
  EXPECT_THAT(largest_lines("[line: {n: 2..9}, d: {matrix: [n, 3], of: 0..10^18}, require: "
                            "'d[2][3] == 5']")[2],
              ::testing::EndsWith(" 5"));
}

TEST(Cells, AreNamedByRowAndColumn) {
  for (const std::string diagonal : {"", ", diagonal: 0..9"}) {
    const Description description = description_of(fmt::format(
        "[d: {{matrix: [3, 3], of: 1..9{}}}, line: {{i: 0..4, j: 0..4, v: 'd[i][j]'}}]", diagonal));
    for (int i = 0; i < 5; ++i) {
      for (int j = 0; j < 5; ++j) {
        const int cell = i % 4 == 0 || j % 4 == 0 ? 0 : 3 * i + j - 3;
        EXPECT_FALSE(
            description.validate(fmt::format("1 2 3\n4 5 6\n7 8 9\n{} {} {}\n", i, j, cell)))
            << i << j << diagonal;
      }
    }
  }
}

TEST(Expressions, TakeANoBreakSpaceForASpace) {
  const Description description = description_of("[n: 1..9, require: n\u00a0>\u00a04]");
  EXPECT_FALSE(description.validate("5\n"));
  EXPECT_TRUE(description.validate("4\n"));
}

TEST(Counters, AreBroughtToTheirRequiredEnd) {
  EXPECT_EQ(largest_lines("[line: {n: 1..300}, {repeat: n, do: [line: {x: -10^9..10^9}, let: "
                          "{total: total + x}]}, require: total == 5]")
                .size(),
            301);
}

TEST(Patterns, AcceptWhatRe2Does) {
  Rng rng(1);
  for (const char* regex : {"a*b?", "(ab|a)(b|)+", "[^b]{2,3}|b{2,}", "^(a{2}|b{3})*$",
                            R"([[:alpha:]]\d?[]a])", "a{,2}", "(?:a|1b)+?1"}) {
    const Description description = description_of(fmt::format("[s: {{pattern: '{}'}}]", regex));
    const RE2 peer(regex);
    for (int i = 0; i < 150; ++i) {
      std::string text(rng.below(6), 'a');
      for (char& letter : text) letter = "aabb1]"[rng.below(6)];
      EXPECT_EQ(!description.validate(text + "\n"), RE2::FullMatch(text, peer))
          << regex << " on " << text;
    }
  }
}

bool lies_on(Spot spot, Spot a, Spot b) {
  return turn(a, b, spot) == 0 && std::min(a, b) <= spot && spot <= std::max(a, b);
}

bool is_simple_by_pairs(const Spots& corners) {
  const std::size_t count = corners.size();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) {
      const Spot a = corners[i];
      const Spot b = corners[(i + 1) % count];
      const Spot c = corners[j];
      const Spot d = corners[(j + 1) % count];
      if (j != i && j != (i + 1) % count && lies_on(c, a, b)) return false;
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return false;
    }
  }
  return true;
}

TEST(Polygons, AreSimpleJustWhenNoTwoSidesMeet) {
  Rng rng(1);
  const Frame frame = {{0, 4}, {0, 3}};
  for (int i = 0; i < 1500; ++i) {
    Spots corners = cloud_shapes()[0].make(3 + rng.below(7), frame, rng);
    if (i % 2 == 0) {
      corners = made_simple(corners, true, frame, rng).value();
      ASSERT_TRUE(is_simple_by_pairs(corners));
      corners[0] = cloud_shapes()[0].make(1, frame, rng)[0];
    }
    if (!find_equal(corners)) {
      ASSERT_EQ(!find_crossing(corners), is_simple_by_pairs(corners)) << i;
    }
  }
}

TEST(Figures, HaveAllTheirPointsInEveryShapeHoweverTightTheBounds) {
  for (const CloudShape& shape : cloud_shapes()) {
    for (const char* figure : {"polygon: n, of: 0..40, convex: true", "polygon: n, of: 0..6",
                               "points: n, of: 0..40, collinear: false"}) {
      const std::string with = fmt::format("n: max, p: {{shape: {}}}", shape.name);
      EXPECT_EQ(largest_lines(fmt::format("[line: {{n: 3..40}}, p: {{{}}}]", figure), with).size(),
                41)
          << with << figure;
    }
  }
}

TEST(Decimals, AreMinusZeroOnlyWhereThatIsAllowed) {
  EXPECT_TRUE(description_of("[x: {decimal: -1..1, places: 2}]").validate("-0.00\n"));
  EXPECT_FALSE(
      description_of("[x: {decimal: -1..1, places: 2, minus_zero: true}]").validate("-0.00\n"));
}

TEST(Tuples, MayStillUseTheNamesOfLaterKinds) {
  EXPECT_THAT(largest_lines("[line: {n: 1}, a: {array: n, of: {points: 2, pick: 3}}, b: {array: n, "
                            "of: {pattern: n+3}}, hidden: 5, as: 6]"),
              ::testing::ElementsAre("1", "2 3", "4", "5", "6"));
}

TEST(Readers, NameTheFaultOfAnInput) {
  const std::vector<std::array<std::string, 3>> cases = {
      {R"([{line: {h: 0..23, m: 0..59}, as: "{h:02}:{m:02}"}])", "9:05\n",
       "filled with zeros to 2 digits for h"},
      {R"([{line: {a: {array: 0..9, of: 1..9}}, as: "[{a:,}]"}])", "[1,2,]\n", "expected ']'"},
      {"[s: {pattern: '[A-Z]-[0-9]'}]", "AA1\n", "s[2] = 'A' does not fit the pattern"},
      {"[a: {array: 2, of: 1..9}, b: {pick: a}]", "1 2\n3\n", "'b is one of a' does not hold"},
      {"[a: {array: 3, of: 1..9}, require: 'all(i, 2, 3, a[i] > a[i-1])']", "1 3 2\n",
       "does not hold for i = 3"},
      {"[a: {array: 3, of: 1..9}, require: 'all(i, 1, 3, a[i] > a[i-1])']", "1 2 3\n",
       "does not exist for i = 1"},
      {"[p: {polygon: 4, of: 0..9}]", "0 0\n2 2\n2 0\n0 2\n",
       "the sides from corners 1 and 3 meet"},
      {"[p: {polygon: 4, of: 0..9, convex: true}]", "0 0\n9 0\n1 1\n0 9\n",
       "not convex at corner 3"},
      {"[p: {polygon: 5, of: 0..9, convex: true}]", "0 3\n7 0\n4 9\n1 0\n8 3\n", "not simple"},
      {"[p: {polygon: 3, of: 0..9}]", "0 0\n0 1\n1 0\n", "runs clockwise"},
      {"[p: {points: 3, of: 0..9, collinear: false}]", "0 0\n4 2\n2 1\n",
       "points 1, 2 and 3 on one line"},
  };
  for (const auto& [input, text, fault] : cases) {
    EXPECT_THAT(description_of(input).validate(text).value_or(Violation{}).message,
                ::testing::HasSubstr(fault));
  }
}

TEST(Features, HoldAGroupToTheElementsThatItNames) {
  const Description whole = description_of(
      "[line: {t: 1..2}, {repeat: t, do: [line: {n: 1..3}, a: {array: n, of: 1..9}]}]");
  for (const std::string rule : {"a[n] < 5", "all(i, 1, n, a[i] < 5)"}) {
    const Description group = whole.within(parse_yaml("require: " + rule, "group"));
    EXPECT_FALSE(group.validate("2\n1\n4\n2\n1 2\n")) << rule;
    EXPECT_TRUE(group.validate("2\n1\n7\n2\n1 2\n")) << rule;
  }
}

TEST(Features, HoldEveryCellAndWeightToARequire) {
  EXPECT_TRUE(description_of("[a: {matrix: [1, 2], of: 1..5}, require: a != 3]").validate("3 1\n"));
  EXPECT_TRUE(description_of("[e: {tree: 3, weight: 1..5}, require: weight != 3]")
                  .validate("1 2 3\n2 3 1\n"));
}

TEST(Features, RefuseABadDescriptionWithItsPosition) {
  const std::vector<std::array<std::string, 2>> cases = {
      {R"([{line: {a: 1..99, b: 1..9}, as: "{a}{b}"}])", "could not tell where a ends"},
      {R"([{line: {a: {array: 1..3, of: 1..9}, b: 1..9}, as: "{a:,},{b}"}])",
       "could not tell where a ends"},
      {R"([{line: {a: 1..9, b: 1..9}, as: "{b} {a}"}])", "each value once, in their order"},
      {R"([{line: {a: 1..9}, as: "{a"}])", "a brace has no partner"},
      {R"([{line: {a: 1..9}, as: [a]}])", "in quotes"},
      {"[s: {pattern: '(a'}]", "no regular expression"},
      {R"([s: {pattern: 'a\b'}])", "no printable character"},
      {"[s: {pattern: '[ab]*a[ab]{20}'}]", "too intricate"},
      {"[line: {n: 1..9, b: {pick: n}}]", "no earlier pool"},
      {"[hidden: {n: 1..9}]", "group's own 'input'"},
      {"[a: {array: 3, of: 1..9}, require: 'all(a > 0)']",
       "write all(NAME, FIRST, LAST, CONDITION)"},
      {"[line: {n: 1..10^5}, a: {array: n, of: 1..9}, require: 'all(i, 1, n, all(j, 1, i, a[i] != "
       "a[j] + 1))']",
       "past the limit"},
      {"[e: {tree: 3}, require: 'u[1] == 1']", "the ends of edges have no names"},
      {"[a: {array: 3, of: 1..9}, require: 'a[1][2] > 0']", "no matrix or grid"},
      {"[a: {matrix: [2, 2], of: 1..9}, require: 'a[1, 2] > 0']", "write a[i][j]"},
      {"[a: {array: 3, of: 1..9}, require: [all(i, 1, 3, i > 0)]]", "YAML needs quotes"},
      {"[p: {polygon: 3, of: 0..10^19}]", "10^18"},
      {"[p: {polygon: 100, of: 0..9, convex: true}]", "no input fits"},
  };
  for (const auto& [input, fault] : cases) {
    try {
      description_of(input);
      ADD_FAILURE() << input;
    } catch (const UserError& error) {
      EXPECT_THAT(error.what(), ::testing::AllOf(::testing::HasSubstr("test.yaml:1:"),
                                                 ::testing::HasSubstr(fault)))
          << input;
    }
  }
}

}  // namespace

}  // namespace gauntlet::gen
