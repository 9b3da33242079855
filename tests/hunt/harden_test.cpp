#include "tests/hunt/fixtures.h"

namespace gauntlet::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Harden : public SumProblem {
 protected:
  Harden() {
    write("weak/1.in", "2\n3 4\n");
    add_to_problem("tests:\n  weak: {files: weak}\n");
  }
};

TEST_F(Harden, AddsTestsUntilTheWrongSubmissionsFail) {
  add_to_problem("submissions: known\n");
  write("known/wrong_answer/overflow.c", summing("sum = (int)sum;"));
  write("known/wrong_answer/also.c", summing("", "sum = (int)sum;"));
  const std::string problem = read("sum.yaml");
  ASSERT_EQ(run({"judge", "sum.yaml", "known/wrong_answer/overflow.c"}).status, 0);

  const Ran ran = run({"judge", "harden", "sum.yaml", "--runs", "2000"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("Added 1 test to sum.kept"));
  EXPECT_EQ(read("sum.yaml"), problem);
  EXPECT_THAT(run({"judge", "sum.yaml", "known/wrong_answer/overflow.c"}).out,
              HasSubstr("kept/harden-"));
  EXPECT_THAT(run({"judge", "harden", "sum.yaml"}).out, HasSubstr("Added no tests"));
}

TEST_F(Harden, FindsTheWrongOnesInAPileOfAcceptedSubmissions) {
  write("pile/student1.c", summing());
  write("pile/student2.c", summing("", "if (n == 1) sum = 0;"));
  const Ran ran = run({"judge", "harden", "sum.yaml", "pile", "--runs", "100"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.out, ContainsRegex("student2.c +WA"));
  EXPECT_THAT(ran.out, Not(HasSubstr("student1")));
}

TEST_F(Harden, RefusesAProblemWithoutADescription) {
  write("weak/1.ans", "7\n");
  const Ran ran = run({"judge", "harden", "weak", "right.c"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("gen init"));
}

class Mutants : public testing::Test, public Workspace {
 protected:
  void write_problem(const std::string& solution) {
    write("weak/1.in", "3\n");
    write("cap.yaml", "input:\n  - line: {x: 0..20}\nsolution: " + solution +
                          "\ntests:\n  weak: {files: weak}\n");
  }
};

TEST_F(Mutants, HardenCatchesAllButTheEquivalentOne) {
  write("cap.py", "x = int(input())\nif x > 9:\n    x = 9\nprint(x)\n");
  write_problem("cap.py");
  const Ran before = run({"judge", "verify", "cap.yaml", "--mutants"});
  EXPECT_THAT(before.out, HasSubstr("catches 1 of 7 mutants"));
  EXPECT_THAT(before.out, ContainsRegex("cap.py:3:5: 'x = 9' is dropped"));

  const Ran ran = run({"judge", "harden", "cap.yaml", "--runs", "100"});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("Possibly equivalent mutants, with no counterexample:\n"
                                 "  cap.py:2:6: '>' became '>='\n"
                                 "  cap.py:2:8: '9' became '8'\n\n"));
  EXPECT_THAT(ran.out, HasSubstr("1 caught before, 5 after, 2 possibly equivalent"));
  EXPECT_THAT(run({"judge", "verify", "cap.yaml", "--mutants"}).out, HasSubstr("catches 5 of 7"));
}

TEST_F(Mutants, OfASlowReferenceAreNotCaughtForBeingSlow) {
  write("cap.py", R"(from time import process_time
assert any(process_time() > 0.2 for _ in iter(int, None))
print(int(input()) > 9))");
  write_problem("cap.py");
  const Ran ran = run({"judge", "verify", "cap.yaml", "--mutants", "--time", "30ms"});
  EXPECT_THAT(ran.out, HasSubstr("catches 1 of 4 mutants")) << ran;
}

TEST_F(Mutants, OfCppCompileAndRun) {
  write("cap.cpp", R"(#include <cstdio>
long long x;
int main() {
  if (std::scanf("%lld", &x)) while (x--) std::puts("*");
  else std::puts("?");
})");
  write_problem("cap.cpp");
  const Ran ran = run({"judge", "verify", "cap.yaml", "--mutants"});
  EXPECT_THAT(ran.out, HasSubstr("catches 3 of 5 mutants")) << ran;
  EXPECT_THAT(ran.out, HasSubstr("cap.cpp:2:1: 'long long' became 'int'"));
}

}  // namespace
}  // namespace gauntlet::test
