#include <algorithm>

#include "core/base/text.h"
#include "tests/suites/suite_fixture.h"

namespace gauntlet::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::Pair;

// Reads n and n numbers into `a`, and then does `rest`.
std::string on_array(const std::string& rest) {
  return "#include <stdio.h>\nlong long n, a[4000];\nint main(void) {\n"
         "  scanf(\"%lld\", &n);\n  for (int i = 0; i < n; i++) scanf(\"%lld\", a + i);\n  " +
         rest + "\n}\n";
}

constexpr const char* kArray = "[{line: {n: 2..400}}, {line: {a: {array: n, of: 1..10^9}}}]";
constexpr const char* kFewRuns = "tests: {auto: {runs: 450}}\n";

class DefaultSuite : public SuiteFixture {
 protected:
  void set_problem(const std::string& input, const std::string& reference,
                   const std::string& more = kFewRuns) const {
    write("right.c", reference);
    write("p.yaml", "input: " + input + "\nsolution: right.c\n" + more);
  }

  int judge(const std::string& program) const {
    write("other.c", program);
    return on_suite("judge", {"other.c", "--fail-fast"}).status;
  }
};

TEST_F(DefaultSuite, HoldsARareAnswerAtEverySizeAndIsTheSameAtAnyNumberOfJobs) {
  const auto is_mirrored = [](const std::string& differs) {
    return on_array("for (int i = 0; i < n; i++) if (" + differs +
                    ") return puts(\"No\"), 0;\n  puts(n > 3 && a[0] != a[1] ? \"Yes\" : \"No\");");
  };
  set_problem(kArray, is_mirrored("a[i] != a[n - 1 - i]"));
  ASSERT_EQ(on_suite("gen", {"-j", "1"}).status, 0);
  const auto tests = tests_in();
  EXPECT_LE(tests.size(), 300U);
  EXPECT_THAT(tests, Contains(Pair(HasSubstr("max-answer-Yes"), testing::StartsWith("400\n"))));
  ASSERT_EQ(run({"gen", "p.yaml", "--tests", "again", "-j", "3"}).status, 0);
  EXPECT_EQ(tests_in("again"), tests);
  EXPECT_EQ(judge(is_mirrored("a[i] > a[n - 1 - i] + 1 || a[i] < a[n - 1 - i] - 1")), 1);
}

TEST_F(DefaultSuite, ClimbsToTheLargestAnswerAtFullSize) {
  set_problem(kArray, on_array("long long sum = 0;\n"
                               "  for (int i = 1; i < n; i++) sum += a[i] - a[0];\n"
                               "  printf(\"%lld\\n\", sum);"));
  ASSERT_EQ(on_suite("gen").status, 0);
  ASSERT_EQ(on_suite("solve").status, 0);
  EXPECT_THAT(tests_in(), Contains(Pair(HasSubstr("max-largest-answer.ans"), "398999999601\n")));
  EXPECT_THAT(tests_in(), Contains(Pair(HasSubstr("max-smallest-answer.ans"), "-398999999601\n")));
}

TEST_F(DefaultSuite, ClimbsByConsecutiveValues) {
  set_problem(
      "[{line: {n: 1..400}}, {line: {a: {array: n, of: 0..400}}}]",
      on_array("int has[402] = {0}, mex = 0;\n  for (int i = 0; i < n; i++) has[a[i]] = 1;\n"
               "  while (has[mex]) mex++;\n  printf(\"%d\\n\", mex);"));
  ASSERT_EQ(on_suite("gen").status, 0);
  ASSERT_EQ(on_suite("solve").status, 0);
  EXPECT_THAT(tests_in(), Contains(Pair(HasSubstr("max-largest-answer.ans"), "400\n")));
}

TEST_F(DefaultSuite, TriesALoneNumbersAnswersAsInputs) {
  const auto last_multiple = [](const std::string& of) {
    return "#include <stdio.h>\nint main(void) { long long n, step = 1; scanf(\"%lld\", &n);\n"
           "  for (int i = 0; i < 3; i++) step *= 8191;\n"
           "  printf(\"%lld\\n\", " +
           of + " / (step - 5) * (step - 5)); }\n";
  };
  set_problem("[{line: {n: 1..10^18}}]", last_multiple("n"));
  EXPECT_EQ(judge(last_multiple("(n - 1)")), 1);
}

TEST_F(DefaultSuite, GivesALoneNumberEveryWayToBeMadeOfPrimes) {
  write("p.yaml", "input: [{line: {n: 2..10^12}}]\n");
  ASSERT_EQ(on_suite("gen").status, 0);
  // A prime, 999983^2, 9973^3, 999983 * 999979, 3^25, the primes up to 31, and lcm(1..28).
  for (const char* number : {"999999999989", "999966000289", "991921850317", "999962000357",
                             "847288609443", "200560490130", "80313433200"}) {
    EXPECT_THAT(tests_in(), Contains(Pair(testing::_, number + std::string("\n"))));
  }
}

