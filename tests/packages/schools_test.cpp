// Hydro, DMOJ, DOMjudge's flat layout, and the formats that are only recognised.
#include "tests/packages/package.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The answers are twice the inputs, which are 1, 2 and 30.
Files::Contents with_three_tests(Files::Contents files, const std::string& folder = "") {
  for (const auto& [name, n] : {std::pair{"1", 1}, {"2", 2}, {"3", 30}}) {
    files[folder + name + ".in"] = std::to_string(n);
    files[folder + name + ".out"] = std::to_string(2 * n);
  }
  return files;
}

std::string wrong_on(int n) {
  return "read n; echo $((n == " + std::to_string(n) + " ? 0 : 2 * n))";
}

TEST(Hydro, FilesPairByNameAndShareWholePointsWithTheLargerLast) {
  const Files problem(with_three_tests({{"problem.yaml", "pid: P1\ntitle: Twice"}}, "testdata/"));
  EXPECT_EQ(problem.script(wrong_on(1)).score, 67);
  EXPECT_EQ(problem.script(wrong_on(30)).score, 66);
  EXPECT_EQ(problem.script("read n; echo \"$((2 * n)) \"; echo").verdict, "AC");
  EXPECT_EQ(problem.script("read n; echo \" $((2 * n))\"").verdict, "WA");
  problem.put("testdata/config.yaml", "checker_type: strict");
  EXPECT_EQ(problem.script("read n; echo $((2 * n)); echo").verdict, "WA");
  EXPECT_EQ(problem.script("read n; printf $((2 * n))").verdict, "AC");
}

