#include "gen/infer/infer.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/config/yaml.h"
#include "gen/description/description.h"
#include "gen/random/rng.h"

namespace gauntlet::gen {
namespace {

using testing::HasSubstr;

// Samples are written on one line, with / between lines and | between samples.
std::vector<std::string> texts_of(const std::string& samples) {
  std::vector<std::string> texts;
  for (const std::string& sample : split(samples, '|')) {
    texts.push_back(replace_all(sample, "/", "\n") + "\n");
  }
  return texts;
}

// The description on one line, without comments.
std::string inferred(const std::string& samples) {
  std::vector<std::string> lines;
  for (const std::string& line : split_lines(infer_from_texts(texts_of(samples)).yaml)) {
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
      {"3/2 1 2/0/3 1 2 3", "repeat: n line: m: 0..100 a: {array: m"},
      {"7/3 1 4 2 7 6 5", "{permutation: n}"},
      {"6/1 3 4 8 8 20", "sorted: true"},
      {"2 3/1 2 3/4 5 6", "{matrix: [n, m]"},
  });
}

TEST(Infer, FindsKindsOfValue) {
  expect_all({
      {"abacaba", R"({string: 1..100, of: "a-z"})"},
      {"3/aab/abb", R"(p: {string: n, of: "ab"})"},
      {"3 3/101/110/011", R"({grid: [n, m], of: "01"})"},
      {"3 4/S..#/.#../...E", R"(of: "#.", once: "ES")"},
      {"X.O/.X./O..", "repeat: 3 line: s: {string: 3,"},
      {"2/0.5 1.25/-3.00 2.10", "x: {decimal: -1000..1000, places: 1..2}"},
      {"123456789012345678901234567890", "{digits: 1..100}"},
      {"9223372036854775807", "1..2^63-1"},
  });
}

TEST(Infer, KeepsIndicesWithinWhatTheyCount) {
  expect_all({
      {"5 3/4 8 1 9 7/1 3/2 4/1 5", "repeat: m line: l: 1..n r: l..n"},
      {"3 1/4 8 1/1 3", "repeat: m line: l: 1..n r: l..n"},
      {"3 2/4 8 1/0 3/1 2", "l: 0..n-1 r: l+1..n"},
      {"5 3/4 8 1 9 7/1 2 10/2 1 5/2 2 4", "op: 1 i: 1..n x: 1..10^9"},
      {"5 3/4 8 1 9 7/0 2 10/1 0 5/2 3", "op: 0 i: 0..n-1"},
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
                                        "99999999999999999999",
                                        "-9223372036854775808"};
  const std::uint64_t oddity = rng.one_in(2) ? 40 : 3;
  std::string text = std::to_string(1 + rng.below(3));
  for (std::uint64_t line = rng.below(7); line-- > 0; text += "\n") {
    for (std::uint64_t token = rng.below(4); token-- > 0;) {
      text += " " + (rng.one_in(oddity) ? rng.pick(odd) : std::to_string(rng.below(5)));
    }
  }
  return tidy_sample(text);
}

TEST(Infer, AcceptsAnySamplesAndGeneratesMore) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Rng rng(seed);
    std::vector<std::string> texts = {random_sample(rng)};
    if (rng.one_in(4)) texts.push_back(random_sample(rng));
    const std::string yaml = infer_from_texts(texts).yaml;
    SCOPED_TRACE(join(texts, "--\n") + yaml);
    const Description description(parse_yaml(yaml, "inferred").get("input"), Node::map());
    for (const std::string& text : texts) ASSERT_FALSE(description.validate(text));
    const Plan plan = description.plan(parse_yaml("count: 1", "recipe")).front();
    ASSERT_FALSE(description.validate(description.generate(plan, seed)));
  }
}

}  // namespace
}  // namespace gauntlet::gen
