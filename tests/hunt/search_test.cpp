#include "tests/hunt/fixtures.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Search : public SumProblem {
 protected:
  Search() {
    write("right.c", summing("if (x % 7 == 0) spin++;",
                             R"(fprintf(stderr, "probe sevens 99\nprobe sevens %lld\n", spin);)"));
  }

  Ran generate(const std::string& group, const std::string& folder = "suite",
               const std::string& jobs = "2") {
    write("sum.yaml", std::string(kSumInput) + rest_of_problem + "tests:\n  g: " + group + "\n");
    return run({"gen", "sum.yaml", "--tests", folder, "-j", jobs});
  }

  std::map<std::string, std::string> inputs(const std::string& folder = "suite") const {
    std::map<std::string, std::string> found;
    for (const fs::path& file : list_folder(path(folder + "/g"))) {
      found[file.stem().string()] = read_file(file);
    }
    return found;
  }

  std::string rest_of_problem;
};

TEST_F(Search, MaximizeClimbsOnAProbe) {
  const Ran ran = generate("{maximize: sevens, with: {n: 1..6, a: 1..20}, runs: 1200}");
  ASSERT_EQ(ran.status, 0) << ran;
  ASSERT_EQ(inputs().size(), 1U);
  EXPECT_THAT(inputs().at("01"), testing::MatchesRegex("6\n((7|14)[ \n]){6}"));
}

TEST_F(Search, MaximizeRepeatsABlockToMakeALongInput) {
  ASSERT_EQ(generate("{maximize: sevens, with: {n: 1..1000, a: 1..20}, runs: 400}").status, 0);
  EXPECT_THAT(inputs().at("01"), testing::MatchesRegex("1000\n((7|14)[ \n])*"));
}

TEST_F(Search, ExploreKeepsThreeOfEachAtAnyNumberOfJobs) {
  const std::string group = "{explore: [sevens], with: {n: 1..2, a: 1..20}, runs: 400}";
  ASSERT_EQ(generate(group, "suite", "1").status, 0);
  std::vector<std::string> names;
  for (const auto& [name, input] : inputs()) names.push_back(name);
  EXPECT_THAT(names,
              ElementsAre("01-sevens0", "02-sevens0", "03-sevens0", "04-sevens1", "05-sevens1",
                          "06-sevens1", "07-sevens2", "08-sevens2", "09-sevens2"));
  ASSERT_EQ(generate(group, "again", "3").status, 0);
  EXPECT_EQ(inputs("again"), inputs());
}

TEST_F(Search, ExploreKeepsTheRarestWithinItsCount) {
  ASSERT_EQ(generate("{explore: sevens, count: 1, with: {n: 2, a: 1..20}, runs: 400}").status, 0);
  EXPECT_THAT(inputs(), ElementsAre(testing::Key("01-sevens2")));
}

TEST_F(Search, ExploreTellsWordsApart) {
  write("right.c", summing("", R"(puts(n == 2 ? "pair" : "other"); return 0;)"));
  ASSERT_EQ(generate("{explore: [answer], count: 2, with: {n: 1..9}, runs: 100}").status, 0);
  EXPECT_THAT(inputs(), ElementsAre(testing::Key("01-other"), testing::Key("02-pair")));
}

TEST_F(Search, StaysWithinExternalValidators) {
  write("few.c", summing("", "return n > 3;"));
  rest_of_problem = "validators: [few.c]\n";
  ASSERT_EQ(generate("{maximize: answer, with: {n: 1..9, a: 1..2}, runs: 200}").status, 0);
  EXPECT_EQ(inputs().at("01"), "3\n2 2 2\n");
}

TEST_F(Search, NamesAMisspeltProbe) {
  const Ran ran = generate("{maximize: sevns, with: {n: 1..3}, runs: 16}");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(
      ran.err,
      HasSubstr("sum.yaml:7:17: the solution reports no probe 'sevns'; did you mean 'sevens'?"));
}

// Noise in the readings steers a search for time or memory, so only its starting samples repeat.
// With the default number of runs, those include every n from 1 to 6.
TEST_F(Search, SavesTheCostliestInputAndKeepsToIt) {
  write("hungry.c", summing("",
                            "if (n == 5) { volatile char* p = malloc(1 << 25); "
                            "for (int i = 0; i < 1 << 25; i += 4096) p[i] = 1; }"));
  const std::string group = "{maximize: {memory: hungry.c}, with: {n: 1..6}}";
  const Ran ran = generate(group);
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_TRUE(inputs().at("memory-01").starts_with("5\n"));
  EXPECT_EQ(read("sum.kept/g-memory-01.in"), inputs().at("memory-01"));

  write("sum.kept/g-memory-01.in", "1\n42\n");
  ASSERT_EQ(generate(group, "again").status, 0);
  EXPECT_EQ(inputs("again").at("memory-01"), "1\n42\n");
}

TEST_F(Search, FindsTheSlowestInput) {
  write("slow.c", summing("while (n == 4) spin++;"));
  rest_of_problem = "limits: {time: 50ms}\n";
  ASSERT_EQ(generate("{maximize: {time: slow.c}, with: {n: 1..6}}").status, 0);
  EXPECT_TRUE(inputs().at("time-01").starts_with("4\n"));
}

}  // namespace
}  // namespace gauntlet::test
