#include "core/base/error.h"
#include "tests/languages/builds.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kPrintN =
    "#include <stdio.h>\n#include \"n.h\"\nint main(void) { printf(\"%d\", N + M); }";

// A languages file in which C is compiled by a shell script; the probe is main.c.
std::string c_compiled_by(const std::string& script, const std::string& more = "") {
  return "{c: {tools: {compiler: sh}, optional_flags: [], compile: ['{compiler}', -c, '" + script +
         "', '{entry}']" + more + "}}";
}

TEST_F(Builds, AChangedHeaderOrFlagIsANewBuild) {
  Source program = folder("a", {{"a.c", std::string(kPrintN)}, {"n.h", "#define N 1"}});
  program.flags = {"-DM=10"};
  EXPECT_EQ(outcome(program), "11");
  const Digest first = build(program).program.key;
  workspace.write("a/n.h", "#define N 2");
  EXPECT_EQ(outcome(program), "12");
  program.flags = {"-DM=20"};
  EXPECT_EQ(outcome(program), "22");
  EXPECT_NE(build(program).program.key, first);
}

TEST_F(Builds, WorkersAndLaterCommandsShareOneBuild) {
  const Source program = source("a.c", "int main(void) {}");
  std::vector<Program> built(8);
  host().workers.for_each(built.size(), [&](std::size_t index, Worker& worker) {
    built[index] = host().toolchains.build(program, worker).program;
  });
  const Digest binary = hash_tree(built[0].folder);
  restart();
  for (const Program& each : built) EXPECT_EQ(each.folder, build(program).program.folder);
  EXPECT_EQ(hash_tree(built[0].folder), binary);
  EXPECT_EQ(cached("builds"), 1);
  EXPECT_THAT(read_file(built[0].folder / "main", 4096), Not(HasSubstr("ld-linux")));
}

TEST_F(Builds, ADamagedBuildIsMadeAgain) {
  const Source program = source("a.c", "int main(void) {}");
  fs::resize_file(build(program).program.folder / "main", 100);
  restart();
  EXPECT_EQ(outcome(program), "");
}

TEST_F(Builds, OptionalFlagsThatDoNotWorkAreDropped) {
  restart("{c: {optional_flags: [[-lno-such-static-library]]}}");
  EXPECT_EQ(outcome(source("a.c", "int main(void) {}")), "");
}

TEST_F(Builds, FlagsThatNameAMissingLinkerAreNeverTried) {
  restart(R"({c: {optional_flags: [[-fuse-ld=absent], [second]], tools: {compiler: sh}, flags: [],
                  compile: ["{compiler}", -c, "echo $1 > $0/flags", "{out}", "{flags}"]}})");
  EXPECT_EQ(read_file(build(source("a.c", "")).program.folder / "flags"), "second\n");
}

