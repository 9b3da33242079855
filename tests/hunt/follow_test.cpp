#include <signal.h>

#include <thread>

#include "tests/hunt/fixtures.h"

namespace gauntlet::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// Short inputs keep the runs before tracing starts cheap.
class Following : public SumProblem {
 protected:
  Following() { write("sum.yaml", replace_all(read("sum.yaml"), "200000", "3")); }

  Ran hunt(const std::string& file, const std::string& program, std::vector<std::string> more) {
    write(file, program);
    more.insert(more.begin(), {"judge", "hunt", "sum.yaml", file, "-o", "found.in"});
    return run(more);
  }
};

TEST_F(Following, SolvesForARareValueAtAnyNumberOfJobs) {
  const std::string program = summing("", "if (n == 1 && sum % 1000003 == 424242) sum++;");
  const Ran ran = hunt("mine.c", program, {"--runs", "9000", "-j", "1", "--seed", "1"});
  ASSERT_EQ(ran.status, 1) << ran;
  const std::string found = read("found.in");
  EXPECT_EQ(std::stoll(found.substr(2)) % 1000003, 424242);
  hunt("mine.c", program, {"--runs", "9000", "-j", "3", "--seed", "1"});
  EXPECT_EQ(read("found.in"), found);
}

TEST_F(Following, ReachesACaseThatOnlyTheReferenceHas) {
  write("right.c", summing("if (3 * x + 1 == 296296297) sum = 0;"));
  const Ran ran = hunt("mine.c", summing(), {"--runs", "9000"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_EQ(read("found.in"), "1\n98765432\n");
}

TEST_F(Following, TracesPythonThatRenamesBuiltinsAndImportsItsOwnModule) {
  write("mine/rule.py", "K = sum(i * i for i in range(1000))\ndef odd(x): return 0 < x == K + 7\n");
  write("mine/main.py",
        "import sys\nfrom rule import odd\ntype = ord = zip = str = input()\n"
        "a = [int(x) for x in input().split()]\nprint(sum(a) + odd(a[0]))\nsys.exit(0)\n");
  const Ran ran = run({"judge", "hunt", "sum.yaml", "mine", "-o", "found.in", "--runs", "9000"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_EQ(read("found.in"), "1\n332833507\n");
}

TEST_F(Following, NeverBlamesAProgramForWhatOnlyItsTracedBuildDoes) {
  write("languages.yaml",
        "languages: {c: {trace: {script: " + source_path("configs/trace/hooks.c").string() + R"(,
  flags: [-DTRACED, -fsanitize-coverage=trace-pc],
  prepare: {command: "{compiler} -c -o {out}/h.o -x c {script}", flags: "{prepared}/h.o"}}}})");
  const Ran ran = hunt("mine.c", summing("", "\n#ifdef TRACED\nsum++;\n#endif\n"),
                       {"--runs", "2200", "--languages", "languages.yaml"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.err, ContainsRegex("tracing reached [1-9]"));
}

TEST_F(Following, ScalesUpWhatMakesTheWorkGrow) {
  write("sum.yaml", R"(input:
  - line: {n: 1..30000}
  - repeat: n
    index: i
    line: {parent: 0..i-1, x: 0..1}
limits: {time: 100ms}
solution: right.c
)");
  // A cursor walks the tree from each vertex to the next. Only two long chains in turn are slow.
  const std::string walk = R"(#include <stdio.h>
int up[100001], depth[100001];
int main(void) {
  int n, x;
  volatile int steps = 0;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) {
    scanf("%d %d", &up[i], &x);
    depth[i] = depth[up[i]] + 1;
    for (int a = i, b = i - 1; WALKS && x == i % 2 && a != b; steps++) {
      if (depth[a] > depth[b]) a = up[a]; else b = up[b];
    }
  }
  printf("%d\n", depth[n]);
})";
  write("right.c", replace_all(walk, "WALKS", "0"));
  write("mine.c", replace_all(walk, "WALKS", "1"));
  // Shrinking a timeout takes long, and is not what this is about.
  Running running = start({"judge", "hunt", "sum.yaml", "mine.c", "--runs", "9000"});
  while (!testing::Value(running.err_so_far(), ContainsRegex("shrinking|largest input|judge:"))) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  ::kill(running.pid(), SIGINT);
  const Ran ran = running.wait();
  EXPECT_THAT(ran.out, HasSubstr("mine.c: TLE")) << ran;
}

TEST_F(Following, StartsFromAStoredFailureAndThenFromThatFind) {
  add_to_problem("tests:\n  rare: {count: 1, with: {n: 3, a: 123456789}}\n");
  const std::string wrong = summing("if (x == 123456789) sum++;");
  EXPECT_EQ(hunt("mine.c", wrong, {"--runs", "20"}).status, 0);
  EXPECT_EQ(run({"judge", "sum.yaml", "mine.c"}).status, 1);
  EXPECT_THAT(hunt("mine.c", wrong, {"--runs", "20"}).err, HasSubstr("failed the test rare/"));
  EXPECT_EQ(read("found.in"), "1\n123456789\n");

  const std::string half_mended = summing("if (x == 123456789) sum--;");
  EXPECT_EQ(hunt("mine.c", half_mended, {"--runs", "20"}).status, 1);
  EXPECT_EQ(hunt("mine.c", half_mended, {"--runs", "20", "--seed", "2"}).status, 0);
}

TEST_F(Following, TriesEverySuppliedTest) {
  for (int i = 0; i < 40; ++i) {
    write("given/" + std::to_string(i) + ".in", "1\n" + std::to_string(7654300 + i) + "\n");
  }
  add_to_problem("tests:\n  given: {files: given}\n");
  const Ran ran = hunt("mine.c", summing("if (x == 7654339) sum++;"), {"--runs", "300"});
  EXPECT_EQ(ran.status, 1) << ran;
}

TEST_F(Following, IsInconclusiveWhereItCanHardlySearch) {
  const auto says = [&](const std::string& cause) {
    const Ran ran = hunt("mine.c", summing(), {"--runs", "100"});
    EXPECT_EQ(ran.status, 2) << ran;
    EXPECT_THAT(ran.err, ContainsRegex("inconclusive: .*" + cause));
    EXPECT_THAT(ran.out, Not(HasSubstr("passes")));
  };
  write("sum.yaml", "input:\n  - line: {n: 1}\n  - line: {x: 1..9}\nsolution: right.c\n");
  write("right.c", summing("if (x > 1) abort();"));
  says("only 1 input could be tried, as the solution failed on 8 inputs");

  add_to_problem("solution_time: 20ms\n");
  write("right.c", summing("while (x > 1) spin++;"));
  says("the solution did not finish 8 inputs, such as \"1.*If that input is not valid");

  write("none.c", "int main(void) { return 1; }");
  add_to_problem("validators: [none.c]\n");
  says("no input could be tried, as a validator refused");
}

}  // namespace
}  // namespace gauntlet::test
