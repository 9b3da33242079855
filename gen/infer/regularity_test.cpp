#include <gmock/gmock.h>

#include "core/config/yaml.h"
#include "gen/description/description.h"
#include "gen/infer/testing.h"

namespace gauntlet::gen {
namespace {

TEST(Infer, ListsWhatTheSamplesHaveInCommon) {
  const Inferrer inferrer(texts_of("4 9/2 3 5 8|6 20/2 4 7 9 11 12"));
  const Claims claims = claims_of(inferrer);
  EXPECT_THAT(claims,
              testing::IsSupersetOf({"n is at least 4", "a is at most 12", "a is sorted",
                                     "the values of a are distinct", "a <= x", "n % 2 == 0"}));
  const auto accepts = [&](const Claims& kept, const std::string& input) {
    return !Description(inferrer.description(kept), Node::map()).validate(texts_of(input)[0]);
  };
  EXPECT_TRUE(accepts(claims, "4 10/2 3 4 9"));
  EXPECT_FALSE(accepts(claims, "4 10/3 2 4 9"));
  EXPECT_TRUE(accepts({}, "1 1/1000000000"));
}

TEST(Infer, ChecksWhatItCannotDescribe) {
  const Inferrer inferrer(texts_of("5/#.##.|7/.##..##"));
  EXPECT_THAT(inferrer.unstated_lacks("5\n#..##\n", claims_of(inferrer)), testing::IsEmpty());
  EXPECT_EQ(inferrer.unstated_lacks("5\n#.###\n", claims_of(inferrer)).size(), 1U);
}

struct Promise {
  std::string samples;
  std::string claim;
  std::string without;  // an input
};

void expect_kept(const std::vector<Promise>& promises, Regularity::Weight weight) {
  for (const auto& [samples, claim, without] : promises) {
    const Inferrer inferrer(texts_of(samples));
    const std::vector<Regularity> lacks = inferrer.unstated_lacks(texts_of(without)[0], {claim});
    ASSERT_EQ(lacks.size(), 1U) << claim << testing::PrintToString(claims_of(inferrer));
    EXPECT_EQ(lacks[0].weight, weight) << claim;
    const Node waived = parse_yaml(inferrer.corrections_against(lacks), "--with");
    EXPECT_FALSE(claims_of(Inferrer(texts_of(samples), waived)).contains(claim));
  }
}

TEST(Infer, TakesACoincidenceForARule) {
  const std::vector<Promise> promises = {
      {"3/1 0 -2|5/0 -8 1 1 5|7/2 -4 5 -3 0 -1 2", "a holds 0 just once", "3/0 0 1"},
      {"2/941 977|3/11 13 947", "a is prime", "2/15 941"},
      {"BBVVBVVVBB|BVBVBVBV|BBVB", "s has an even length", "BVBVB"},
      {"2/16:03/23:59|1/02:12", "s has its number 1 within 1..23", "1/27:10"},
      {"7 3/2 3/4 5/6 7|8 3/1 3/2 5/4 7",
       "no value stands twice among the first end of edges and the second end of edges",
       "7 2/1 2/2 3"},
      {"3 90/30 50/0 8/70 89|4 90/0 8/20 24/27 29/9 9", "the ranges from y to z do not overlap",
       "2 90/1 5/0 5"},
      {"6/add 3/add 5/drop 3/add 7/drop 7/drop 5",
       R"(each "drop" undoes an earlier "add" of the same values)", "2/add 3/drop 5"},
      {"3/ann robert evelyn/2/evelyn/ann", "each s is one of a", "3/ann robert eve/2/eve/benny"},
      {"4/9 5 7 2/7 2 9 5", "b is a in another order", "4/9 5 7 2/7 2 9 9"},
      {"2 4 3/#..#/.###/1 2/1 3/2 1|3 3 2/###/#.#/##./2 2/3 3", R"(cells holds "." at i, j)",
       "2 2 1/#./../1 1"},
      {"yesterday12,go|money,7times", "s has a digit", "nothing"},
      {"100 40 40|60 40 80|30 60 90", "x + y + z == 180", "60 60 61"},
      {"5/5 5 4 1 0|6/5 4 4 5 0 1|7/0 1 7 1 4 5 6",
       "a never leads round in a circle, counted from 1", "3/2 1 0"},
      {"2/3 0 1 0/5 0 1 2 0 3|2/4 0 0 2 1/5 0 1 1 3 4",
       "a never leads round in a circle on its row, counted from 1", "1/2 1 0"},
      {"6/put 3 1/put 5 8/cut 3/put 7 2/cut 7/cut 5",
       R"(each "cut" undoes an earlier "put" of the same first value)", "2/put 3 5/cut 5"},
      {"100 125|150 175|75 50", "x is a multiple of 25", "101 125"},
      {"4/9 5 7 2/9|3/6 1 8/8|5/2 7 1 3 4/7", "a <= x", "2/5 9/8"},
      {"3/-xx/o-x/oo-|4/-oxo/x-xx/oo-x/xoo-", "cells has a symbol of its own on the diagonal",
       "2/xo/-x"},
      {"3/-xx/o-x/oo-|4/-oxo/x-xx/oo-x/xoo-",
       "cells has cells that follow from those across the diagonal", "3/-ox/o-x/oo-"},
      {"4/0 0/5 -1/6 4/-2 7|5/-3 -3/4 -2/6 1/2 8/-4 2",
       "the points x, y go round a convex polygon to the left", "3/0 0/-2 7/6 4"},
      {"3/7 8/2 9/5 4|4/1 2/6 1/9 4/3 8", "x + y is odd", "1/3 5"},
      {"listen/silent|abc/cab", "p is s in another order", "abc/cbb"},
      {"#..#.#...#.|.#.#..#|..#...#.#", R"(s never has "##")", "..##."},
      {"7 8 3/3 4/5 6/1 4/2 8/6 6|4 6 2/3 2/3 5/4 5/2 5|1 10 1/1 5/1 1/1 7", "i, j is never i3, j3",
       "4 6 1/3 5/3 2/3 5"},
      {"5 1 1 1 1|9 1 2 5 0|7 0 4 0 2", "y + z + w + x2 == x - 1", "5 1 1 1 0"},
      {"3/50 200 999|2/10 999|4/7 1 85 999", "a ends with 999", "2/999 10"},
      {"3/tc/oder/a|4/cat/enate/on/c", "s has no length twice", "2/ab/cd"},
      {"5.90|0|84939825309432908832902189.9092", "s is a number", "00.5"},
      {"3/2 3/1 3/1 2|4/2 3 4/1 3 4/4 1 2/3 1 2", "a has no value twice on a row", "3/2 2/1 3/1 2"},
      {"6/1 4/1 7/3/2 4/1 5/3|3/1 2/2 2/3", R"(there is a "3")", "2/1 4/2 4"},
      {"2 2/2/1 2/2/1 2|3 2/2/1 3/4/2 3 1 2", "a has each of its values twice", "2 1/3/1 2 1"},
      {"2/5 24 6/7 16 4|3/1 13 1/4 17 17/6 4096 64", "z divides y", "1/5 9 2"},
      {"3 4/26a-6b50|1 1/-x-|1 2/74a4", "s has x + y + 1 characters", "3 4/26a"},
      {R"(8/"a,b"c,d|5/,,,,,)", "s closes each quotation", R"(3/a"b)"},
      {"(()[])|[]([()])", "s has balanced brackets", "([)]"},
  };
  expect_kept(promises, Regularity::Weight::kRule);
}

TEST(Infer, PassesOverWhatAFewValuesHaveByChance) {
  EXPECT_THAT(claims_of(Inferrer(texts_of("2/3 5"))),
              testing::Each(testing::Not(testing::AnyOf("a is prime", "a is odd"))));
}

TEST(Infer, KeepsPossibleRulesAtFirst) {
  struct Example {
    std::string samples;
    std::string like;
    std::string unlike;
  };
  for (const auto& [samples, like, unlike] :
       std::vector<Example>{{"up 3|down 5|up 8|down 1", "down 3", "pond 3"},
                            {"3B/HR/2B/H|2B/3B/HR/3B", "H/H/3B/2B", "2B/HR/B2/H"},
                            {"Ann|K|Roberta", "Bob", "boA"},
                            {"9 2/3 1/9 0|7 3/2 0/7 1/5 1", "9 2/4 1/8 0", "9 2/4 2/8 0"}}) {
    const Inferrer inferrer(texts_of(samples));
    const auto accepts = [&](const Claims& kept, const std::string& input) {
      return !Description(inferrer.description(kept), Node::map()).validate(texts_of(input)[0]);
    };
    EXPECT_TRUE(accepts(claims_of(inferrer), like)) << like;
    EXPECT_FALSE(accepts(claims_of(inferrer), unlike)) << unlike;
    EXPECT_TRUE(accepts({}, unlike)) << unlike;
  }
}

TEST(Infer, TakesWhatPeopleDrawByHabitAsPossible) {
  const std::vector<Promise> promises = {
      {"2 3/oxo/xox|3 2/oo/ox/xo", R"(cells has "o" in each column)", "2 2/ox/ox"},
      {"2 3/oxo/xox|3 2/oo/ox/xo", R"(cells has "o" in each row)", "2 2/oo/xx"},
      {"2 3/##./.#.|3 3/.../###/#..", R"(cells has all its "#" in one region)", "2 2/#./.#"},
      {"yay|egg|zzzzzwz", "s has just 2 different characters", "aaa"},
      {"aBc|xxxxxxXxxx|Zz", "s has just one capital", "abc"},
      {"<==>|<=<|<>>", R"(s starts with "<")", "=<>"},
      {"abc/axbxyc|aaaa/bbbbaaaa", "s can be read off p, with gaps", "abc/acb"},
      {"1 2/7 4|9 3/5 8", "z, w differs from x, y", "3 3/3 3"},
      {"3/1 3 2 3 3 2 2 1 1 1 2|2/2 1 2 1 2 2 1", "a has no value more than 4 times",
       "2/1 1 1 1 1 2 2"},
      {"1321|123|1", "x has only the digits 123", "15"},
      {"15 3/010011100011001|10 2/1011111111", R"(s has at least k runs of "1")",
       "10 2/0000000011"},
      {"5 2/.@@.@|3 3/@@@|7 4/@@.@.@@", R"(s has at least k of "@")", "3 3/@@."},
      {"4 6/3 3 4 2|6 11/5 4 3 2 9 9", "x <= n * (n - 1) / 2", "3 4/1 2 3"},
      {"3 6/3 9 4|5 2/5 4 3 2 9", "x <= n * (n + 1) / 2", "3 7/1 2 3"},
      {"3 8/1 5 2|2 1/7 4", "x <= n * n", "2 5/1 3"},
      {"2 2 2 8|3 4 3 5|9 7 10 20", "w <= x * y * z", "2 2 2 9"},
      {"5 3|2 1|12 9", "2 * y >= x", "3 1"},
      {"3/0 0/4 1/-2 5|3/1 0/0 -7/6 6", "no three points x, y lie on a line", "3/0 0/1 1/2 2"},
  };
  expect_kept(promises, Regularity::Weight::kPossibleRule);
  for (const Promise& promise : promises)
    EXPECT_FALSE(claims_of(Inferrer({texts_of(promise.samples)[0]})).contains(promise.claim));
}

TEST(Infer, NoticesThatQueriesAvoidWhatOthersHaveNamed) {
  const Inferrer inferrer(
      texts_of("5 3/2 2/1 3/2 2|5 3/1 2/1 4/2 3|100 6/1 31/2 41/1 59/2 26/1 53/2 58"));
  EXPECT_THAT(claims_of(inferrer), testing::Contains(R"(no "2" has the values of an earlier "1")"));
}

TEST(Infer, TellsANumberFromThePowerOfTenAboveIt) {
  EXPECT_THAT(claims_of(Inferrer(texts_of("16|999999999999999999"))),
              testing::Contains("x is at most 999999999999999999"));
}

}  // namespace
}  // namespace gauntlet::gen