TEST_F(Builds, NestedFunctionsInCGetTheirExecutableStack) {
  EXPECT_EQ(outcome(source("a.c", R"(#include <stdio.h>
    int main(int n, char** v) {
      int get(void) { return n; }
      int (*volatile call)(void) = get;
      printf("%d", call());
    })")),
            "1");
}

TEST_F(Builds, AProblemCanPromiseTheCompilerMoreTime) {
  restart(c_compiled_by("sleep 1.2; echo slow >&2; [ $0 = main.c ]", ", compile_time: 20ms"));
  Source program = source("a.c", "");
  program.least_compile_time = std::chrono::seconds(5);
  EXPECT_EQ(outcome(program), "CE: slow");
}

TEST_F(Builds, ABrokenToolchainIsNeverACompileError) {
  restart(c_compiled_by("echo cc1 is missing >&2; exit 1"));
  EXPECT_THAT(outcome(source("a.c", "int main(void) {}")),
              AllOf(StartsWith("JE"), HasSubstr("cc1 is missing")));
  EXPECT_EQ(cached("builds"), 0);
}

TEST_F(Builds, ACompileStoppedByTheWallClockAloneIsNeverACompileError) {
  restart(c_compiled_by("sleep 100", ", compile_time: 100ms"));
  EXPECT_THAT(outcome(source("a.c", "")), AllOf(StartsWith("JE"), HasSubstr("too busy")));
  EXPECT_EQ(cached("builds"), 0);
}

TEST_F(Builds, EndlessAndHugeCompilesAreCompileErrors) {
  restart(c_compiled_by("while [ $0 != main.c ]; do :; done", ", compile_time: 300ms"));
  EXPECT_THAT(outcome(source("a.c", "")), StartsWith("CE: the compiler was stopped"));
  restart("{c: {compile_memory: 100MiB}}");
  EXPECT_THAT(outcome(source("b.c", "#include \"/dev/zero\"")), StartsWith("CE"));
}

TEST_F(Builds, ACompilersWordsAreBounded) {
  std::string errors;
  for (int line = 0; line < 2000; ++line) errors += "#error again\n";
  const std::string message = outcome(source("a.c", errors));
  EXPECT_THAT(message, StartsWith("CE: a.c:1:2"));
  EXPECT_LT(message.size(), 9000);
}

TEST_F(Builds, AProblemsOwnProgramThatFailsIsNamed) {
  const Source checker = source("check.c", "nonsense");
  EXPECT_THAT([&] { host().toolchains.build_trusted(checker, "checker", host().workers.first()); },
              testing::ThrowsMessage<UserError>(HasSubstr("cannot build the checker")));
}

TEST_F(Builds, SanitizersCatchAnOverflow) {
  Source program = source("a.c", "int a[2];\nint main(int n, char** v) { return a[n + 1]; }");
  program.sanitize = true;
  EXPECT_THAT(outcome(program), AllOf(StartsWith("failed"), HasSubstr("a.c:2")));
}

// A small header stands in for bits/stdc++.h. GCC's -H marks a precompiled one that it uses with !.
TEST_F(Builds, TheHeaderIsPrecompiledOnceItPaysAndUsedOnlyWhereItChangesNothing) {
  const std::string languages = R"({cpp: {
      precompile: {header: cassert,
                   command: "{compiler} -c -o {out}/header -x c++-header {sources}"},
      compile: ["/bin/sh", -c, '"$@" 2> $0/log', "{out}", "{compiler}", -H, -o, "{out}/main",
                "-I{precompiled}", "{sources}", "{flags}"], flags: [], optional_flags: []}})";
  int count = 0;
  const auto uses_it = [&](const std::string& start) {
    const std::string end = "\nint main() { assert(" + std::to_string(++count) + "); }";
    const Build built = build(source("a.cpp", start + end));
    EXPECT_EQ(built.message, "");
    return read_file(built.program.folder / "log").starts_with('!');
  };
  for (int command = 0; command < 4; ++command) {
    restart(languages);
    EXPECT_FALSE(uses_it("#include <cassert>"));
  }
  EXPECT_EQ(cached("headers"), 0);
  EXPECT_TRUE(uses_it("// mine\n/* too */\n#include<cassert>\n#include <cassert>"));
  EXPECT_TRUE(uses_it("#define PROBLEM \"a\"\n#include <cassert>"));
  EXPECT_FALSE(uses_it("#define NDEBUG\n#include <cassert>"));
  EXPECT_FALSE(uses_it("#pragma GCC optimize(\"O3\")\n#include <cassert>"));
  for (const std::string before : {"#pragma once", "#define NDEBUG"}) {
    const Build through = build(folder("b", {{"b.cpp", "#include \"own.h\"\nint main() {}"},
                                             {"own.h", before + "\n#include <cassert>"}}));
    EXPECT_EQ(read_file(through.program.folder / "log").starts_with('!'), before[1] == 'p');
  }
}

TEST_F(Builds, AHeadersFlagsGoToALoneSourceThatKeepsTheAllocator) {
  restart("{cpp: {header_flags: {testlib.h: [-DLONE]}}}");
  const std::string main =
      "#include <cstdio>\nint main() {\n#ifdef LONE\nputs(\"lone\");\n#endif\n}";
  EXPECT_THAT(outcome(folder("a", {{"a.cpp", main}, {"testlib.h", ""}})), HasSubstr("lone"));
  EXPECT_EQ(outcome(folder("b", {{"a.cpp", main}, {"testlib.h", ""}, {"b.cpp", ""}})), "");
  EXPECT_EQ(outcome(folder("c", {{"a.cpp", main}, {"testlib.h", "// operator new"}})), "");
}

TEST_F(Builds, ManyComingBuildsGetTheWholeLibraryPrecompiledAtOnce) {
  host().toolchains.expect_builds(100);
  EXPECT_EQ(outcome(source("a.cpp", "#include <bits/stdc++.h>\nint main() { std::cout << 1; }")),
            "1");
  EXPECT_EQ(cached("headers"), 1);

  // The header's warm-up has instantiated this member, which a program may still specialise.
  EXPECT_EQ(outcome(source("b.cpp", R"(#include <bits/stdc++.h>
    template <> constexpr void std::u32string::push_back(char32_t) {}
    int main() { std::u32string s; s.push_back(1); std::cout << s.size(); })")),
            "0");
}

}  // namespace
}  // namespace gauntlet::test
