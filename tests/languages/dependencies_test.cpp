// What a build read, or a run can read, outside the program's own files.
#include <unistd.h>

#include <random>

#include <fmt/core.h>

#include "core/base/process.h"
#include "core/base/text.h"
#include "tests/languages/builds.h"

namespace gauntlet::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// Each check is a new command, with and without a sandbox. In settings, @ is the folder "lib".
class Dependencies : public Builds, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override { fs::create_directories(workspace.path("lib")); }

  std::string with_paths(const std::string& text) const {
    return replace_all(text, "@", workspace.path("lib").string());
  }

  void next_command() { restart(with_paths(settings), {.confine = GetParam()}); }

  // The outcome, which may differ from an earlier one only if the key does.
  std::string now(const Source& program) {
    next_command();
    const std::string text = std::string(trim(outcome(program)));
    const Build built = build(program);
    if (built.status != Build::Status::kReady) return text.substr(0, 2);
    std::string result = text.starts_with("failed") ? "RE" : text;
    EXPECT_EQ(results_.try_emplace(built.program.key, result).first->second, result);
    return result;
  }

  Program program_of(const Source& program) {
    next_command();
    return build(program).program;
  }

  // Keeps the file's inode and time of modification.
  void edit(const std::string& name, const std::string& text) const {
    const fs::path file = workspace.path("lib/" + name);
    fs::create_directories(file.parent_path());
    write_all(open_for_writing(file), with_paths(text), file);
    fs::permissions(file, fs::perms(0755));
    fs::last_write_time(file, 1'000'000'000);
  }

  void remove(const std::string& name) const { fs::remove(workspace.path("lib/" + name)); }

  void tool(const std::string& command) const {
    const ToolOutput output = run_tool(split_words(with_paths(command)));
    ASSERT_EQ(output.status, 0) << output.err;
  }

  Source c_printing_v(const std::string& start) const {
    return source(
        "a.c", with_paths(start) + "\n#include <stdio.h>\nint main(void) { printf(\"%d\", V); }");
  }

  std::string settings = "{}";

 private:
  std::map<Digest, std::string> results_;
};

INSTANTIATE_TEST_SUITE_P(Confined, Dependencies, testing::Bool());

TEST_P(Dependencies, AHeaderIsAddedEditedShadowedAndRemoved) {
  for (const std::string compiler : {"gcc", "clang"}) {
    if (!find_on_path(compiler) || (compiler == "clang" && !GetParam())) continue;
    settings =
        "{c: {visible: ['@'], flags: ['-I@/a b', '-I@/z'], tools: {compiler: " + compiler + "}}}";
    const Source program = c_printing_v("#include <my/v.h>");
    EXPECT_EQ(now(program), "CE");
    edit("z/my/v.h", "#include \"w.h\"");
    EXPECT_EQ(now(program), "CE");
    edit("z/my/w.h", "#define V x");
    EXPECT_EQ(now(program), "CE");
    edit("z/my/w.h", "#define V 1");
    EXPECT_EQ(now(program), "1");
    edit("a b/my/v.h", "#define V 2");
    EXPECT_EQ(now(program), "2");
    edit("a b/my/v.h", "#define V 3");
    EXPECT_EQ(now(program), "3");
    remove("a b/my/v.h");
    EXPECT_EQ(now(program), "1");
    fs::remove_all(workspace.path("lib/z"));
    EXPECT_EQ(now(program), "CE");
  }
}

TEST_P(Dependencies, RandomEditsGiveWhatTheSearchOrderSays) {
  settings = "{c: {visible: ['@'], flags: ['-I@/0', '-I@/1'], environment: ['CPATH=@/2']}}";
  const Source program = folder("p", {{"b.c", "#include <d/v.h>\nint v(void) { return V; }"},
                                      {"c.c",
                                       "#include <stdio.h>\nint v(void);\n"
                                       "int main(void) { printf(\"%d\", v()); }"}});
  std::mt19937 random(GetParam() ? 1 : 2);
  std::map<std::string, std::string> values;
  for (int step = 0; step < 10; ++step) {
    const std::string header = std::to_string(random() % 3) + "/d/v.h";
    if (values.contains(header) && random() % 2 == 0) {
      values.erase(header);
      remove(header);
    } else {
      edit(header, "#define V " + (values[header] = std::to_string(random() % 3)));
    }
    EXPECT_EQ(now(program), values.empty() ? "CE" : values.begin()->second) << step;
  }
}

TEST_P(Dependencies, OnlyWhatWasReadCountsAndByItsContents) {
  settings = "{c: {visible: ['@'], flags: ['-I@']}}";
  edit("v.h", "#define V 1");
  const Source program =
      c_printing_v("#include <v.h>\n#if __has_include(<more.h>)\n#error\n#endif");
  const Program first = program_of(program);
  EXPECT_THAT(first.files_read, ElementsAre(with_paths("@/v.h"), "a.c"));
  edit("unused.h", "// a comment");
  edit("v.h", "#define V 1");
  EXPECT_EQ(program_of(program).key, first.key);
  EXPECT_EQ(cached("builds"), 1);
  edit("table.txt", "a run could read this");
  EXPECT_NE(program_of(program).key, first.key);
  EXPECT_EQ(cached("builds"), 1);
  edit("more.h", "");
  EXPECT_EQ(now(program), "CE");
}

