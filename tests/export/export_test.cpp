#include <cmath>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/hash.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kDoubling = R"(name: "Twice: it's 100%"
limits: {time: 1.5s, memory: 128MiB}
input: [line: {n: 1..100}]
solution: twice.sh
submissions: known
)";

class Export : public testing::Test {
 protected:
  Export() {
    workspace.write("twice.sh", "read n; echo $((2 * n))");
    workspace.write("samples/예 1.in", "2\n");
    workspace.write("known/wrong_answer/제곱 (1).sh", "read n; echo $((n * n))\r\n");
    submit("right", "echo $((2 * n))");
    submit("small", "echo $((n < 10 ? 2 * n : 0))");
    submit("spaced", "echo \" $((2 * n))\"");
    submit("not_two", "[ $n != 2 ] && echo $((2 * n))");
  }

  void submit(const std::string& name, const std::string& body) {
    workspace.write("batch/" + name + ".sh", "read n; " + body + "\n");
  }

  Ran export_problem(const std::string& rest,
                     const std::vector<std::string>& options = {"-o", "out"}) {
    workspace.write("p.yaml", std::string(kDoubling) + rest);
    std::vector<std::string> command = {"judge", "export", "p.yaml"};
    command.insert(command.end(), options.begin(), options.end());
    return workspace.run(command);
  }

  // "VERDICT SCORE" for each of the batch, by name.
  std::vector<std::string> outcomes(const std::string& problem) {
    const Ran ran = workspace.run({"judge", problem, "batch", "--json", "results.json"});
    EXPECT_LE(ran.status, 1) << ran;
    const auto results = nlohmann::json::parse(workspace.read("results.json"));
    std::vector<std::string> lines;
    for (const auto& submission : results["submissions"]) {
      lines.push_back(submission["verdict"].get<std::string>() + " " +
                      std::to_string(std::lround(submission["score"].get<double>())));
    }
    return lines;
  }

  Workspace workspace;
};

TEST_F(Export, APassFailProblemReadsBackTheSameFromAFolderOrZip) {
  const std::string tests = R"(checker: exact
tests:
  sample: {files: samples, public: true}
  z: {count: 2, require: n < 10}
  a: {with: {n: max}})";
  for (const std::string target : {"out", "deep/out.zip"}) {
    const Ran ran = export_problem(tests, {"-o", target});
    ASSERT_EQ(ran.status, 0) << ran;
    EXPECT_EQ(outcomes(target), outcomes("p.yaml"));
  }
  EXPECT_THAT(workspace.read("out/problem.yaml"), HasSubstr("memory: 128"));
  EXPECT_EQ(workspace.read("out/domjudge-problem.ini"), "timelimit='1.5'\n");
  EXPECT_TRUE(workspace.exists("out/submissions/accepted/twice.sh"));
  const Ran verified = workspace.run({"judge", "verify", "out"});
  EXPECT_EQ(verified.status, 0) << verified;

  const std::string validator = workspace.path("out/input_validators/description.py").string();
  EXPECT_EQ(workspace.run({validator}, "50\n").status, 42);
  EXPECT_EQ(workspace.run({validator}, "50\r\n").status, 43);
  EXPECT_EQ(workspace.run({validator, "--group", "1-z"}, "50\n").status, 43);
}

TEST_F(Export, PointsAndDependenciesReadBackTheSame) {
  const Ran ran = export_problem(R"(tests:
  sample: {files: samples, public: true, points: 10}
  small: {count: 2, with: {n: 3..9}, points: 20, score: all, needs: [sample]}
  large: {with: {n: max}, points: 30, score: min}
  last: {with: {n: 5}, points: 40, needs: [small]})");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(outcomes("out"), ElementsAre("RE 30", "AC 100", "WA 70", "AC 100"));
  EXPECT_EQ(outcomes("out"), outcomes("p.yaml"));
  const Ran verified = workspace.run({"judge", "verify", "out"});
  EXPECT_EQ(verified.status, 0) << verified;
}

TEST_F(Export, LegacyScoringKeepsTheScoresAndAcceptsWhatEarnsAny) {
  const Ran ran = export_problem(R"(tests:
  sample: {files: samples, public: true}
  small: {count: 3, with: {n: 3..9}, points: 20, needs: [sample]}
  large: {with: {n: max}, points: 30, score: all}
  last: {with: {n: 2}, points: 50, needs: [small]}
  two: {with: {n: 2}, points: 5})",
                                 {"-o", "out", "--format", "legacy"});
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(outcomes("p.yaml"), ElementsAre("RE 30", "AC 105", "WA 75", "AC 105"));
  EXPECT_THAT(outcomes("out"), ElementsAre("AC 30", "AC 105", "AC 75", "AC 105"));
  EXPECT_TRUE(workspace.exists("out/submissions/partially_accepted"));
  const Ran verified = workspace.run({"judge", "verify", "out"});
  EXPECT_EQ(verified.status, 0) << verified;
}

TEST_F(Export, TestlibAndCmsCheckersKeepTheirScores) {
  workspace.write("half.h", "#define HALF \"points 0.5\"\n");
  workspace.write("check.c", R"(#include <stdio.h>
#include "half.h"
int number(char* name) { int n = -1; fscanf(fopen(name, "r"), "%d", &n); return n; }
int main(int c, char** v) {
  if (number(v[2]) == 0) return fputs(HALF, stderr), 7;
  return number(v[2]) != number(v[3]);
})");
  workspace.write("check.py", R"(import sys
answer, output = (int(open(name).read()) for name in sys.argv[2:4])
print(1 if answer == output else 0.5 if output == 0 else 0))");
  submit("wrong", "echo 1");
  for (const std::string checker : {"check.c", "cms:check.py"}) {
    const Ran ran = export_problem("checker: " + checker + R"(
tests:
  large: {with: {n: max}, points: 60}
  small: {with: {n: 3}, points: 40, needs: [large]})",
                                   {"-o", "out", "--force"});
    ASSERT_EQ(ran.status, 0) << ran;
    EXPECT_THAT(outcomes("out"), ElementsAre("AC 100", "AC 100", "WA 30", "AC 100", "WA 0"));
    EXPECT_EQ(outcomes("out"), outcomes("p.yaml"));
  }
}

