#include "gen/search/pool.h"

#include <gtest/gtest.h>

#include "gen/tree/value.h"

namespace gauntlet::gen {
namespace {

Found showing(const std::string& text, std::vector<Signal> signals) {
  return std::make_shared<const Candidate>(
      Candidate{.tried = {Input({}, text)}, .signals = std::move(signals)});
}

TEST(Pool, HoldsOnlyTheHighestMeritOfEachFeature) {
  Pool pool({.per_feature = 3}, 1);
  pool.add(showing("low", {{1, 5}, {2, 9}}));
  pool.add(showing("high", {{1, 6}, {2, 8}}));
  pool.add(showing("tie", {{1, 6}}));
  ASSERT_EQ(pool.find(1)->held.size(), 2U);
  EXPECT_EQ(pool.find(1)->held[0]->input().text(), "high");
  ASSERT_EQ(pool.find(2)->held.size(), 1U);
  EXPECT_EQ(pool.find(2)->held[0]->input().text(), "low");
  EXPECT_EQ(pool.find(3), nullptr);
}

TEST(Pool, PicksRareInputsMostOften) {
  Pool pool({}, 1);
  for (int i = 0; i < 50; ++i) pool.add(showing("common", {{1}}));
  pool.add(showing("rare", {{2}}));
  Rng rng(1);
  int rare = 0;
  for (int i = 0; i < 100; ++i) rare += pool.pick(rng)->input().text() == "rare" ? 1 : 0;
  EXPECT_GT(rare, 75);
}

}  // namespace
}  // namespace gauntlet::gen
