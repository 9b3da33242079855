#include <fmt/core.h>

#include "core/base/text.h"
#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A script that prints `formula` of the input's two numbers.
std::string script_of(std::string_view formula) {
  return fmt::format("read a b; echo $(({}))\n", formula);
}

class Counterexamples : public Classroom {
 protected:
  Counterexamples() {
    write("sum.sh", script_of("a + b"));
    write("sum.yaml",
          "input: [line: {a: 0..10^9, b: 0..10^9}]\nsolution: sum.sh\n"
          "tests: {secret: {files: secret}}\n");
    write("secret/1.in", "31337 27182\n");
  }

  void hunt(std::vector<std::string> arguments = {"sum.yaml", "class"}) {
    arguments.insert(arguments.end(), {"--feedback", "notes", "--counterexamples"});
    judge(arguments);
  }

  std::string input_for(std::size_t index) const {
    return row(index).at("counterexample").at("input");
  }
};

TEST_F(Counterexamples, GoIntoTheFeedbackAndChangeNoScore) {
  write("class/crash.sh", "read a b; [ $b -ge 7 ] && { echo oh no >&2; exit 3; }; echo $((a + b))");
  write("class/minus.sh", script_of("a - b"));
  write("class/right.sh", script_of("b + a"));
  write("class/unbuilt.c", "int main() { return missing; }");
  hunt();
  EXPECT_THAT(verdicts(results),
              ElementsAre("crash.sh RE", "minus.sh WA", "right.sh AC", "unbuilt.c CE"));
  EXPECT_THAT(read("notes/minus.sh.txt"),
              HasSubstr("input:\n    0 1\n  expected output:\n    1\n  actual output:\n    -1\n"));
  EXPECT_THAT(read("notes/crash.sh.txt"), AllOf(HasSubstr("    0 7\n"), HasSubstr("oh no")));
  EXPECT_TRUE(row(2).at("counterexample").is_null());
  EXPECT_FALSE(row(3).contains("counterexample"));
  EXPECT_THAT(ran.err, HasSubstr("found a counterexample for 2 of 2"));
}

TEST_F(Counterexamples, OfAnAcceptedProgramAreForTheTeacherAlone) {
  write("class/lucky.sh", script_of("a == b ? 1 : a + b"));
  judge({"sum.yaml", "class", "--feedback", "plain"});
  hunt();
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err, HasSubstr("lucky.sh is accepted for sum, but wrong on \"0 0\""));
  EXPECT_EQ(read("notes/lucky.sh.txt"), read("plain/lucky.sh.txt"));
}

TEST_F(Counterexamples, AreNeverAHiddenTestNorShrunkFromOne) {
  write("secret/2.in", "0 0\r\n");
  write("class/always.sh", "echo wrong");
  write("class/only_on_the_test.sh", script_of("a + b + (a + b == 0)"));
  write("class/on_its_value.sh", script_of("a + b + (a * 7 % 1000000007 == 219359)"));
  write("sum.yaml", replace_all(read("sum.yaml"), "b: 0..10^9", "b: 0..10^5"));
  hunt();
  EXPECT_THAT(input_for(0), testing::AnyOf("0 1\n", "1 0\n"));
  for (const char* name : {"on_its_value", "only_on_the_test"}) {
    EXPECT_THAT(read(fmt::format("notes/{}.sh.txt", name)),
                AllOf(HasSubstr("No small input"), Not(testing::ContainsRegex("31337|0 0"))));
  }
}

TEST_F(Counterexamples, AreSharedAcrossTheClass) {
  // No hunt would find the second's input; the first's shrinks to it.
  write("secret/2.in", "999999999 5\n");
  write("class/a.sh", script_of("a >= 29999 ? -1 : a + b"));
  write("class/b.sh", script_of("a % 100003 * 7 == 209993 || a * 7 == 219359 ? -1 : a + b"));
  hunt();
  EXPECT_EQ(input_for(0), "29999 0\n");
  EXPECT_EQ(input_for(1), "29999 0\n");
}

TEST_F(Counterexamples, NameEachStudentsOwnFileInACrash) {
  for (const char* name : {"class/first.py", "class/second.py"}) write(name, "print(1 // 0)\n");
  hunt();
  EXPECT_THAT(read("notes/second.py.txt"),
              AllOf(HasSubstr(" in second.py, line 1"), Not(HasSubstr("first"))));
}

TEST_F(Counterexamples, IncludeEndlessLoops) {
  write("class/loop.sh", "read a b; while [ $a -gt 2 ]; do :; done; echo $((a + b))");
  hunt({"sum.yaml", "class", "--time", "200ms"});
  EXPECT_EQ(row(0).at("counterexample").at("verdict"), "TLE");
}

TEST_F(Counterexamples, SayWhatAProblemLacks) {
  write("class/s1/a.sh", script_of("a - b"));
  write("class/s1/b.sh", kHalf);
  hunt({"double", "class"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("double has no description"));
  write("bare.yaml", "input: [line: {n: 0..9}]\ntests: {own: {files: double}}\n");
  hunt({"bare.yaml", "class"});
  EXPECT_THAT(ran.err, HasSubstr("bare has no reference solution"));
  EXPECT_THAT(run({"judge", "sum.yaml", "class", "--counterexamples"}).err,
              HasSubstr("needs --feedback"));

  write("hw.yaml",
        "problems: [{problem: sum.yaml, match: a.sh}, {problem: double, match: b.sh}]\n");
  hunt({"hw.yaml", "class"});
  EXPECT_THAT(ran.err, HasSubstr("warning: --counterexamples: double has no description"));
  EXPECT_THAT(read("notes/s1.txt"), HasSubstr("input:\n    0 1\n"));
}

TEST_F(Counterexamples, SurviveShardsAndAMerge) {
  write("class/lucky.sh", script_of("a == b ? 1 : a + b"));
  write("class/minus.sh", script_of("a - b"));
  for (const std::string shard : {"1", "2"}) {
    run({"judge", "sum.yaml", "class", "--counterexamples", "--shard", shard + "/2", "--json",
         shard + ".json"});
  }
  ran = run({"judge", "merge", "1.json", "2.json", "--feedback", "notes", "--html", "r.html"});
  EXPECT_THAT(ran.err, HasSubstr("lucky.sh is accepted"));
  EXPECT_THAT(read("notes/minus.sh.txt"), HasSubstr("input:\n    0 1\n"));
  EXPECT_THAT(read("r.html"), HasSubstr("echo $((a - b))"));
}

}  // namespace
}  // namespace gauntlet::test
