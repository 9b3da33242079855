#include "core/config/yaml.h"

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

using testing::HasSubstr;

std::string refusal(const std::string& text) {
  try {
    parse_yaml(text, "p.yaml");
  } catch (const UserError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Yaml, ScalarsStayText) {
  const Node list = parse_yaml("[010, NO, 1e18, 9007199254740993, null]", "p.yaml");
  EXPECT_THAT(list.as_texts(),
              testing::ElementsAre("010", "NO", "1e18", "9007199254740993", "null"));
}

TEST(Yaml, RefusesDuplicateKeys) {
  EXPECT_EQ(refusal("a: 1\nb: 2\na: 3\n"), "p.yaml:3:1: duplicate key 'a', first given on line 1");
}

TEST(Yaml, ShowsTheQuotedFormThatWasMeant) {
  EXPECT_THAT(refusal("x: {k: 1..min(n, 5), m: 2}"), HasSubstr("write k: \"1..min(n, 5)\""));
  EXPECT_THAT(refusal("x: {n: 1..200,000}"), HasSubstr("write n: \"1..200000\""));
  EXPECT_THAT(refusal("x: {k: 1..a[i]}"), HasSubstr("needs quotes: \"1..a[i]\""));
  EXPECT_THAT(refusal("x: {n:1..5}"), HasSubstr("needs a space after its colon"));
  EXPECT_EQ(refusal("a:\nb: 1"), "p.yaml:1:1: 'a' has no value");
}

TEST(Yaml, ExpandsAliasesAndMerges) {
  EXPECT_EQ(parse_yaml("a: &x {p: 1, q: 2}\nb: {<<: *x, p: 3}", "p.yaml").get("b").to_string(),
            "{p: 3, q: 2}");
}

TEST(Yaml, RefusesWhatIsPastItsLimits) {
  std::string doubling = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    const std::string previous = "*a" + std::to_string(i - 1);
    doubling += "a" + std::to_string(i) + ": &a" + std::to_string(i) + " [" + previous + ", " +
                previous + "]\n";
  }
  EXPECT_THAT(refusal(doubling), HasSubstr("past the limit"));
  EXPECT_THAT(refusal(std::string(100, '[') + std::string(100, ']')), HasSubstr("64 levels"));
  EXPECT_THAT(refusal("a: &x [*x]"), HasSubstr("cannot contain itself"));
}

}  // namespace
}  // namespace gauntlet
