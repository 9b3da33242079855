#include <signal.h>

#include <thread>

#include "tests/hunt/fixtures.h"

namespace gauntlet::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Hunt : public SumProblem {
 protected:
  // Counted in runs, so that a busy machine changes nothing.
  Ran hunt(const std::string& program, std::vector<std::string> more = {"--runs", "5000"},
           const std::string& problem = "sum.yaml") {
    write("mine.c", program);
    more.insert(more.begin(), {"judge", "hunt", problem, "mine.c", "-o", "found.in"});
    return run(more);
  }
};

TEST_F(Hunt, ShowsAndWritesTheSmallestInput) {
  const Ran ran = hunt(summing("if (i == 2 && x >= 7) sum--;"));
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_EQ(read("found.in"), "3\n1 1 7\n");
  EXPECT_THAT(ran.out, ContainsRegex("mine.c: WA.*\n\ninput +expected +actual\n3 +9 +8\n1 1 7\n"));
  EXPECT_THAT(ran.err, HasSubstr("runs/s"));
  EXPECT_FALSE(exists("sum.kept"));
}

TEST_F(Hunt, SaysPlainlyThatItFoundNothing) {
  write("found.in", "mine");
  const Ran ran = hunt(summing(), {"--runs", "60"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("no counterexample found; it passes 60 inputs"));
  EXPECT_EQ(read("found.in"), "mine");
}

TEST_F(Hunt, StopsWhenEveryInputHasBeenTried) {
  write("sum.yaml", "input:\n  - line: {n: 1}\n  - line: {x: 1..5}\nsolution: right.c\n");
  EXPECT_THAT(hunt(summing()).out, ContainsRegex("passes 5 inputs.*no others turn up"));
}

TEST_F(Hunt, ReachesTheLargestInputs) {
  write("sum.yaml", replace_all(read("sum.yaml"), "200000", "3000"));
  EXPECT_EQ(hunt(summing("", "if (n == 3000) abort();")).status, 1);
  EXPECT_TRUE(read("found.in").starts_with("3000\n"));
}

TEST_F(Hunt, ShrinksAnOverflowInAHugeFileToAHandful) {
  std::string huge =
      "\xEF\xBB\xBF"
      "200000\r\n";
  for (int i = 0; i < 200000; ++i) huge += std::to_string(900000000 + i) + ' ';
  write("큰 test.IN", huge);
  const Ran ran = hunt(summing("sum = (int)sum;"), {"--from", "큰 test.IN"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_TRUE(read("found.in").starts_with("3\n")) << read("found.in");
  EXPECT_EQ(read("큰 test.IN"), huge);
}

TEST_F(Hunt, ShrinksADepthFaultToTheSmallestTree) {
  write("tree.yaml", "input:\n  - line: {n: 1..10^5}\n  - edges: {tree: n}\nsolution: depth.c\n");
  const std::string depth = R"(#include <stdio.h>
int head[100001], next[200002], to[200002], edges;
void add(int u, int v) { to[++edges] = v; next[edges] = head[u]; head[u] = edges; }
int depth(int u, int parent) {
  int most = 0;
  for (int e = head[u]; e; e = next[e]) {
    int below = to[e] == parent ? 0 : 1 + depth(to[e], u);
    if (below > most && below < CAP) most = below;
  }
  return most;
}
int main(void) {
  int n, u, v;
  for (scanf("%d", &n); scanf("%d %d", &u, &v) == 2;) add(u, v), add(v, u);
  printf("%d\n", depth(1, 0));
})";
  write("depth.c", replace_all(depth, "CAP", "1000000"));
  EXPECT_EQ(hunt(replace_all(depth, "CAP", "5"), {"--runs", "5000"}, "tree.yaml").status, 1);
  EXPECT_TRUE(read("found.in").starts_with("6\n")) << read("found.in");
}

TEST_F(Hunt, KeepsTheKindOfFailure) {
  write("given.in", "6\n5 5 5 5 5 5\n");
  const Ran ran = hunt(summing("", "if (n >= 4) abort(); if (n == 2) return 3; sum++;"),
                       {"--from", "given.in"});
  EXPECT_THAT(ran.out, ContainsRegex("RE.*SIGABRT"));
  EXPECT_EQ(read("found.in"), "4\n1 1 1 1\n");
}

TEST_F(Hunt, ShrinksAnEndlessLoop) {
  const Ran ran = hunt(summing("while (i == 1) spin++;"), {"--time", "200ms", "--runs", "5000"});
  EXPECT_THAT(ran.out, HasSubstr("mine.c: TLE"));
  EXPECT_TRUE(read("found.in").starts_with("2\n")) << ran;
}

TEST_F(Hunt, TakesASlowSolutionAsACeiling) {
  add_to_problem("solution_time: 100ms\n");
  write("right.c", summing("while (n > 100) spin++;"));
  const Ran ran = hunt(summing("", "if (n > 100) sum++;"), {"--runs", "200"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("the solution was too slow"));
}

TEST_F(Hunt, NeedsNoConfig) {
  write("sample.in", "3\r\n4 8 15\r\n");
  const Ran ran = hunt(summing("", "if (n == 2) sum++;"),
                       {"--solution", "right.c", "--runs", "5000"}, "sample.in");
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.err, ContainsRegex("guessed.*\n.*n: 1\\.\\."));
  EXPECT_TRUE(read("found.in").starts_with("2\n"));
  EXPECT_THAT(hunt(summing(), {}, "sample.in").err, HasSubstr("--solution"));
}

TEST_F(Hunt, StaysWithinExternalValidators) {
  write("even.c", summing("", "return n % 2;"));
  add_to_problem("validators: [even.c]\n");
  EXPECT_EQ(hunt(summing("", "if (n >= 3) sum++;")).status, 1);
  EXPECT_EQ(read("found.in"), "4\n1 1 1 1\n");
}

TEST_F(Hunt, AsksTheProblemsOwnChecker) {
  write("near.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  long long got, wanted;
  fscanf(fopen(argv[2], "r"), "%lld", &got);
  fscanf(fopen(argv[3], "r"), "%lld", &wanted);
  return llabs(got - wanted) > 2;
})");
  add_to_problem("checker: near.c\n");
  EXPECT_EQ(hunt(summing("sum++;")).status, 1);
  EXPECT_EQ(read("found.in"), "3\n1 1 1\n");
}

TEST_F(Hunt, TalksToAnInteractor) {
  write("secret.c", R"(#include <stdio.h>
int main(int argc, char** argv) {
  int secret, guess;
  fscanf(fopen(argv[1], "r"), "%d", &secret);
  for (int tries = 0; tries < 3 && scanf("%d", &guess) == 1; tries++) {
    printf("%d\n", guess == secret);
    fflush(stdout);
    if (guess == secret) return 0;
  }
  return 1;
})");
  write("guess.yaml", "input:\n  - line: {secret: 1..1000}\ninteractor: secret.c\n");
  const Ran ran = hunt(R"(#include <stdio.h>
int main(void) {
  int right = 0;
  for (int guess = 1; !right; guess++) {
    printf("%d\n", guess);
    fflush(stdout);
    if (scanf("%d", &right) != 1) break;
  }
})",
                       {"--runs", "5000"}, "guess.yaml");
  EXPECT_EQ(read("found.in"), "4\n") << ran;
  EXPECT_THAT(ran.out, ContainsRegex("conversation.*\n4 +>1\n +<0\n"));
}

