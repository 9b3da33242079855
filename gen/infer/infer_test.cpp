#include "gen/infer/infer.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/description/description.h"
#include "gen/infer/testing.h"
#include "gen/random/rng.h"

namespace gauntlet::gen {
namespace {

using testing::HasSubstr;

// The description on one line, without comments.
std::string inferred(const std::string& samples) {
  std::vector<std::string> lines;
  for (const std::string& line :
       split_lines(std::string(Inferrer(texts_of(samples)).usual().yaml))) {
    lines.emplace_back(trim(line.substr(0, line.find("# TODO"))));
  }
  return join(lines, " ");
}

void expect_all(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [samples, part] : cases)
    EXPECT_THAT(inferred(samples), HasSubstr(part)) << samples;
}

TEST(Infer, FindsCountsAndArrays) {
  expect_all({
      {"1 2", "input: - line: x: 1..10^9 y: 1..10^9"},
      {"5/1 2 3 4 5", "n: 1..100 - line: a: {array: n, of: 1..10^9}"},
      {"3/-1 3 0", "{array: n, of: -10^9..10^9}"},
      {"5 2/3 1 4 1 5", "n: 1..100 k: 1..n"},
      {"3 2/1 5 9/2 4", "b: {array: m, of"},
      {"3/1 2 3/4 5 6", "b: {array: n, of"},
      {"3/1 2 3 4 5 6", "{array: 2*n, of"},
      {"2/3 1 4 1 5 9|1/1 2 3", "{array: 3*n, of"},
      {"2/7 1 4 9|3/5 1 2 3 8 8 9 40", "n: 1..10 - line: a: {array: 2^n, of"},
      {"2/7 1 4|3/5 1 2 3 8 8 9|4/1 1 1 1 1 1 1 1 1 1 1 1 1 1 1", "{array: 2^n-1, of"},
      {"3/1 3 2 3 3 2 2 1 1 1 2|1/1 1 1", "{array: 4*n-1, of"},
      {"4 1/1 1 0 0/1 2/1 3/1 4|7 1/1 0 1 1 0 0 0/1 2/1 3/2 4/2 5/3 6/3 7", "a: {array: n, of"},
      {"6 5/4 7 10 6 5|100 0", "n: 0..100 - line: a: {array: n, of"},
      {"3/2 1 2/0/3 1 2 3", "repeat: n line: m: 0..100 a: {array: m"},
      {"2/2 1 3 5 60/3 1 10 11 12 17 18", "a: {array: m, of: {x: 1..10^9, y: 1..10^9}}"},
      {"9 3/1 2 7 7/3 1 8/2 3 1 5 4", "i: 1..n q: 1..100 a: {array: q"},
      {"7/3 1 4 2 7 6 5", "{permutation: n}"},
      {"6/1 3 4 8 8 20", "sorted: true"},
      {"2 3/1 2 3/4 5 6", "{matrix: [n, m]"},
  });
}

TEST(Infer, FindsKindsOfValue) {
  expect_all({
      {"abacaba", R"({string: 1..100, of: "a-z"})"},
      {"3/aab/abb", R"(p: {string: n, of: "ab"})"},
      {"6/<><<>|3/>>", "s: {string: n-1,"},
      {"2/FLIP|3/ABCDEF", "s: {string: 2*n,"},
      {"2/.#/##/#./..|3/..#/#../.../###/#.#/.#.", "cells2: {grid: [n, n]"},
      {"1001000000001010|1111111111111111", R"(s: {string: 1..100, of: "01"})"},
      {"1000000001|100", "x: 1..10^12"},
      {"3 3/101/110/011", R"({grid: [n, m], of: "01"})"},
      {"2 3/100/600/4/90/1000|1 1/1/70000", "repeat: n line: x: 1..10^9"},
      {"3 4/S..#/.#../...E", R"(of: "#.", once: "ES")"},
      {"X.O/.X./O..", "repeat: 3 line: s: {string: 3,"},
      {"2/0.5 1.25/-3.00 2.10", "x: {decimal: -1000..1000, places: 1..2}"},
      {"123456789012345678901234567890", "{digits: 1..100}"},
      {"9223372036854775807", "1..2^63-1"},
      {"ABC349|ABC350|ABC316", R"({pattern: "ABC[3-3][0-9]{2}"})"},
      {"3x8|9x9", R"({pattern: "[0-9][a-z][0-9]"})"},
      {"6 1/112022|3 1/222|2 1/01", R"(s: {string: n, of: "012"})"},
  });
}

TEST(Infer, KeepsIndicesWithinWhatTheyCount) {
  expect_all({
      {"5 3/4 8 1 9 7/1 3/2 4/1 5", "repeat: m line: l: 1..n r: l..n"},
      {"3 1/4 8 1/1 3", "repeat: m line: l: 1..n r: l..n"},
      {"3 2/4 8 1/0 3/1 2", "l: 0..n-1 r: l+1..n"},
      {"5 3/4 8 1 9 7/1 2 10/2 1 5/2 2 4", "op: 1 i: 1..n x: 1..10^9"},
      {"5 3/4 8 1 9 7/0 2 10/1 0 5/2 3", "op: 0 i: 0..n-1"},
      {"5 3/4 8 1 9 7/5 0/2 1/1 3", "i: 1..n"},
      {"3/abc/5/1 2 x/2 0 a/1 1 y/2 0 a/1 2 z", "op: 1 i: 1..n"},
      {"3/abc/4/1 2 x/2 0 a/1 1 y/1 2 z", "op: 2 x: 0..10^9"},
      {"4/push 3/push 4/pop/top", R"(op: {word: "push"} x:)"},
  });
}

TEST(Infer, FindsTreesAndGraphs) {
  expect_all({
      {"4/1 2 5/3 1 7/3 4 1", "{tree: n, weight: 1..10^9}"},
      {"5 4/1 2/1 3/3 4/3 5/2 4/5 1/3 3/1 2", "{tree: n} - repeat: m line: u: 1..n v: 1..n"},
      {"6/1 1 2 2 3", "{tree: n, format: parents}"},
      {"4 4/1 2/2 3/3 1/1 4", "{graph: [n, m], connected: true}"},
      {"4 3/0 1 3/1 2 10/2 0 2", "{graph: [n, m], from: 0, weight: 1..10^9}"},
  });
}

TEST(Infer, FindsSubTests) {
  expect_all({
      {"1/3/1 2 3", "repeat: t do: - line: n: 1..100 - line: a:"},
      {"2/3/1 2/2 3/2/1 2", "repeat: t do: - line: n: 1..100 - edges: {tree: n}"},
      {"3/1/3/1 2/2 3/2/1 2", "repeat: t do: - line: n: 1..100 - edges: {tree: n}"},
      {"1 2/3 4/5 1/0 0", R"(until: "0 0")"},
      {"1 2/3 4|5 6/7 8/9 10", "until: eof"},
  });
}

TEST(Infer, FindsSubTestsWithQueries) {
  expect_all({
      {"2/5 2/3 3 1 2 3/2 3 3/1 5 5/4 1/2 2 2 2/3 4 14",
       "repeat: t do: - line: n: 1..100 m: 1..100 - line: a: {array: n, of: 1..10^9} - repeat: m"},
      {"4/0 1/1 2/2 3/0|3/0 1/1 2/2/7 8/9 9", "m: 0..100 - repeat: m"},
  });
}

TEST(Infer, FindsItemsOfTwoLines) {
  const std::string item = "do: - line: m: 1..100 - line: a: {array: m, of";
  expect_all({
      {"3 2/2/1 3/1/3|3 3/1/3/1/3/1/3", "repeat: n " + item},
      {"2 2/2/1 2/2/1 2|2 2/2/1 2/2/2 1", item},
      {"3/3/7 19 20/2/4 19/3/26 3 31/19|2/1/1/0//5",
       "- line: a: {array: m, of: 1..10^9} - line: x"},
      {"2 3/10 1/1/15 1/2/30 2/1 2|12 1/1000 1/2", "m: 1..100 - line: a: {array: m, of"},
      {"5 2/2/4 1/0|5 3/1/2/0//3/1 4 5", "do: - line: m: 0..100"},
      {"2/3/7 1 4/2/5 9|1/1/8", "repeat: t do:"},
      {"3 1/1 0", "{graph: [n, m]"},
      {"9 3/1 2/7 7/3 1/8/2 3/1 5 4", "do: - line: i: 1..n q: 1..100 - line: a: {array: q"},
  });
}

TEST(Infer, FindsTriangles) {
  expect_all({
      {"4/3/2 4/3 1 2/2 1 2 4", "repeat: n index: row line: a: {array: row, of"},
      {"4/1 5 4/7 8/6|3/1 2/3", "repeat: n-1 index: row line: a: {array: n-row, of"},
      {"3 9/1 5 4/7 8/6|1 2/3", "repeat: n index: row line: a: {array: n+1-row, of"},
  });
}

TEST(Infer, FindsEndMarks) {
  expect_all({
      {"5/1 2/2 3/2 4/-1 -1", R"(until: "-1 -1")"},
      {"Joe 16 34/Bill 18 65/Sam 17 85/# 0 0", R"(until: "# 0 0")"},
      {"The cat sat on the mat./A dog (a big one) did not./ ./.", R"(until: ".")"},
      {"7/1 2/3 4|7/5 6/7 8/9 10/11 12", "until: eof"},
  });
}

TEST(Infer, BoundsEachCoordinateByItsOwnSide) {
  expect_all({
      {"2 6 3/1 5/2 6/2 1", "i: 1..n j: 1..m"},
      {"3 4/..#./#.../..../2 4", "i: 1..n j: 1..m"},
      {"5 3 2/4 0/0 2", "i: 0..n-1 j: 0..m-1"},
  });
}

TEST(Infer, FindsListsAndText) {
  expect_all({
      {"3/4/[1,2,3,4]/1/[42]/0/[]", R"(a: {array: n, of: 1..10^9} as: "[{a:,}]")"},
      {"[2, 7, 11]/9", R"(a: {array: 1..100, of: 1..10^9} as: "[{a:, }]")"},
      {"2/(1,2)/(3,4)", R"x(as: "({x},{y})")x"},
      {"3/[]/([])/()", "{string:"},
      {"2/09:15/23:40", R"({pattern: "[0-2][0-9]{1}[\\:][1-4][0-9]{1}"})"},
      {"2/to be or not to be/that is it", R"({pattern: "[a-z]+( [a-z]+)*", length: 1..100})"},
  });
}

TEST(Infer, CopesWithASampleThatHasNoneOfSomeRows) {
  EXPECT_THAT(inferred("3 5/3 5 2/8 1 3/1 2 2 3/1 3 1 3/1 1 1 1/2 2 2 2/3 3 1 1|1 1/9/100/1 1 1 1"),
              HasSubstr("b: {array: n, of: 1..10^9} - repeat: m"));
  EXPECT_THAT(inferred("2/1 7/2 4 5|0"), HasSubstr("n: 0..100 - repeat: n"));
}

TEST(Infer, TakesCorrections) {
  const auto corrected = [](const std::string& with) {
    return Inferrer(texts_of("3/4 8 15/abc"), parse_yaml(with, "--with"));
  };
  const Inferrer wider = corrected("{n: 1..5000, a: {of: -5..5, sorted: true}}");
  EXPECT_THAT(wider.usual().yaml, HasSubstr("n: 1..5000"));
  EXPECT_THAT(wider.usual().yaml, HasSubstr("of: -5..5, sorted: true"));
  EXPECT_EQ(corrected(wider.usual_corrections()).usual().yaml, wider.usual().yaml);
  for (const char* bad : {"{m: 1..5}", "{n: {length: 3}}", "{n: 1..}", "{n: 1..zz}",
                          "{chance: a is red}", "{s: 1..5}"}) {
    EXPECT_THROW(corrected(bad), UserError) << bad;
  }
}

TEST(Infer, SetsAsideAnOddSampleAmongMany) {
  std::vector<std::string> texts{"3\n1 2\n"};
  for (int i = 0; i < 20; ++i)
    texts.push_back(i % 2 == 0 ? "2\n5 7\n" : "4\n9 5 7 " + std::to_string(i) + "\n");
  const Inferrer inferrer(texts, Node::map(), Inferrer::Misfits::kSetAside);
  EXPECT_EQ(inferrer.set_aside(), 1U);
  EXPECT_THAT(inferrer.usual().yaml, HasSubstr("{array: n,"));
  EXPECT_TRUE(Inferrer(texts).is_vague());
}

TEST(Infer, TidiesWhatEditorsLeave) {
  EXPECT_EQ(tidy_sample("\xEF\xBB\xBF"
                        "2 \r\n\r\n 1\t 2\r\n\r\n"),
            "2\n\n1 2\n");
  EXPECT_EQ(tidy_sample("1\r2"), "1\n2\n");
}

std::string random_sample(Rng& rng) {
  const std::vector<std::string> odd = {"-1",
                                        "0",
                                        "007",
                                        "-0",
                                        "1.50",
                                        "-0.0",
                                        "ab",
                                        "a-b",
                                        "\"",
                                        "\\",
                                        "#.",
                                        "null",
                                        "101",
                                        "{x}:",
                                        "+5",
                                        "-",
                                        "1e9",
                                        "[1,2]",
                                        "[]",
                                        "3,4",
                                        "12:30",
                                        "99999999999999999999",
                                        "-9223372036854775808"};
  const std::uint64_t oddity = rng.one_in(2) ? 40 : 3;
  std::string text = std::to_string(rng.below(4));
  for (std::uint64_t line = rng.below(7); line-- > 0; text += "\n") {
    for (std::uint64_t token = rng.below(4); token-- > 0;) {
      text += " " + (rng.one_in(oddity) ? rng.pick(odd) : std::to_string(rng.below(5)));
    }
  }
  return tidy_sample(text);
}

TEST(Infer, AcceptsAnySamplesAndGeneratesMore) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Rng rng(seed);
    std::vector<std::string> texts = {random_sample(rng)};
    while (rng.one_in(2)) texts.push_back(random_sample(rng));
    const Inferrer inferrer(texts);
    SCOPED_TRACE(join(texts, "--\n") + inferrer.usual().yaml);
    const Node usual = parse_yaml(inferrer.usual().yaml, "inferred").get("input");
    for (const Node& input : {usual, inferrer.description(claims_of(inferrer))}) {
      SCOPED_TRACE(input.to_string());
      const Description description(input, Node::map());
      for (const std::string& text : inferrer.some_samples(texts.size()))
        ASSERT_FALSE(description.validate(text));
      const Plan plan = description.plan(parse_yaml("count: 1", "recipe")).front();
      ASSERT_FALSE(description.validate(description.generate(plan, seed)));
    }
  }
}

}  // namespace
}  // namespace gauntlet::gen
