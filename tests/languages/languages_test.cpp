#include "core/base/error.h"
#include "core/base/process.h"
#include "tests/languages/builds.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

struct Example {
  std::string language;
  std::string tool;
  std::string extension;
  std::string adder;  // prints the sum of two numbers
};

std::vector<Example> examples() {
  return {
      {"c", "gcc", ".C", R"(#include <stdio.h>
#include <math.h>
int main() { double class, b; scanf("%lf %lf", &class, &b); printf("%g\n", cbrt(pow(class + b, 3))); })"},
      {"cpp", "g++", ".CPP", R"(#include <cstdio>
int main() { int a, b; std::scanf("%d %d", &a, &b); std::printf("%d\n", a + b); })"},
      {"python", "python3", ".PY", "print(sum(map(int, input().split())))\n"},
      {"pypy", "pypy3", ".py", "#!/usr/bin/env pypy3\nprint(sum(map(int, input().split())))\n"},
      {"java", "javac", ".JAVA", R"(package week1.sums; // public class Wrong
public class 덧셈 { public static void main(String[] arguments) {
  var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } })"},
      {"kotlin", "kotlinc", ".KT",
       "fun main() { println(readLine()!!.split(\" \").map { it.toInt() }.sum()) }\n"},
      {"rust", "rustc", ".RS", R"(fn main() {
  let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
  println!("{}", line.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>()); })"},
      {"go", "go", "_test.GO", R"(package main
import "fmt"
func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) })"},
      {"javascript", "node", ".JS",
       R"(const [a, b] = require("fs").readFileSync(0, "utf8").split(" ");
console.log(Number(a) + Number(b));)"},
      {"shell", "bash", ".SH", "read a b\necho $((a + b)) | cat\n"},
      {"executable", "awk", "", "#!/usr/bin/awk -f\n{ print $1 + $2 }\n"},
  };
}

class EveryLanguage : public Builds, public testing::WithParamInterface<Example> {};

TEST_P(EveryLanguage, RunsAsSavedOnWindowsUnderAnAwkwardName) {
  const Example& example = GetParam();
  if (!find_on_path(example.tool)) GTEST_SKIP() << example.tool << " is not installed";
  std::string text = "\xef\xbb\xbf";
  for (const char c : example.adder) text += c == '\n' ? "\r\n" : std::string(1, c);
  const Source adder = source("-내 답 (1)" + example.extension, text);
  EXPECT_EQ(host().toolchains.language_of(adder.path), example.language);
  EXPECT_EQ(outcome(adder, "20 22\n"), "42\n");
}

INSTANTIATE_TEST_SUITE_P(, EveryLanguage, testing::ValuesIn(examples()),
                         [](const auto& test) { return test.param.language; });

TEST_F(Builds, RunsAReadyExecutableWithoutItsExecuteBit) {
  EXPECT_EQ(outcome(source("a.out", read_file("/bin/cat")), "echo\n"), "echo\n");
  EXPECT_THAT(outcome(source("a.exe", "MZ..")), StartsWith("CE: this is a Windows program"));
}

TEST_F(Builds, CapitalCIsCppInPackagesOrWhenItReadsSo) {
  Source plain = source("a.C", "int main() { bool b = true; return !b; }");
  EXPECT_THAT(outcome(plain), StartsWith("CE"));
  plain.capital_c_is_cpp = true;
  EXPECT_EQ(outcome(plain), "");
  EXPECT_EQ(outcome(source("b.C", "#include <cstdio>\nint main() { std::puts(\"b\"); }")), "b\n");
}

TEST_F(Builds, APythonFileMayHaveALibraryModulesName) {
  EXPECT_EQ(outcome(source("heapq.py", "import heapq\nprint(heapq.nsmallest(1, [2, 1]))")),
            "[1]\n");
}

TEST_F(Builds, SyntaxErrorsAreCompileErrors) {
  EXPECT_THAT(outcome(source("mine.py", "print(1\n")),
              AllOf(StartsWith("CE"), HasSubstr("mine.py"), HasSubstr("SyntaxError")));
  EXPECT_THAT(outcome(source("mine.c", "int main() { return x; }")),
              AllOf(StartsWith("CE"), HasSubstr("mine.c:1:21")));
  EXPECT_EQ(outcome(source("korean.py", "# \xc7\xd1\n")),
            "CE: korean.py is not UTF-8; save it as UTF-8");
  EXPECT_EQ(outcome(source("wide.c", std::string("\xff\xfei\0n\0t\0", 8))),
            "CE: wide.c is UTF-16; save it as UTF-8");
}

TEST_F(Builds, NodeHasDeepRecursionUnderALargeMemoryLimit) {
  if (!find_on_path("node")) GTEST_SKIP() << "node is not installed";
  const Program program =
      build(source("a.js", "const f = n => n && 1 + f(n - 1); f(1e5);")).program;
  const RunRequest request{.program = &program,
                           .limits = program.effective({.memory = mebibytes(2048)})};
  EXPECT_TRUE(host().workers.first().sandbox().run(request).succeeded());
}

