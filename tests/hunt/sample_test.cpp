#include "tests/hunt/fixtures.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SampleHunt : public SumProblem {
 protected:
  SampleHunt() {
    write("1.in", "3\n4 8 15\n");
    write("2.in", "5\n2 2 9 16 23\n");
  }

  Ran hunt(const std::string& program, std::vector<std::string> more = {}) {
    write("mine.c", program);
    more.insert(more.begin(), {"judge", "hunt", "1.in", "2.in", "mine.c", "--solution", "right.c",
                               "--runs", runs_, "-o", "found.in"});
    return run(more);
  }

  // A reference that reads `a` and `b`, and prints the expression.
  void solve_pairs_by(const std::string& answer) {
    write("right.c",
          "#include <stdio.h>\n"
          R"(int main() { int a, b; scanf("%d%d", &a, &b); printf("%d", )" +
              answer + "); }");
  }

  std::string runs_ = "400";
};

constexpr const char* kIfUnsorted =
    "static long long last; int fell = x < last; last = x; if (fell) ";

TEST_F(SampleHunt, PrefersAnInputLikeTheSamples) {
  const Ran ran = hunt(summing("", "if (n == 1 || n == 5 && sum % 3 == 0) sum++;"));
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_TRUE(read("found.in").starts_with("5\n")) << ran;
  EXPECT_THAT(ran.out, Not(HasSubstr("guess")));
}

TEST_F(SampleHunt, DropsAStyleAndSaysSo) {
  const Ran ran = hunt(summing(std::string(kIfUnsorted) + "sum++;"));
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("only by chance.\n  a is sorted\n"));
}

TEST_F(SampleHunt, KeepsAStyleThatTheSolutionNeeds) {
  write("right.c", summing(std::string(kIfUnsorted) + "if (x % 2) abort();"));
  const Ran ran = hunt(summing(std::string(kIfUnsorted) + "sum++;"));
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("fails unless a is sorted"));
}

std::string in_32_bits(const std::string& program) {
  return replace_all(replace_all(program, "long long", "int"), "%lld", "%d");
}

TEST_F(SampleHunt, CountsAnOverflowThatTheSolutionIsWrittenFor) {
  runs_ = "1200";
  const Ran ran = hunt(in_32_bits(summing()));
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("needs more than 32 bits"));
  runs_ = "200";
  EXPECT_EQ(hunt(in_32_bits(summing()), {"--with", "{a: 1..1000}"}).status, 0);
}

TEST_F(SampleHunt, CountsAnOverflowThatAlsoLacksAPossibleRule) {
  runs_ = "1500";
  const Ran ran = hunt(summing("", "if (n == 2) sum = (int)sum;"), {"--with", "{a: 1..2*10^9}"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("needs more than 32 bits"));
}

TEST_F(SampleHunt, DoubtsAnOverflowThatNothingLeadsOneToExpect) {
  write("right.c", "typedef long long wide; // long\nconst long kBig = 1;\n" +
                       replace_all(summing(), "long long", "wide"));
  runs_ = "1200";
  EXPECT_EQ(hunt(in_32_bits(summing())).status, 2);
}

TEST_F(SampleHunt, DoubtsAnOverflowThatNoneOfSeveralSamplesComesNear) {
  write("3.in", "4\n7 30 1 12\n");
  write("mine.c", in_32_bits(summing()));
  const Ran ran = run({"judge", "hunt", "1.in", "2.in", "3.in", "mine.c", "--solution", "right.c",
                       "--runs", "1200"});
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("--with '{a: 1..10^9"));
}

TEST_F(SampleHunt, DoubtsAnInputThatTheProgramItselfRefuses) {
  const Ran ran = hunt(summing("", "if (sum % 7 == 0) abort();"));
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("a check of its own"));
  const Ran both =
      hunt(summing("", "if (sum % 4 == 0 && sum != 52) abort(); sum += sum % 16 == 1;"));
  EXPECT_EQ(both.status, 1) << both;
  EXPECT_THAT(both.out, HasSubstr("WA"));
}

TEST_F(SampleHunt, DoubtsAnInputThatTheProgramFindsNoAnswerFor) {
  const Ran ran = hunt(summing("", "if (sum % 7 == 0) return 0;"));
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("ends without an answer"));
  EXPECT_EQ(hunt(summing("", "return 0;")).status, 1);
  EXPECT_EQ(hunt(summing("", "if (sum != 27 && sum != 52) return 0;")).status, 2);
}

TEST_F(SampleHunt, DoubtsAFailureThatNeedsFewerThanThreeValues) {
  const std::string mine = summing("", "sum += n == 2;");
  const Ran ran = hunt(mine);
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("  n is at least 3\n"));
  EXPECT_EQ(hunt(mine, {"--with", "{n: 1..100}"}).status, 1);
  EXPECT_EQ(hunt(summing("", "sum += n == 9;")).status, 1);
}

TEST_F(SampleHunt, DoubtsAnAnswerOfASignThatNoSampleHas) {
  write("right.c", summing("", "if (sum % 7 == 0) sum = -1;"));
  const Ran ran = hunt(summing());
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("The answer is negative"));
  EXPECT_EQ(hunt(summing("", "sum += sum % 7 == 1;")).status, 1);
  write("2.in", "5\n2 2 9 16 27\n");
  EXPECT_EQ(hunt(summing("", "if (sum == 56) sum = -1;")).status, 1);
}