TEST_P(Dependencies, ThePortableIdentityHasContentsButNoPaths) {
  const Source c = c_printing_v("#include <v.h>");
  const Source python = source("a.py", "import v");
  const auto identities = [&](const std::string& place, const std::string& value) {
    edit(place + "/v.h", "#define V " + value);
    edit(place + "/v.py", "V = " + value);
    settings = replace_all(
        "{c: {visible: ['@'], flags: ['-I@']},"
        " python: {visible: ['@'], environment: ['PYTHONPATH=@']}}",
        "@", "@/" + place);
    return std::pair(program_of(c).sources, program_of(python).sources);
  };
  const auto first = identities("here", "1");
  EXPECT_EQ(identities("there", "1"), first);
  const auto changed = identities("there", "2");
  EXPECT_NE(changed.first, first.first);
  EXPECT_NE(changed.second, first.second);
}

TEST_P(Dependencies, AHeaderThatChangesDuringTheBuildIsReadAgain) {
  if (GetParam()) GTEST_SKIP() << "only an unconfined compiler can make the change";
  edit("v.h", "#define V 1");
  edit("cc", "#!/bin/sh\ngcc $* || exit\ngrep -q 2 @/v.h || echo '#define V 2' > @/v.h");
  settings = "{c: {tools: {compiler: '@/cc'}, flags: ['-I@']}}";
  EXPECT_EQ(now(c_printing_v("#include <v.h>")), "2");
}

TEST_P(Dependencies, PathsThatOnlyAnUnconfinedProgramReaches) {
  const std::string up = "../../../../../../../..";
  for (const Source& program :
       {c_printing_v("#include \"@/v.h\""),
        folder("b", {{"b.c", with_paths("#include \"" + up + "@/v.h\"\n#include <stdio.h>\n") +
                                 "int main(void) { printf(\"%d\", V); }"}})}) {
    remove("v.h");
    EXPECT_EQ(now(program), "CE");
    for (const std::string value : {"1", "2"}) {
      edit("v.h", "#define V " + value);
      EXPECT_EQ(now(program), GetParam() ? "CE" : value);
    }
  }
  const Source climber = source("a.sh", with_paths("cat " + up + "@/v.py"));
  const Source script =
      source("a.py", with_paths("import sys\nsys.path.append('@')\nimport v\nprint(v.V)"));
  for (const std::string value : {"1", "2"}) {
    edit("v.py", "V = " + value);
    EXPECT_EQ(now(script), GetParam() ? "RE" : value);
    EXPECT_EQ(now(climber), GetParam() ? "RE" : "V = " + value);
  }
}

TEST_P(Dependencies, ThePrecompiledHeaderFollowsWhatItRead) {
  settings = R"({cpp: {visible: ['@'], environment: ['CPATH=@'], precompile: {header: v.h,
                 command: "{compiler} -c -o {out}/header -x c++-header {sources} {flags} -pthread"}}})";
  const Source program = source("a.cpp",
                                "#include <v.h>\n#include <cstdio>\n"
                                "int main() { std::printf(\"%d\", V); }");
  edit("v.h", "#include <w.h>");
  for (const std::string value : {"1", "2"}) {
    edit("w.h", "#define V " + value);
    next_command();
    host().toolchains.expect_builds(100);
    EXPECT_EQ(outcome(program), value);
  }
  EXPECT_EQ(cached("headers"), 2);
  Source with_own = program;
  with_own.includes = {workspace.write("w.h", "#define V 3")};
  EXPECT_EQ(outcome(with_own), "3");
}

TEST_P(Dependencies, StaticAndSharedLibraries) {
  const auto make = [&](const std::string& code) {
    edit("v.c", code);
    tool("gcc -c -fPIC @/v.c -o @/v.o");
    tool("ar rc @/a/libv.a @/v.o");
    tool("gcc -shared @/v.o -o @/so/libv.so");
  };
  edit("a/empty", "");
  edit("so/empty", "");
  settings = "{c: {visible: ['@/a'], flags: ['-L@/a', -lv]}, executable: {visible: ['@/so']}}";
  const Source program = c_printing_v("int v(void);\n#define V v()");
  make("int other;");
  EXPECT_EQ(now(program), "CE");
  make("int v(void) { return 1; }");
  tool("gcc " + program.path.string() + " -L@/so -lv -Wl,-rpath,@/so -o @/ready");
  const Source ready{workspace.path("lib/ready")};
  if (!GetParam()) settings = "{c: {flags: ['-L@/a', -lv]}}";
  EXPECT_EQ(now(program), "1");
  EXPECT_EQ(now(ready), "1");
  make("int v(void) { return 2; }");
  EXPECT_EQ(now(program), "2");
  EXPECT_EQ(now(ready), "2");
  remove("so/libv.so");
  EXPECT_EQ(now(ready), "RE");
}