TEST_F(Builds, JavaHasDeepRecursionAndAHeapThatFollowsTheLimit) {
  if (!find_on_path("javac")) GTEST_SKIP() << "javac is not installed";
  const Source program = source("Main-1.java", R"(
    class Scratch { public static void main(String[] a) {} }
    public class Heavy {
      static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
      static Object kept;
      public static void main(String[] a) {
        for (int i = 0; i < 1000; i++) kept = new byte[1 << 20];
        kept = new byte[new java.util.Scanner(System.in).nextInt() << 20];
        System.out.println(depth(300000));
      }
    })");
  EXPECT_EQ(outcome(program, "250"), "300000\n");
  EXPECT_THAT(outcome(program, "900"), HasSubstr("over the memory limit"));
}

TEST_F(Builds, ARunFindsIncludedDataInItsWorkFolderButNotTheAuthorsOwn) {
  Source program = folder("a", {{"main.sh", "cat *"}, {"input.txt", "stale"}});
  program.includes = {workspace.write("words.txt", "given")};
  EXPECT_EQ(outcome(program), "given");
}

TEST_F(Builds, WhatCannotBeBuiltHereIsNeverTheAuthorsFault) {
  restart("{rust: {tools: {compiler: no-such-rustc, linker: gcc}}}");
  EXPECT_EQ(outcome(source("a.rs", "fn main() {}")),
            "JE: Rust needs no-such-rustc, which is not installed; install the package rustc");
  EXPECT_THAT(outcome(source("a.hs", "main = return ()")), StartsWith("JE: no language is set up"));
  EXPECT_THAT(outcome(source("a", "#!/usr/bin/no-such-tool\n")), StartsWith("JE"));
  EXPECT_THAT(outcome({.path = workspace.write("a.txt", ""), .language = "cobol"}),
              StartsWith("JE"));
  EXPECT_THAT(outcome(source("report.pdf", "%PDF")), StartsWith("CE"));
}

TEST_F(Builds, UsersAddAndChangeLanguages) {
  restart(R"({awk: {extensions: [awk], tools: {awk: awk}, run: "{awk} -f {dir}/{entry}"},
              python3: {time_factor: 3}})");
  EXPECT_EQ(outcome(source("a.awk", "{ print $2 }"), "1 2\n"), "2\n");
  const Program python = build(source("a.py", "")).program;
  EXPECT_EQ(python.effective({.time = std::chrono::seconds(1)}).time, std::chrono::seconds(3));
}

TEST_F(Builds, MistakesInALanguagesFileAreNamed) {
  const auto mistake = [&](const std::string& languages) -> std::string {
    try {
      restart(languages);
    } catch (const UserError& error) {
      return error.what();
    }
    return "none";
  };
  EXPECT_THAT(mistake("{c: {flag: -O1}}"), AllOf(HasSubstr("yaml:1:17"), HasSubstr("'flags'")));
  EXPECT_THAT(mistake("{pyton: {time_factor: 2}}"), HasSubstr("did you mean 'python'"));
  EXPECT_THAT(mistake("{c: {run: '{dri}/main'}}"), HasSubstr("unknown placeholder 'dri'"));
  EXPECT_THAT(mistake("{}\nformat: 2"), HasSubstr("format 2 is newer"));
}

TEST_F(Builds, AToolchainBehindAShimIsAskedOnceAndShownAlone) {
  const auto install = [&](const std::string& name, const std::string& text) {
    fs::permissions(workspace.write(name, "#!/bin/sh\n" + text), fs::perms(0755));
  };
  install("home/shims/tool", "echo asked >> " + workspace.path("log").string() + "; echo " +
                                 workspace.path("home/versions/1").string());
  install("home/versions/1/bin/tool",
          "cat \"$(dirname \"$0\")/../lib/data\" \"$(cat \"$1\")\"; true");
  workspace.write("home/versions/1/lib/data", "library\n");
  const Source program = source("a.tool", workspace.write("home/diary", "secret\n").string());
  for (int command = 0; command < 2; ++command) {
    restart(
        "{tool: {extensions: [.tool], may_fork: true, run: '{tool} {dir}/{entry}', tools: "
        "{tool: {ask: [where], name: " +
        workspace.path("home/shims/tool").string() + "}}}}");
    EXPECT_EQ(outcome(program), "library\n");
  }
  EXPECT_EQ(workspace.read("log"), "asked\n");
}

TEST_F(Builds, TheSurveyRunsAProbeOrNamesThePackage) {
  restart("{go: {tools: {compiler: no-such-go}}}");
  const LanguageReport c = host().toolchains.survey("c", host().workers.first());
  EXPECT_TRUE(c.installed);
  EXPECT_EQ(c.fault, "");
  EXPECT_THAT(c.version, HasSubstr("gcc"));
  const LanguageReport go = host().toolchains.survey("go", host().workers.first());
  EXPECT_FALSE(go.installed);
  EXPECT_THAT(go.fault, HasSubstr("golang-go"));
}

}  // namespace
}  // namespace gauntlet::test