TEST_F(SampleHunt, DoubtsAFailureThatNeedsTwoValuesToBeEqual) {
  write("1.in", "3 8\n");
  write("2.in", "9 4\n");
  solve_pairs_by("a < b");
  const std::string mine = replace_all(read("right.c"), "a < b", "a <= b");
  const Ran ran = hunt(mine);
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("  y != x\n"));
  EXPECT_EQ(hunt(mine, {"--with", "{y: 1..10^9}"}).status, 1);
}

TEST_F(SampleHunt, KeepsTheOrderOfTwoValuesThatAreGivenTheSameRange) {
  write("1.in", "3 8\n");
  write("2.in", "4 19\n");
  solve_pairs_by("b < a ? 0 : b - a");
  const std::string mine = replace_all(read("right.c"), "b < a ? 0 : ", "");
  const Ran ran = hunt(mine, {"--with", "{x: 0..100, y: 0..100}"});
  EXPECT_EQ(ran.status, 2) << ran;
  const std::string advice = R"({x: 0..100, y: 0..100, chance: ["y >= x", "y > x"]})";
  EXPECT_THAT(ran.out, HasSubstr(advice));
  EXPECT_EQ(hunt(mine, {"--with", advice}).status, 1);
  EXPECT_EQ(hunt(mine, {"--with", "{x: 0..1000, y: 0..100}"}).status, 1);
}

TEST_F(SampleHunt, DoesNotPassAProgramOnAHandfulOfInputs) {
  write("1.in", "R G\n");
  write("2.in", "G R\n");
  write("right.c", "#include <stdio.h>\nint main() { putchar(getchar()); }");
  const Ran ran = hunt(read("right.c"));
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("so few inputs"));
  EXPECT_EQ(hunt(read("right.c"), {"--with", "{s: RG}"}).status, 0);
  runs_ = "40";
  EXPECT_EQ(hunt(read("right.c")).status, 2);
}

TEST_F(SampleHunt, NoticesThatSeveralAnswersMayBeRight) {
  write("right.c", summing("", R"(printf("%d ", n);)"));
  EXPECT_THAT(hunt(summing("", R"(printf("%lld ", sum); sum = n;)")).out,
              HasSubstr("name a --checker"));
}

TEST_F(SampleHunt, AsksForTheBoundThatAFailureNeeds) {
  const std::string narrow = summing("sum += x > 5000;");
  const Ran unsure = hunt(narrow);
  EXPECT_EQ(unsure.status, 2) << unsure;
  EXPECT_THAT(unsure.out, HasSubstr("--with '{a: 1..10^9}'"));
  EXPECT_EQ(hunt(narrow, {"--with", "{a: 1..10^9}"}).status, 1);
  EXPECT_EQ(hunt(narrow, {"--with", "{a: 1..1000}"}).status, 0);
}

TEST_F(SampleHunt, GoesOnPastAFailureThatIsInDoubt) {
  runs_ = "12000";
  const Ran ran = hunt(
      summing("sum += x > 5000; spin = (spin * 7919 + x * 4099) % 3001;", "sum += spin == 2999;"));
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.err, HasSubstr("looking for a surer one"));
}

TEST_F(SampleHunt, GoesAsFarAsTheBoundsGiven) {
  const Ran ran = hunt(summing("", "if (n > 120) sum++;"), {"--with", "{n: 1..150}"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_TRUE(read("found.in").starts_with("121\n"));
  EXPECT_THAT(ran.err, HasSubstr("--with '{n: 1..150, a: 1..10^9}'"));
}

TEST_F(SampleHunt, RefusesBoundsThatItCannotUse) {
  EXPECT_THAT(hunt(summing(), {"--with", "{m: 1..5}"}).err, HasSubstr("nothing called 'm'"));
  EXPECT_THAT(hunt(summing(), {"--with", "n=5"}).err, HasSubstr("names with their bounds"));
  EXPECT_THAT(run({"judge", "hunt", "sum.yaml", "right.c", "--with", "{n: 5}"}).err,
              HasSubstr("states its own"));
}

TEST_F(SampleHunt, NoticesDecimalAnswers) {
  write("right.c", summing("", R"(printf("%.10f ", 1.0 * sum / 7);)"));
  const std::string shorter = summing("", R"(printf("%g ", 1.0 * sum / 7);)");
  const Ran ran = hunt(shorter);
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("--checker float"));
  EXPECT_EQ(hunt(shorter, {"--checker", "tokens"}).status, 1);
}

TEST_F(SampleHunt, OverlooksInputsThatTheSolutionGivesUpOn) {
  write("right.c", summing("", "if (sum == 30) sum = 1000000000000000000;"));
  EXPECT_EQ(hunt(summing()).status, 0);
}

TEST_F(SampleHunt, DoubtsAnInfiniteAnswerAmongLargeNumbers) {
  write("right.c", summing("", "if (sum > 100000) sum = 1000000000000000000;"));
  const Ran ran =
      hunt(summing("", "if (sum > 100000) sum = 2000000000000000000;"), {"--with", "{a: 1..10^6}"});
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("a stand-in for infinity"));
}

TEST_F(SampleHunt, DoubtsACrashBelowTheValuesOfALoneSample) {
  write("mine.c", summing("spin = 100 / (x - 1);"));
  const Ran ran =
      run({"judge", "hunt", "2.in", "mine.c", "--solution", "right.c", "--runs", runs_});
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("  a is at least 2\n"));
}

TEST_F(SampleHunt, DoubtsADifferenceOnNearlyAllButTheSamples) {
  const Ran ran = hunt(summing("", "if (sum != 27 && sum != 52) sum++;"));
  EXPECT_EQ(ran.status, 2) << ran;
  EXPECT_THAT(ran.out, HasSubstr("as if the statement promised more"));
}

}  // namespace
}  // namespace gauntlet::test