TEST_F(Export, InteractorsAndExternalValidatorsAreCarriedOver) {
  workspace.write("talk.sh", "read n < $1; echo $n; read reply; [ \"$reply\" = $((2 * n)) ]");
  workspace.write("even.sh", "read n; [ $((n % $1)) = 0 ]");
  const Ran ran = export_problem(R"(interactor: talk.sh
validators: [{run: [even.sh, 2]}]
tests: {small: {with: {n: 4}}, large: {with: {n: max}}})");
  ASSERT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(outcomes("out"), ElementsAre("AC 100", "AC 100", "WA 50", "AC 100"));
  workspace.write("odd.in", "3\n");
  EXPECT_EQ(workspace.run({"gen", "validate", "out", "odd.in"}).status, 1);
}

TEST_F(Export, AValidatorWorksAfterDomjudgeHasFlattenedIt) {
  workspace.write("lib/same.sh", "same() { cmp -s \"$1\" \"$2\"; }\n");
  workspace.write("testlib.sh", ". \"$(dirname \"$0\")/lib/same.sh\"; same $2 $3");
  workspace.write(
      "kattis.sh",
      ". \"$(dirname \"$0\")/lib/same.sh\"; [ $4 = x ] && same - $2 && exit 42; exit 43");
  const std::string import = R"(rm -rf all flat; mkdir flat; python3 -m zipfile -e out.zip all
    find all/output_validators -type f -exec cp {} flat \; ; cd flat
    sh build; echo 4 >ans; echo 4 | ./run ans ans .; a=$?; echo 5 | ./run ans ans .; echo $a $?)";
  for (const std::string checker :
       {"testlib.sh", "{program: kattis.sh, protocol: kattis, args: x}"}) {
    const Ran ran =
        export_problem("tests: {a: {count: 1}}\nchecker: " + checker, {"-o", "out.zip", "--force"});
    ASSERT_EQ(ran.status, 0) << ran;
    EXPECT_EQ(workspace.run({"sh", "-c", import}).out, "42 43\n");
  }
  EXPECT_THAT(workspace.run({"python3", "-m", "zipfile", "-l", "out.zip"}).out,
              HasSubstr("submissions/accepted/ "));
}

TEST_F(Export, AZipIsForDomjudgeUnlessItIsForKattis) {
  const std::string tests = "tests: {a: {count: 3, with: {n: 3..9}, points: 10}}\n";
  ASSERT_EQ(export_problem(tests, {"-o", "out.zip"}).status, 0);
  EXPECT_THAT(workspace.read("out.zip"), HasSubstr("data/secret/1-a/3-test/testdata.yaml"));
  EXPECT_THAT(export_problem(tests, {"-o", "new.zip", "--format", "2025-09"}).err,
              HasSubstr("for DOMjudge"));
  workspace.write("half.sh", "cmp -s $2 $3 && echo 1 || echo 0.5");
  const std::string shares = tests + "checker: cms:half.sh";
  EXPECT_THAT(export_problem(shares, {"-o", "new.zip"}).err, HasSubstr("'score: all'"));
  ASSERT_EQ(export_problem(shares, {"-o", "new.zip", "--for", "kattis"}).status, 0);
  EXPECT_THAT(outcomes("new.zip"), ElementsAre("AC 10", "AC 10", "AC 10", "WA 5"));
}

TEST_F(Export, WhatCannotBeExpressedStopsItByName) {
  for (const auto& [rest, named] : std::map<std::string, std::string>{
           {"input_file: input.txt", "input_file"},
           {"grader: twice.sh", "a grader"},
           {"checker: {ignore: [Enter]}", "'ignore'"},
           {"tests: {a: {count: 1, points: 2.5}}", "2.5 points of 'a'"},
           {"tests: {a: {count: 1, score: all}}", "without points"}}) {
    const Ran ran = export_problem(rest);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(named));
    EXPECT_FALSE(workspace.exists("out"));
  }
}

TEST_F(Export, OverwritesOnlyWithForceAndNeverWhatItDidNotWrite) {
  ASSERT_EQ(export_problem("tests: {old: {count: 1}, b: {count: 1}}").status, 0);
  workspace.write("out/problem_statement/problem.en.tex", "mine");
  const Digest before = hash_tree(workspace.path("out"));
  EXPECT_THAT(export_problem("").err, HasSubstr("--force"));
  EXPECT_EQ(hash_tree(workspace.path("out")), before);

  EXPECT_EQ(export_problem("tests: {a: {count: 1}}", {"-o", "out", "--force"}).status, 0);
  EXPECT_FALSE(workspace.exists("out/data/secret/1-old"));
  EXPECT_EQ(workspace.read("out/problem_statement/problem.en.tex"), "mine");

  workspace.write("data/1.in", "1\n");
  EXPECT_THAT(export_problem("tests: {a: {files: data}}", {"-o", ".", "--force"}).err,
              HasSubstr("which this command reads"));
  EXPECT_TRUE(workspace.exists("data/1.in"));
}

}  // namespace
}  // namespace gauntlet::test
