// CMS and TPS tasks. In each, the answer is twice the input.
#include "tests/packages/package.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kRight = "read n; echo $((2 * n))";
constexpr const char* kRightBelowTen = "read n; echo $((2 * (n % 10)))";
// Half marks for a 0.
constexpr const char* kCmsChecker =
    "read a <$2; read b <$3; if [ $a = \"$b\" ]; then echo 1; elif [ 0 = \"$b\" ]; then echo 0.5; "
    "else echo 0; fi";

struct CmsTask : Files {
  CmsTask()
      : Files({{"task.yaml",
                "name: twice\ntime_limit: 1.5\nmemory_limit: 64\ninfile: ''\noutfile: ''"},
               {"gen/GEN",
                "# N\n#ST: 0\n#COPY: testo/in0.txt\n#ST: 30\n#STNAME: small\n3\n4 # even\n"
                "#ST: 70\n#STNAME: large\n#STDEP: small\n50"},
               {"gen/generatore.sh", "echo $1"},
               {"gen/valida.sh", "read n <$1; [ $2 = 3 ] || [ $n -lt 10 ]"},
               {"testo/in0.txt", "1"},
               {"sol/soluzione.sh", kRight}}) {}
};

TEST(Cms, GeneratedTestsRunOnceAndCountInEverySubtaskThatHasThem) {
  const CmsTask task;
  const Judged small = task.script(kRightBelowTen);
  EXPECT_THAT(small.names, ElementsAre("subtask1/000", "small/001", "small/002", "large/003"))
      << small;
  EXPECT_EQ(small.score, 30);
  EXPECT_THAT(small.ran.out + small.ran.err, HasSubstr("1.5 s"));
  EXPECT_EQ(task.script("read n; echo $((n == 3 ? 0 : 2 * n))").score, 0);
  task.put("cor/correttore.sh", kCmsChecker);
  EXPECT_EQ(task.script("read n; echo $((n == 50 ? 0 : 2 * n))").score, 65);
}

TEST(Cms, VerifyHoldsInputsToTheirSubtaskAndSolutionsToTheirChecks) {
  const CmsTask task;
  task.put("sol/digit.sh",
           std::string(kRightBelowTen) + "\n# @check-accepted: s*\n# @check-wrong-answer: large");
  EXPECT_EQ(task.verify().status, 0) << task.verify();
  task.edit("sol/digit.sh", "s*", "*");
  EXPECT_THAT(task.verify().out, HasSubstr("gets WA on large/003"));
  task.edit("gen/GEN", "4 # even", "40");
  EXPECT_THAT(task.verify().out, HasSubstr("small/002: the validator valida.sh refused it"));
}

TEST(Cms, AGeneratorFindsTheFilesThatItWouldInTheTasksFolder) {
  const CmsTask task;
  task.put("gen/GEN", "testo/in0.txt\n0");
  task.put("gen/generatore.sh", "[ $1 != 0 ] || set testo/testo.tex # unless getcwd\ncat $1");
  task.put("testo/testo.tex", "1");
  EXPECT_THAT(task.script("echo 2").verdicts, ElementsAre("AC", "AC"));
  task.put("testo/p.tex", "2");
  EXPECT_THAT(task.script("echo 2").verdicts, ElementsAre("AC", "WA"));
}

TEST(Cms, CasesGenTakesThePlaceOfGen) {
  const CmsTask task;
  task.put("gen/tens.sh", "echo ${1}0");
  task.put("gen/cases.gen",
           ": GEN default gen/generatore.sh N\n: GEN tens gen/tens.sh\n: CONSTRAINT $N < 99\n"
           ": SUBTASK 40 a\n'3'\n: SUBTASK 60 b\n: RUN tens 2\n: GEN tens\n3");
  const Judged small = task.script(kRightBelowTen);
  EXPECT_THAT(small.verdicts, ElementsAre("AC", "WA", "WA")) << small;
  EXPECT_EQ(small.score, 40);
}

TEST(Cms, ReadyFilesAreScoredAsStatedAndFilesAreTheDefault) {
  const Files task({{"task.yaml", "nome_breve: twice\ntimeout: 1\nn_input: 2"},
                    {"input/input0.txt", "3"},
                    {"output/output0.txt", "6"},
                    {"input/input1.txt", "30"},
                    {"output/output1.txt", "60"}});
  const std::string small = std::string("exec <input.txt >output.txt; ") + kRightBelowTen;
  EXPECT_EQ(task.script(kRight).score, 0);
  EXPECT_EQ(task.script(small).score, 50);
  task.edit("task.yaml", "",
            "score_type: GroupMin\nscore_type_parameters: [[10, '000'], [90, '00.']]");
  EXPECT_EQ(task.script(small).score, 10);
  task.edit("task.yaml", "GroupMin", "GroupThreshold");
  EXPECT_THAT(task.script(small).ran.err, HasSubstr("'GroupThreshold' is not supported"));
}