TEST_F(DefaultSuite, ClimbsThroughAnArrayOfMinusOnes) {
  set_problem("[{line: {n: 1..400}}, {line: {a: {array: n, of: -10^9..10^9}}}]",
              on_array("int count = 0;\n  for (int i = 0; i < n; i++) count += a[i] == -1;\n"
                       "  printf(\"%d\\n\", count);"));
  ASSERT_EQ(on_suite("gen").status, 0);
  ASSERT_EQ(on_suite("solve").status, 0);
  EXPECT_THAT(tests_in(), Contains(Pair(HasSubstr("max-largest-answer.ans"), "400\n")));
}

TEST_F(DefaultSuite, PacksSubTests) {
  set_problem("[{line: {n: 1..3000}}, {repeat: n, line: {x: 1..10^9}}]",
              on_array("for (int i = 0; i < n; i++) puts(a[i] % 7 ? \"No\" : \"Yes\");"));
  ASSERT_EQ(on_suite("gen").status, 0);
  EXPECT_THAT(tests_in(), Contains(Key(HasSubstr("packed"))));
}

TEST_F(DefaultSuite, SaysThatItHadNoAnswers) {
  write("p.yaml", "input: [{line: {n: 1..9}}]\n");
  EXPECT_THAT(on_suite("gen").err,
              HasSubstr("without looking at answers, as there is no 'solution'"));
  EXPECT_EQ(tests_in().size(), 9U);
}

TEST_F(DefaultSuite, LeavesOutWhatTheSolutionFailsOnAndVerifyRepeatsIt) {
  set_problem("[{line: {n: 1}}, {line: {x: 1..9000}}]",
              on_array("if (a[0] == 4321) return 3;\n  printf(\"%lld\\n\", a[0]);"));
  EXPECT_THAT(on_suite("gen").err, HasSubstr("left out 1 input on which the solution failed"));
  const Ran ran = run({"judge", "verify", "p.yaml", "--tests", "suite"});
  EXPECT_THAT(ran.out, testing::ContainsRegex("warn +generation.*left out 1 input"));
  EXPECT_THAT(ran.out, Not(HasSubstr("Ready to ship")));
}

TEST_F(DefaultSuite, GivesUpOnASlowSolutionAndSaysSo) {
  set_problem("[{line: {n: 1..10^9}}]", "int main(void) { for (;;) {} }\n",
              "solution_time: 50ms\n");
  const Ran ran = on_suite("gen");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("the solution is slow, so it answered none of the candidates"));
  EXPECT_GT(tests_in().size(), 50U);
}

TEST_F(DefaultSuite, SaysWhatAValidatorOrARequireCost) {
  write("few.c", on_array("return n > 3;"));
  write("p.yaml",
        std::string("input: ") + kArray + "\nvalidators: [few.c]\ntests: {g: {auto: bounds}}\n");
  EXPECT_THAT(on_suite("gen").err, testing::ContainsRegex("left out .* refused: 03-max, "));

  write("p.yaml",
        "input: [{line: {n: 1..30}}, {line: {a: {array: n, of: 1..2}}}, "
        "{require: product(a) % 4 == 2 and n < 20 + sum(a) % 2}]\ntests: {g: {auto: bounds}}\n");
  EXPECT_THAT(on_suite("gen").err, HasSubstr("no draw met the 'require' for"));
}

TEST_F(DefaultSuite, OneThatAnEarlierReleaseWroteStaysUntilItIsDeleted) {
  write("p.yaml", "input: [{line: {n: 1..3}}]\n");
  write("suite/auto/01-min.in", "1\n");
  write("suite/auto/03-max.in", "2\n");
  const std::string key =
      R"("input": {"key": "ef96c6324c919970eece762d13c05b6d0c3b6dcee3a6bbc9db6ba7cc24ace94f", )";
  write("suite/manifest.json",
        R"({"format": 1, "seed": 1, "tests": [{"name": "auto/01-min", )" + key +
            R"("sha256": "4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865"}},)" +
            R"({"name": "auto/03-max", )" + key +
            R"("sha256": "53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3"}}]})");
  const auto before = tests_in();
  EXPECT_THAT(on_suite("gen", {"--no-cache"}).err, HasSubstr("kept the default suite"));
  EXPECT_EQ(tests_in(), before);

  fs::remove(path("suite/auto/01-min.in"));
  EXPECT_THAT(on_suite("gen").err, HasSubstr("only Gauntlet 0.2.0 can make it again"));
  fs::remove_all(path("suite/auto"));
  ASSERT_EQ(on_suite("gen").status, 0);
  EXPECT_EQ(tests_in().size(), 3U);
}

}  // namespace
}  // namespace gauntlet::test
