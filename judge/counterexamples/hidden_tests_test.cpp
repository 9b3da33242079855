#include "judge/counterexamples/hidden_tests.h"

#include <gtest/gtest.h>

namespace gauntlet::judge {
namespace {

TEST(HiddenTests, AreGivenAwayWholeOrInPieces) {
  HiddenTests tests;
  tests.add("3\r\n5  987654321 7 \r\n\r\n1 2\r\n3 4", false);
  tests.add("1 0\n", false);
  tests.add("8\n", false);
  tests.add("8\n", true);
  for (const char* input : {"3\n5 987654321 7\n1 2\n3 4\n", "1\n0\n", "3 4\n", "1 2\n3 4\n",
                            "987654321\n", "1\n987654321\n", "2\n987654321 7\n"}) {
    EXPECT_TRUE(tests.given_away_by(input)) << input;
  }
  for (const char* input : {"8\n", "1\n5\n", "7\n", "98765432\n", "3 4\n1 2\n", "1 00\n", "\n"}) {
    EXPECT_FALSE(tests.given_away_by(input)) << input;
  }
}

}  // namespace
}  // namespace gauntlet::judge