TEST_F(Hunt, SanitizersExposeAProgramThatAnswersRightly) {
  const std::string program = summing("static volatile char seen[4]; if (i <= 4) seen[i] = 1;");
  const Ran ran = hunt(program, {"--sanitize", "--runs", "5000"});
  EXPECT_THAT(ran.out, HasSubstr("out of bounds")) << ran;
  EXPECT_EQ(read("found.in"), "5\n1 1 1 1 1\n");
}

TEST_F(Hunt, GivesTheSameInputAtAnyNumberOfJobs) {
  const std::string program = summing("", "if (n > 3 && sum % 11 == 7) sum++;");
  hunt(program, {"-j", "1", "--runs", "5000", "--seed", "1"});
  const std::string first = read("found.in");
  hunt(program, {"-j", "3", "--runs", "5000", "--seed", "1"});
  EXPECT_EQ(read("found.in"), first);
}

TEST_F(Hunt, KeepsTheBestSoFarOnCtrlC) {
  // It crashes at once on the first input, and takes its time over any that is much shorter.
  write("mine.c", summing("", "while (n < 20) spin++; abort();"));
  Running running =
      start({"judge", "hunt", "sum.yaml", "mine.c", "-o", "found.in", "--time", "60s", "--from",
             write("given.in", "40\n" + join({40, "7"}, " ") + "\n").string()});
  while (running.err_so_far().find("shrinking") == std::string::npos) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  ::kill(running.pid(), SIGINT);
  const Ran ran = running.wait();
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.err, HasSubstr("stopped early"));
  EXPECT_TRUE(exists("found.in"));
}

TEST_F(Hunt, RefusesWhatCannotWork) {
  write("bad.in", "2\n1 0\n");
  const Ran invalid = hunt(summing(), {"--from", "bad.in"});
  EXPECT_EQ(invalid.status, 2);
  EXPECT_THAT(invalid.err, HasSubstr("bad.in:2:3"));

  EXPECT_EQ(run({"judge", "hunt", "sum.yaml", "mine.c", "-o", "mine.c"}).status, 2);
  EXPECT_EQ(read("mine.c"), summing());

  EXPECT_THAT(hunt("int main( {").err, HasSubstr("error"));

  write("right.c", "int main(void) { return 1; }");
  const Ran broken = hunt(summing());
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr("the solution failed"));
  EXPECT_THAT(broken.out, Not(HasSubstr("no counterexample")));
}

}  // namespace
}  // namespace gauntlet::test
