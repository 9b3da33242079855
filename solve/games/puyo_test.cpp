#include "solve/games/puyo.h"

#include <algorithm>
#include <map>
#include <random>

#include <gmock/gmock.h>

namespace gauntlet::solve::puyo {
namespace {

// Each column is a string, from the floor up.
using Columns = std::vector<std::string>;
using Group = std::vector<std::pair<int, int>>;

std::string to_input(const Columns& columns) {
  std::string input;
  for (std::size_t level = 12; level-- > 0; input += '\n') {
    for (const std::string& column : columns) input += level < column.size() ? column[level] : '.';
  }
  return input;
}

void gather(Columns& columns, int x, int y, char colour, Group& group) {
  if (x < 0 || x >= 6 || y < 0 || y >= std::ssize(columns[x]) || columns[x][y] != colour) return;
  columns[x][y] = '#';
  group.emplace_back(x, y);
  gather(columns, x - 1, y, colour, group);
  gather(columns, x + 1, y, colour, group);
  gather(columns, x, y - 1, colour, group);
  gather(columns, x, y + 1, colour, group);
}

int plain_chain(Columns columns) {
  Columns unseen = columns;
  bool popped = false;
  for (int x = 0; x < 6; ++x) {
    for (int y = 0; y < std::ssize(columns[x]); ++y) {
      Group group;
      if (unseen[x][y] != '#') gather(unseen, x, y, unseen[x][y], group);
      if (group.size() < 4) continue;
      popped = true;
      for (const auto& [column, level] : group) columns[column][level] = '#';
    }
  }
  for (std::string& column : columns) std::erase(column, '#');
  return popped ? 1 + plain_chain(columns) : 0;
}

TEST(Puyo, AgreesWithThePlainRules) {
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const std::size_t colours = 1 + random() % 5;
    Columns columns(6);
    for (std::string& column : columns) {
      column.resize(i % 2 == 0 ? 12 : random() % 13);
      for (char& cell : column) cell = "RGBPY"[random() % colours];
    }
    ASSERT_EQ(solve(to_input(columns)).text, std::to_string(plain_chain(columns)) + '\n')
        << to_input(columns);
  }
}

TEST(Puyo, ProbesDescribeTheChain) {
  std::map<std::string, std::int64_t> probes;
  for (const Probe& probe : solve(to_input({"", "GRRRRG", "G", "G", "BBB", "BBY"})).probes) {
    probes[probe.name] = probe.value;
  }
  const std::map<std::string, std::int64_t> expected{
      {"answer", 2},  {"height", 6},  {"left", 1},  {"groups", 2},
      {"colours", 2}, {"largest", 5}, {"level", 1}, {"width", 3},
      {"column", 2},  {"fall", 4},    {"gaps", 1},  {"near_answer", 0}};
  EXPECT_EQ(probes, expected);
}

TEST(Puyo, TraceMarksWhatPops) {
  EXPECT_EQ(trace(to_input({"RG", "R", "R", "R", "", "B"}), false),
            "link 1         nothing pops\n"
            "G . . . . .    . . . . . .\n"
            "r r r r . B    G . . . . B\n\n");
}

}  // namespace
}  // namespace gauntlet::solve::puyo
