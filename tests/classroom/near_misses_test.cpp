// Right programs pass, and what nearly passes says why it does not.
#include "core/base/text.h"
#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class NearMisses : public Classroom {
 protected:
  std::string said(std::size_t index, const char* what = "message") const {
    return row(index).at("tests").at(0).value(what, "");
  }
};

TEST_F(NearMisses, AreCountedWithTheOptionThatAcceptsThem) {
  write("d/a.sh", "printf 'Enter n: '; read n; echo $((2 * n)).0");
  write("d/b.sh", std::string(kRight) + "exit 1");
  write("d/c.py", "print(2 * int(input()))\ninput()\n");
  write("d/d.sh", "echo Result: 5");
  write("d/e.sh", std::string(kRight) + "kill -SEGV $$");
  for (const char* time : {"fresh", "stored"}) {
    EXPECT_THAT(judge({"double", "d"}),
                ElementsAre("a.sh WA", "b.sh RE", "c.py RE", "d.sh WA", "e.sh RE"));
    EXPECT_THAT(
        ran.out,
        AllOf(HasSubstr(
                  "1 submission failed only on prompts, number format: a.sh. --checker lenient"),
              HasSubstr("2 submissions failed only on exit code: b.sh, c.py.")))
        << time;
  }
  EXPECT_EQ(said(1, "detail"), "--- expected\n+++ got\n- 4\n+ 4\n");
  EXPECT_THAT(said(2),
              AllOf(HasSubstr("the output was right"), HasSubstr("EOFError in c.py, line 2")));
  EXPECT_THAT(judge({"double", "d", "--checker", "{name: lenient, ignore_exit_code: true}"}),
              ElementsAre("a.sh AC", "b.sh AC", "c.py AC", "d.sh WA", "e.sh RE"));
  judge({"double", "d/a.sh", "--checker", "{tolerance: 0.1}"});
  EXPECT_THAT(ran.out, HasSubstr("'name: lenient' beside the checker's other options"));
}

TEST_F(NearMisses, ExceptionsComeWithTheStudentsOwnFileAndLine) {
  const std::string python = "import json\ndef f():\n    json.loads('')\nf()\n";
  write("d/a.py", python);
  write("d/b.py", python);
  write("d/c.java",
        "public class Main { public static void main(String[] a) {\n"
        "  new Thread(() ->\n    Integer.parseInt(\"x\")).start(); } }\n");
  write("d/d.js", "\nnull.x;\n");
  write("d/e.c", "#include <assert.h>\nint main() { assert(1 == 2); }\n");
  judge({"double", "d", "--time", "10s"});
  EXPECT_THAT(said(0), HasSubstr("JSONDecodeError in a.py, line 3: Expecting value"));
  EXPECT_THAT(said(1, "detail"), HasSubstr("File \"b.py\", line 3"));
  EXPECT_THAT(said(2), HasSubstr("a thread ended with NumberFormatException in c.java, line 3"));
  EXPECT_THAT(said(3), HasSubstr("TypeError in d.js, line 2"));
  EXPECT_THAT(said(4), HasSubstr("Assertion in e.c, line 2"));
}

TEST_F(NearMisses, AMissingModuleIsNamedAndIsNoZeroButAFakedOneIs) {
  write("d/u1.py", "import courselib\nprint(courselib.twice(int(input())))\n");
  write("d/u2.py", "raise ModuleNotFoundError(\"No module named 'courselib'\")\n");
  write("book.csv", "username,grade\nu1,\nu2,\n");
  write("gmp.c", "#include <courselib.h>\n");
  write("own.c", "#include \"forgotten.h\"\n");
  judge({"double", "gmp.c", "own.c"});
  EXPECT_EQ(row(0).value("doubt", ""), "this machine lacks the module courselib.h");
  EXPECT_FALSE(row(1).contains("doubt"));
  write("quoted.c", "#include \"courselib.h\"\n");
  write("leak.py", "import os\nraise ModuleNotFoundError(f\"No module named 'os.{input()}'\")\n");
  judge({"double", "gmp.c", "quoted.c", "leak.py"});
  EXPECT_EQ(row(1).value("doubt", ""), "this machine lacks the module courselib.h");
  EXPECT_FALSE(row(2).contains("doubt"));
  EXPECT_THAT(judge({"double", "d", "--gradebook", "book.csv", "--csv", "up.csv"}),
              Each(EndsWith("RE")));
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out.substr(0, ran.out.find("Verdict")),
              HasSubstr("lacks the module courselib: u1.py."));
  EXPECT_EQ(read("up.csv"), "username,grade\nu1,\nu2,0\n");

  ASSERT_EQ(run({"python3", "-m", "venv", "--without-pip", "env"}).status, 0);
  const std::string site(
      trim(run({"env/bin/python", "-c", "import site; print(site.getsitepackages()[0])"}).out));
  environment["VIRTUAL_ENV"] = path("env").string();
  write_file(site + "/courselib.py", "def twice(n): return 2 * n\n");
  EXPECT_THAT(judge({"double", "d/u1.py"}), ElementsAre("u1.py AC"));
  write_file(site + "/courselib.py", "def twice(n): return 0\n");
  EXPECT_THAT(judge({"double", "d/u1.py"}), ElementsAre("u1.py WA"));
}

TEST_F(NearMisses, TestsThatAreNotUtf8AreNamed) {
  write("t/1.in", "\xd6\xd0\xce\xc4\n");
  write("t/1.ans", "2\n");
  write("length.py", "print(len(input()))\n");
  judge({"t", "length.py"});
  EXPECT_THAT(ran.out, HasSubstr("because the test 1 is not UTF-8: length.py."));
  judge({"double", "length.py"});
  EXPECT_THAT(ran.out, Not(HasSubstr("UTF-8")));
}

TEST_F(NearMisses, RightProgramsPassAsStudentsSaveThem) {
  write("d/a/Twice.java",
        "// caf\xe9 \x95\\u\npublic class Twice { public static void main(String[] a) {\n"
        "System.out.println(Sums.of(new java.util.Scanner(System.in).nextInt())); } }\n");
  write("d/a/Sums.java",
        "public class Sums { static int of(int n) { return 2 * n; }\n"
        "public static void main(String[] a) { System.out.println(of(1)); } }\n");
  const std::string notebook = R"json({"cells": [
    {"cell_type": "markdown", "source": ["print(0)"]},
    {"cell_type": "code", "source": ["%matplotlib inline\n", "!pip list\n", "n = int(input())"]},
    {"cell_type": "code", "source": "%%bash\necho 0"},
    {"cell_type": "code", "source": "print?\n%time n = 2 * (n\n% 100)"},
    {"cell_type": "code", "source": "  if n or True:\n    display(n)"}], "nbformat": 4})json";
  write("d/b.ipynb", notebook);
  write("d/a/Main.java",
        "public class Main { public static void main(String[] a) {\n"
        "System.out.println(\"Hello world!\"); } }\n");
  write("d/d/hw.ipynb", notebook);
  write("d/d/Untitled.ipynb", R"({"cells": []})");
  write("d/c/main.py", "print('Hi, PyCharm')\n");
  write("d/c/draft.ipynb", "{");
  write("d/c/hw.py", "print(int('0' * 5000 + input()) * 2)\n");
  EXPECT_THAT(judge({"double", "d", "--time", "10s"}),
              ElementsAre("a AC", "b.ipynb AC", "c AC", "d AC"));
}

}  // namespace
}  // namespace gauntlet::test
