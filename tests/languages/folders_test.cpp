#include <fmt/core.h>

#include "core/base/process.h"
#include "tests/languages/builds.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string printing(const std::string& expression, const std::string& before = "") {
  return fmt::format("#include <stdio.h>\n{}\nint main(void) {{ printf(\"%d\", {}); }}\n", before,
                     expression);
}

TEST_F(Builds, AFileSeesOnlyItselfAndItsIncludes) {
  const fs::path header = workspace.write("seven.h", "#define SEVEN 7\n");
  Source program = source("a.c", printing("SEVEN", "#include \"seven.h\""));
  EXPECT_THAT(outcome(program), StartsWith("CE"));
  EXPECT_THAT(outcome(source("b.c", printing("SEVEN", "#include \"" + header.string() + '"'))),
              StartsWith("CE"));
  program.includes = {header};
  EXPECT_EQ(outcome(program), "7");
}

TEST_F(Builds, ALinkCannotBringInAFileFromOutside) {
  const Source program = folder("a", {{"a.c", printing("SEVEN", "#include \"seven.h\"")}});
  fs::create_symlink(workspace.write("answer", "#define SEVEN 7\n"), program.path / "seven.h");
  EXPECT_THAT(outcome(program), StartsWith("CE"));
}

TEST_F(Builds, AProjectFolderBuildsDespiteItsLitter) {
  EXPECT_EQ(
      outcome(folder("project",
                     {
                         {"src/sums.cpp",
                          printing("one() + two()", "#include \"one.h\"\n#include \"two.cpp\"")},
                         {"src/one.c", "int one() { return 1; }"},
                         {"src/two.cpp", "int two() { return 2; }"},
                         {"include/one.h", "int one();"},
                         {"cmake-build-debug/CMakeFiles/id.cpp", printing("0")},
                         {"run.sh", "./a.out"},
                         {"plot.py", ""},
                         {"report.PDF", "%PDF"},
                         {"a.out", read_file("/bin/true")},
                     })),
      "3");
}

TEST_F(Builds, SeveralProgramsAreRefusedUnlessOneIsNamed) {
  Source programs = folder("two", {{"a.c", printing("1")}, {"b.c", printing("2")}});
  EXPECT_THAT(outcome(programs), AllOf(StartsWith("CE"), HasSubstr("a.c, b.c")));
  programs.entry = "b.c";
  EXPECT_EQ(outcome(programs), "2");
  EXPECT_EQ(outcome(folder("two", {{"main.c", printing("3")}})), "3");
  EXPECT_THAT(outcome(folder("scripts", {{"a.py", "print(1)"}, {"b.py", "print(2)"}})),
              AllOf(StartsWith("CE"), HasSubstr("a.py, b.py")));
  EXPECT_THAT(outcome(folder("mixed", {{"a.py", "print(1)"}, {"a.js", ""}})), StartsWith("CE"));
  EXPECT_THAT(outcome(folder("none", {{"report.pdf", ""}})), HasSubstr("no source file"));
}

TEST_F(Builds, TheScriptThatNoOtherImportsIsTheEntry) {
  EXPECT_EQ(outcome(folder("a", {{"work.py", "import helper\nprint(helper.N)"},
                                 {"helper.py", "N = 4"},
                                 {"test_work.py", "import work\nunfinished("}})),
            "4\n");
}

TEST_F(Builds, JavaFoldersStartAtTheClassWithMain) {
  if (!find_on_path("javac")) GTEST_SKIP() << "javac is not installed";
  EXPECT_EQ(
      outcome(folder("a",
                     {
                         {"src/app/Start.java", R"(package app; public class Start {
                   public static void main(String... a) { System.out.print(util.N.N); } })"},
                         {"src/util/N.java",
                          "package util; public class N { public static long N = 1L << 40; }"},
                         {"test/StartTest.java", "import org.junit.Test; class StartTest {}"},
                     })),
      "1099511627776");
}

TEST_F(Builds, IncludesFollowTheLanguageAndMayHoldTheEntry) {
  const std::map<std::string, fs::path> includes = {
      {"python3", folder("py", {{"__main__.py", "import mine\nprint(mine.f({{n}}))"}}).path},
      {"default", folder("any", {{"grader.c", printing("f({{n}})", "int f(int);")}}).path}};
  for (Source program : {source("mine.py", "def f(n): return n + {{n}}"),
                         source("mine.c", "int f(int n) { return n + {{n}}; }")}) {
    program.includes_by_language = includes;
    program.substitutions = program.included_substitutions = {{"{{n}}", "4"}};
    EXPECT_THAT(outcome(program), StartsWith("8"));
  }
}

TEST_F(Builds, BuildAndRunScriptsCountOnlyWhereAllowed) {
  Source program = folder("a", {{"build", "#!/bin/sh\r\ngcc -DN=2 -o run a.c\r\n"},
                                {"a.c", printing("N", "#ifndef N\n#define N 1\n#endif")}});
  EXPECT_EQ(outcome(program), "1");
  program.may_use_scripts = true;
  EXPECT_EQ(outcome(program), "2");
  program.path = folder("b", {{"run", "cat \"$(dirname \"$0\")/data\""}, {"data", "3"}}).path;
  EXPECT_EQ(outcome(program), "3");
  program.path = folder("c", {{"build", "#!/bin/sh\ntrue"}}).path;
  EXPECT_EQ(outcome(program), "CE: the build script left no file 'run'");
}

}  // namespace
}  // namespace gauntlet::test
