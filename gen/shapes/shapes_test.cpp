#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>

#include <gtest/gtest.h>

#include "gen/shapes/arrays.h"
#include "gen/shapes/strings.h"
#include "gen/shapes/trees.h"

namespace gauntlet::gen::shapes {
namespace {

template <typename Function, typename... Arguments>
auto make(std::span<const Shape<Function>> table, std::string_view name, Arguments... arguments) {
  Rng rng(1);
  return find_shape(table, name)->make(arguments..., rng);
}

std::vector<int> permutation(std::string_view name, int size) {
  const auto values =
      make(array_shapes(), name, ArraySpec{static_cast<std::size_t>(size), {1, size}, true});
  return {values.begin(), values.end()};
}

TEST(ArrayShapes, KeepToTheirSizeBoundsAndDistinctness) {
  const Int big = Int{1} << 63;
  const std::vector<Interval> ranges = {{0, 0},      {1, 2},      {-3, 3},         {-900, -1},
                                        {1, 300},    {-5, 70000}, {-big, big - 1}, {0, 2 * big - 1},
                                        {-70000, 5}, {1000, 1020}};
  Rng rng(1);
  for (const ArrayShape& shape : array_shapes()) {
    for (const Interval range : ranges) {
      for (const std::size_t size : {0, 1, 2, 3, 7, 21, 300}) {
        for (const bool distinct : {false, true}) {
          if (distinct && range.count() < Int{size}) continue;
          const std::vector<Int> values = shape.make({size, range, distinct}, rng);
          ASSERT_EQ(values.size(), size) << shape.name;
          for (const Int value : values) ASSERT_TRUE(range.contains(value)) << shape.name;
          ASSERT_TRUE(!distinct || std::set(values.begin(), values.end()).size() == size)
              << shape.name;
        }
      }
    }
  }
}

TEST(ArrayShapes, HaveTheirOrders) {
  EXPECT_EQ(permutation("sorted", 5), (std::vector{1, 2, 3, 4, 5}));
  EXPECT_EQ(permutation("reversed", 5), (std::vector{5, 4, 3, 2, 1}));
  EXPECT_EQ(permutation("organ_pipe", 5), (std::vector{1, 3, 5, 4, 2}));
  EXPECT_EQ(permutation("zigzag", 5), (std::vector{1, 5, 2, 4, 3}));
  EXPECT_EQ(permutation("anti_quicksort_middle", 5), (std::vector{1, 4, 5, 3, 2}));
}

TEST(ArrayShapes, DrawEveryDistinctArrayEquallyOften) {
  Rng rng(1);
  std::map<std::vector<Int>, int> seen;
  for (int i = 0; i < 12000; ++i) ++seen[array_shapes().front().make({2, {1, 4}, true}, rng)];
  EXPECT_EQ(seen.size(), 12);
  for (const auto& [values, count] : seen) EXPECT_NEAR(count, 1000, 150);
}

TEST(ArrayShapes, CrowdOneBucketOfTheStandardHashTable) {
  for (const Interval range : {Interval{1, 1000000000}, Interval{-1000000000, 0}}) {
    const auto keys = make(array_shapes(), "anti_unordered_map", ArraySpec{4000, range});
    const std::unordered_set<long> table = [&] {
      std::unordered_set<long> grown;
      for (const Int key : keys) grown.insert(static_cast<long>(key));
      return grown;
    }();
    EXPECT_GT(table.bucket_size(table.bucket(static_cast<long>(keys.back()))), 2000);
  }
}

TEST(StringShapes, KeepToTheirSizeAndAlphabet) {
  Rng rng(1);
  for (const StringShape& shape : string_shapes()) {
    for (const std::string_view alphabet : {"x", "01", "abcdef"}) {
      for (const std::size_t size : {0, 1, 2, 3, 10, 1024, 5000}) {
        const std::string text = shape.make(size, alphabet, rng);
        EXPECT_EQ(text.size(), size) << shape.name;
        EXPECT_EQ(text.find_first_not_of(alphabet), std::string::npos) << shape.name;
      }
    }
  }
}

TEST(StringShapes, SpellTheKnownWords) {
  EXPECT_EQ(make(string_shapes(), "fibonacci", 13, "abc"), "abaababaabaab");
  EXPECT_EQ(make(string_shapes(), "thue_morse", 12, "01"), "011010011001");
  const std::string text = make(string_shapes(), "palindrome", 9, "abcdef");
  EXPECT_EQ(text, std::string(text.rbegin(), text.rend()));
}

TEST(StringShapes, CollideUnderEveryOddBase) {
  Rng rng(1);
  const auto* shape = find_shape(string_shapes(), "anti_hash");
  const std::string first = shape->make(20000, "ab", rng);
  const std::string second = shape->make(20000, "ab", rng);
  ASSERT_NE(first, second);
  for (const std::uint64_t base : {3, 31, 131, 1000000007}) {
    const auto step = [&](std::uint64_t hash, char letter) { return hash * base + letter; };
    EXPECT_EQ(std::accumulate(first.begin(), first.end(), std::uint64_t{0}, step),
              std::accumulate(second.begin(), second.end(), std::uint64_t{0}, step));
  }
}

TEST(TreeShapes, PutParentsFirst) {
  Rng rng(1);
  for (const TreeShape& shape : tree_shapes()) {
    for (Vertex size = 0; size < 40; ++size) {
      const Parents parents = shape.make(size, rng);
      ASSERT_EQ(parents.size(), size) << shape.name;
      for (Vertex v = 1; v < size; ++v) ASSERT_LT(parents[v], v) << shape.name;
    }
  }
}

TEST(TreeShapes, DrawEveryLabelledTreeEquallyOften) {
  Rng rng(1);
  std::map<std::set<std::pair<Vertex, Vertex>>, int> seen;
  for (int i = 0; i < 16000; ++i) {
    std::set<std::pair<Vertex, Vertex>> tree;
    for (const Edge& edge : scrambled_edges(tree_shapes().front().make(4, rng), rng)) {
      tree.insert(std::minmax(edge.from, edge.to));
    }
    ++seen[tree];
  }
  EXPECT_EQ(seen.size(), 16);  // Cayley's 4^2
  for (const auto& [tree, count] : seen) EXPECT_NEAR(count, 1000, 150);
}

}  // namespace
}  // namespace gauntlet::gen::shapes