TEST(Cms, AManagerTalksToTwoProcessesThroughNamedPipes) {
  const CmsTask task;
  task.edit("task.yaml", "", "num_processes: 2\nuser_io: fifo_io");
  // Each process adds its number. The first sees the end of its input before the second is asked.
  task.put("check/manager.sh",
           "read n; echo $n >$2; read a <$1; echo $a >$4; read b <$3\n"
           "[ \"$b\" = $((n + 1)) ] && echo 1 || echo 0");
  const std::string reads = "echo noise; while read x; do n=$x; done <$1; ";
  EXPECT_EQ(task.script(reads + "echo $((n + $3)) >$2").score, 100);
  EXPECT_EQ(task.script(reads + "echo $n >$2").verdict, "WA");
  EXPECT_EQ(task.script("true").verdict, "WA");
  EXPECT_EQ(task.script("exit $3").verdict, "RE");
  task.put("check/manager.sh", "exit 1");
  EXPECT_EQ(task.script("read x <$1").verdict, "JE");
}

TEST(Cms, AnOutputOnlyTaskTakesFilesOrAProgram) {
  const CmsTask task;
  task.edit("task.yaml", "", "output_only: true");
  for (const auto& [name, text] : {std::pair{"000", "2"}, {"001", "6"}, {"002", "8"}}) {
    task.write(std::string("class/ann/output_") + name + ".txt", text);
  }
  for (const char* handed_in : {"class", "class/ann"}) {
    const Judged files = judged(task, "p", handed_in);
    EXPECT_EQ(files.score, 30) << files;
    EXPECT_THAT(files.message, HasSubstr("no output file"));
  }
  task.write("class/ann/3.out", "100");
  EXPECT_EQ(judged(task, "p", "class/ann").score, 100);
  EXPECT_EQ(task.script(kRight).score, 100);
}

struct TpsTask : Files {
  TpsTask()
      : Files(
            {{"problem.json",
              "{\n\t\"name\":\"twice\", \"title\":\"\\ud83d\\ude00\", \"type\":\"Batch\", "
              "\"time_limit\":1.0,\n"
              "\t\"memory_limit\":64, \"has_checker\":false}"},
             {"subtasks.json", R"({"subtask_sensitive_validators": ["v.sh {subtask}"], "subtasks": {
                   "full": {"index": 1, "score": 60}, "small": {"index": 0, "score": 40}}})"},
             {"solutions.json", R"({"a.py": {"verdict": "model_solution"},
                   "b.py": {"verdict": "incorrect", "except": {"small": "correct"}}})"},
             {"gen/data.py",
              "print('@testset odd\\nmanual 3\\n@subtask small\\n@include odd')\n"
              "print('@subtask full\\n@include small\\nsay 50')"},
             {"gen/manual/3", "3"},
             {"gen/say.sh", "echo $1"},
             {"gen/input.header", "secret"},
             {"validator/v.sh",
              "read s; read n; [ $s = secret ] && { [ $1 = full ] || [ $n -lt 10 ]; }"},
             {"grader/py/grader.py",
              "import twice\nassert input() == 'secret'\nprint(twice.f(int(input())))"},
             {"solution/a.py", "def f(n): return 2 * n"},
             {"solution/b.py", "def f(n): return 2 * (n % 10)"}}) {}
};

TEST(Tps, TestsComeFromGenDataAndFunctionsRunUnderTheGrader) {
  const TpsTask task;
  EXPECT_EQ(task.verify().status, 0) << task.verify();
  const Judged small = judged(task, "p", "p/solution/b.py");
  EXPECT_THAT(small.names, ElementsAre("small/odd-01", "full/1-01")) << small;
  EXPECT_EQ(small.score, 40);
  const Judged other = task.script(kRight);
  EXPECT_EQ(other.verdict, "CE");
  task.edit("solutions.json", "\"small\": \"correct\"", "\"full\": \"correct\"");
  EXPECT_THAT(task.verify().out, HasSubstr("gets WA on full/1-01"));
}

TEST(Tps, TwoStepsShareOnlyTheirMessage) {
  const TpsTask task;
  task.edit("problem.json", "Batch", "TwoSteps");
  task.put("grader/py/grader.py", R"(import sys, twice
if sys.argv[1] == "0": print(sys.stdin.read().split()[1], file=open(sys.argv[2], "w"))
else: print(twice.f(int(open(sys.argv[2]).read() + sys.stdin.read()))))");
  EXPECT_EQ(judged(task, "p", "p/solution/b.py").score, 40);
}

TEST(Tps, AnExportForCmsCountsMemoryInBytes) {
  const Files task(
      {{"problem.json",
        R"({"code": "twice", "task_type": "Batch", "time_limit": 1, "memory_limit": 67108864})"},
       {"subtasks/01-small.json", R"({"score": 25, "testcases": ["a"]})"},
       {"subtasks/02-full.json", R"({"score": 75, "testcases": ["a", "b"]})"},
       {"tests/a.in", "3"},
       {"tests/a.out", "6"},
       {"tests/b.in", "30"},
       {"tests/b.out", "60"}});
  const Judged small = task.script(kRightBelowTen);
  EXPECT_EQ(small.score, 25) << small;
  EXPECT_THAT(small.ran.out + small.ran.err, HasSubstr("64 MiB"));
}

}  // namespace
}  // namespace gauntlet::test