TEST_P(Dependencies, PythonPackagesInALargeFolder) {
  settings =
      "{python: {visible: ['@'], environment: ['PYTHONPATH=@/first:@/site', "
      "PYTHONDONTWRITEBYTECODE=1]}}";
  for (int i = 0; i < 510; ++i) edit(fmt::format("site/big/m{}.py", i), "");
  const Source program = source("a.py", "from big import V\nprint(V)");
  EXPECT_EQ(now(program), "RE");
  edit("site/big/__init__.py", "from .m7 import V");
  edit("site/big/m7.py", "import small\nV = small.v()");
  edit("site/small/__init__.py", "def v():\n  import leaf\n  return leaf.V");
  EXPECT_EQ(now(program), "RE");
  for (const std::string value : {"1", "2"}) {
    edit("site/leaf.py", "V = " + value);
    EXPECT_EQ(now(program), value);
  }
  edit("first/leaf.py", "V = 3");
  EXPECT_EQ(now(program), "3");

  const Source plain = source("b.py", "print(1)");
  const Digest key = program_of(plain).key;
  edit("site/big/m8.py", "# not imported");
  EXPECT_EQ(program_of(plain).key, key);
}

TEST_P(Dependencies, ToolsThatAScriptCalls) {
  settings = "{shell: {visible: ['@'], environment: ['PATH=@:/usr/bin:/bin']}}";
  const Source program = source("a.sh", "course-tool");
  EXPECT_EQ(now(program), "RE");
  for (const std::string value : {"1", "2"}) {
    edit("course-tool", "#!/bin/sh\necho " + value);
    EXPECT_EQ(now(program), value);
  }
}

TEST_P(Dependencies, NodeModules) {
  if (!find_on_path("node")) GTEST_SKIP() << "node is not installed";
  settings = "{javascript: {visible: ['@'], environment: ['NODE_PATH=@']}}";
  const Source program = source("a.js", "console.log(require('course-lib'))");
  EXPECT_EQ(now(program), "RE");
  for (const std::string value : {"1", "2"}) {
    edit("course-lib/index.js", "module.exports = " + value);
    EXPECT_EQ(now(program), value);
  }
}

TEST_P(Dependencies, ClassesOnAClassPath) {
  if (!find_on_path("javac") || !GetParam()) GTEST_SKIP() << "once, where javac is installed";
  settings = "{java: {visible: ['@'], flags: [-cp, '@']}}";
  const Source program = source(
      "A.java", "class A { public static void main(String[] a) { System.out.print(L.V); } }");
  EXPECT_EQ(now(program), "CE");
  for (const std::string value : {"1", "2"}) {
    edit("L.java", "class L { static final int V = " + value + "; }");
    EXPECT_EQ(now(program), value);
  }
}

TEST_P(Dependencies, IncludedFilesWinOverInstalledOnesAndAnAuthorsDoNot) {
  settings =
      "{c: {visible: ['@'], flags: ['-I@']},"
      " python: {visible: ['@'], environment: ['PYTHONPATH=@']}}";
  edit("my/v.h", "#define V 1");
  edit("my/__init__.py", "");
  edit("my/v.py", "V = 1");
  const fs::path included =
      folder("included", {{"my/v.h", "#pragma once\nenum { V = 2 };"}, {"my/v.py", "V = 2"}}).path;
  for (Source program :
       {folder("c", {{"a.c",
                      "#include <stdio.h>\n#include <string.h>\n#include <my/v.h>\n"
                      "#include \"my/v.h\"\nint main(void) { printf(\"%d\", V); }"},
                     {"string.h", "#error the author's own"}}),
        source("a.py", "from my.v import V\nprint(V)"),
        folder("py", {{"src/main.py", "from my.v import V\nprint(V)"}})}) {
    program.includes = {included};
    EXPECT_EQ(now(program), "2") << program.path;
  }
}

TEST_P(Dependencies, AHeaderThatWeMayNotReadIsNoCompileError) {
  if (::geteuid() == 0) GTEST_SKIP() << "root may read everything";
  settings = "{c: {visible: ['@'], flags: ['-I@']}}";
  edit("v.h", "#define V 1");
  fs::permissions(workspace.path("lib/v.h"), fs::no_perms);
  Source program = c_printing_v("#include <v.h>");
  next_command();
  EXPECT_THAT(outcome(program), testing::AllOf(StartsWith("JE"), HasSubstr("lib/v.h")));
  program.includes = {workspace.path("lib/v.h")};
  EXPECT_THAT(outcome(program), testing::AllOf(StartsWith("JE"), HasSubstr("lib/v.h")));
}

}  // namespace
}  // namespace gauntlet::test