TEST(Hydro, SubtasksFollowTheirTypesAndConditions) {
  const Files problem(with_three_tests({{"config.yaml", R"(time: 500ms
subtasks:
  - {score: 20, cases: [{input: 1.in, output: 1.out}]}
  - {type: max, if: [1], cases: [{input: 2.in, output: 2.out}, {input: 3.in, output: 3.out}]})"}}));
  EXPECT_EQ(problem.script(wrong_on(1)).score, 0);
  EXPECT_EQ(problem.script(wrong_on(2)).score, 100);
  problem.edit("config.yaml", "type: max", "time: 2s");
  EXPECT_THAT(problem.script("true").ran.err, HasSubstr("differ from test to test"));
}

TEST(Hydro, EachKindOfCheckerIsCalledInItsOwnWay) {
  const Files problem(with_three_tests({}));
  for (const auto& [type, checker, score] :
       std::vector<std::tuple<std::string, std::string, double>>{
           {"testlib", "cmp -s $2 $3 && exit; echo points 50 >&2; exit 7", 83},
           {"syzoj", "cmp -s user_out answer && echo 100 || echo 50", 83},
           {"lemon", "cmp -s $2 $3 && echo $4 >$5 || echo 1 >$5", 68},
           {"hustoj", "cmp -s $2 $3 || exit 9", 67},
           {"qduoj", "[ $(cat $2) = $((2 * $(cat $1))) ]", 67}}) {
    problem.put("config.yaml", "checker: c.sh\nchecker_type: " + type);
    problem.put("c.sh", checker);
    const Judged result = problem.script(wrong_on(1));
    EXPECT_EQ(result.score, score) << type << result;
  }
}

TEST(Dmoj, BatchesDependOnEachOtherAndAFailureWithoutPointsEndsTheRest) {
  const Files problem(with_three_tests({{"init.yml", R"(test_cases:
- {in: 1.in, out: 1.out, points: 0}
- {points: 10, batched: [{in: 2.in, out: 2.out}]}
- {points: 20, dependencies: [1], batched: [{in: 3.in, out: 3.out}]}
- {in: 3.in, out: 3.out, points: 5})"}}));
  EXPECT_EQ(problem.script(wrong_on(1)).score, 0);
  EXPECT_EQ(problem.script(wrong_on(2)).score, 5);
  const Judged right = problem.script("echo; " + wrong_on(0));
  EXPECT_EQ(right.score, 35) << right;
  EXPECT_THAT(right.ran.err, HasSubstr("init.yml states no time limit"));
}

TEST(Dmoj, EveryLineEndsWithALineFeedUnlessTheDataIsBinary) {
  const Files problem(
      Files::Contents{{"init.yml", "checker: identical\ntest_cases: [{in: 1.in, out: 1.out}]"}});
  problem.write("p/1.in", "1\r2\r\n3");
  problem.write("p/1.out", "1\n2\n3\n");
  EXPECT_EQ(problem.script("exec cat").verdict, "AC");
  problem.edit("init.yml", "", "binary_data: true");
  EXPECT_EQ(problem.script("exec cat").verdict, "WA");
}

TEST(Dmoj, AGeneratorWritesTheAnswerOnStderrAndLinesCount) {
  const Files problem({{"init.yml", "generator: g.sh\ntest_cases: [{generator_args: [9000]}]"},
                       {"g.sh", "echo $1; seq $1 >&2"}});
  EXPECT_EQ(problem.script("read n; seq $n").verdict, "AC");
  EXPECT_EQ(problem.script("read n; echo $(seq $n)").verdict, "WA");
  problem.edit("init.yml", "", "checker: sorted");
  EXPECT_EQ(problem.script("read n; seq $n -1 1").verdict, "AC");
}

TEST(Dmoj, APythonCheckerGivesPointsButCannotSeeTheSubmission) {
  const Files problem(with_three_tests(
      {{"init.yml",
        "checker: {name: c.py, args: {part: 3}}\ntest_cases: [{in: 1.in, out: 1.out, points: 12}]"},
       {"c.py", R"(from dmoj.result import CheckerResult
def check(output, answer, part, **more):
    return output == answer or CheckerResult(True, part))"}}));
  EXPECT_EQ(problem.script(wrong_on(0)).score, 12);
  EXPECT_EQ(problem.script(wrong_on(1)).score, 3);
  problem.edit("c.py", "output == answer", "len(more['submission_source']) < 9");
  EXPECT_EQ(problem.script(wrong_on(0)).verdict, "JE");
}

TEST(Dmoj, ASignatureGraderSetsTheSubmissionsMainAside) {
  const Files problem(with_three_tests(
      {{"init.yml",
        "signature_grader: {entry: g.c, header: f.h}\ntest_cases: [{in: 3.in, out: 3.out}]"},
       {"f.h", "typedef int number;\nnumber f(number);"},
       {"g.c",
        "#include <stdio.h>\n#include \"f.h\"\nint main(void) { int n; scanf(\"%d\", &n); "
        "printf(\"%d\", f(n)); }"}}));
  problem.write("g.c", "number f(number n) { return 2 * n; }\nint main(void) { return 1; }\n");
  EXPECT_EQ(judged(problem, "p", "g.c").verdict, "AC");
}

TEST(Domjudge, TheFlatLayoutKeepsItsLimitAndItsSubmissions) {
  const Files problem(with_three_tests({{"domjudge-problem.ini", "timelimit = 7"},
                                        {"a.sh", wrong_on(0) + " # @EXPECTED_RESULTS@: CORRECT"}}));
  const Ran ran = problem.verify();
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("7 s now"), HasSubstr("accepted/a.sh")));
}

TEST(Formats, WhatWeCannotJudgeIsNeverAPlainFolder) {
  for (const auto& [file, text, said] : std::vector<std::array<std::string, 3>>{
           {"problem.conf", "n_tests 3", "UOJ"},
           {"config.yml", "1.in: {timeLimit: 1000, subtaskId: 0}", "Luogu"},
           {"config.yml", "title: T\ntime_limit: 1000", "SIO2"},
           {"day1.cdf", "{\"contestTitle\": \"\"}", "LemonLime"},
           {"a/b/c/d/problem.conf", "n_tests 3", "a/b/c/d"},
           {"task.toml", "", "task-maker"},
           {"task.yaml", "name: t", "no tests in gen/GEN or input/"},
           {"gen/GEN", "1", "no task.yaml"},
           {"config.yaml", "type: objective", "'objective'"},
           {"config.yaml", "time: 1s\nchekcer: c.cpp", "did you mean 'checker'"},
           {"config.yaml", "cases: [{input: ../private}]", "not a path inside"},
           {"init.yml", "custom_judge: j.py", "custom_judge"},
           {"init.yml", "test_cases+: []", "Python code"},
           {"domjudge-problem.ini", "special_compare = float", "special_compare"}}) {
    const Ran ran = Files(with_three_tests({{file, text}})).script("true").ran;
    EXPECT_EQ(ran.status, 2) << file << ran;
    EXPECT_THAT(ran.err, HasSubstr(said));
  }
}

TEST(Formats, TestsThatAreNamedApartFromTheirTaskAreWarnedOf) {
  const Files problem(with_three_tests({{"init.yml", "checker: c.py"}}, "tests/"));
  EXPECT_THAT(judged_script(problem, "p/tests", "true").ran.err,
              HasSubstr("belong to the DMOJ task"));
}

}  // namespace
}  // namespace gauntlet::test
