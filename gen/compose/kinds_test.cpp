#include "gen/compose/kinds.h"

#include <gtest/gtest.h>

namespace gauntlet::gen {
namespace {

TEST(OrderKey, OrdersNumbersOfAnyLength) {
  const std::vector<std::string> rising = {"-100", "-9.5", "-1",  "0",  "0.001",
                                           "0.5",  "1",    "9.9", "10", std::string(40, '7')};
  for (std::size_t i = 1; i < rising.size(); ++i) {
    EXPECT_LT(order_key(rising[i - 1]).value(), order_key(rising[i]).value()) << rising[i];
  }
  EXPECT_EQ(order_key("-0.000"), 0);
  EXPECT_EQ(order_key("1e5"), std::nullopt);
}

TEST(AnswerKinds, TellVerdictsFromNumbersAndText) {
  AnswerKinds kinds;
  for (const char* answer : {"Takahashi\n", "3\n", "-1\n"}) kinds.learn(answer);
  EXPECT_EQ(kinds.of("Takahashi\n-1\n"), "Takahashi+minus1");
  EXPECT_EQ(kinds.of("3\n"), "3");
  EXPECT_EQ(kinds.of(" \n"), "empty");

  for (int i = 0; i < 20; ++i) kinds.learn("w" + std::to_string(i) + " " + std::to_string(i - 2));
  EXPECT_EQ(kinds.of("w3 3 0"), "positive+text");
  EXPECT_EQ(kinds.of("-1"), "negative");
  EXPECT_EQ(kinds.of("IMPOSSIBLE"), "IMPOSSIBLE");
}

}  // namespace
}  // namespace gauntlet::gen
