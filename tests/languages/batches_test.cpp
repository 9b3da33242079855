// What is shared between the builds of a batch changes none of them.
#include <fmt/core.h>

#include "core/base/install.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "tests/languages/builds.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Batches : public Builds {
 protected:
  // The compiler's words or the files that it made, for each source in turn, from an empty cache.
  std::vector<std::string> built(const std::vector<Source>& sources, const std::string& languages) {
    restart(languages);
    fs::remove_all(workspace.path("cache/builds"));
    host().toolchains.expect_builds(sources.size() + 10);
    std::vector<std::string> results;
    for (const Source& each : sources) {
      const Build made = build(each);
      results.push_back(made.message.empty() ? hash_tree(made.program.folder) : made.message);
    }
    return results;
  }

  Source java(const std::string& name, const std::string& body,
              const std::string& more = "") const {
    return source(name + ".java",
                  fmt::format("class {} {{ public static void main(String[] a) {{ {} }} }} {}",
                              name, body, more));
  }
};

TEST_F(Batches, AWarmJavaCompilerGivesWhatAColdOneDoes) {
  if (!find_on_path("javac")) GTEST_SKIP() << "javac is not installed";
  const std::vector<Source> sources = {
      java("First", ""),
      java("Owner", "", "class Secret { static int n = 1; }"),
      java("Reader", "System.out.print(Secret.n);"),
      java("Wrong", "int größe = \"\"; new java.util.ArrayList().add(1);"),
      java("Deep", "int n = " + std::string(9000, '(') + "1" + std::string(9000, ')') + ";"),
      folder("packages", {{"a/Main.java",
                           "package a; class Main { public static void main(String[] a) {"
                           " Runnable r = () -> new b.B() {}; } }"},
                          {"b/B.java", "package b; public class B {}"}})};
  const std::vector<std::string> warm = built(sources, "{}");
  const std::vector<std::string> cold = built(sources, "{java: {compile_server: false}}");
  EXPECT_THAT(warm[2], HasSubstr("Secret"));
  EXPECT_THAT(warm[3], HasSubstr("größe"));
  EXPECT_THAT(warm[4], HasSubstr("StackOverflowError"));
  for (const std::size_t index : {0, 1, 2, 3, 5}) EXPECT_EQ(warm[index], cold[index]);
}

// The ordinary command always fails here, so only the server can make a program.
TEST_F(Batches, TheBundledServerStartsAndAnswers) {
  const std::vector<std::array<std::string, 4>> cases = {
      {"java", "javac", "A.java",
       "class A { public static void main(String[] a) { System.out.print(3); } }"},
      {"kotlin", "kotlinc", "a.kt", "fun main() { print(3) }"}};
  for (const auto& [language, compiler, file, text] : cases) {
    if (!find_on_path(compiler)) continue;
    restart(fmt::format(
        R"({{{}: {{compile: &c [/bin/false, -d, "{{out}}", "{{sources}}"], probe: "", compile_time: 20min,
            compile_server: {{replaces: *c, script: "{}", command:
                ["{{java}}", -XX:TieredStopAtLevel=1, "{{script}}", {}, "{{compiler}}"]}}}}}})",
        language, (data_folder() / "configs/warm/CompileServer.java").string(), compiler));
    host().toolchains.expect_builds(10);
    EXPECT_THAT(outcome(source(file, text)), StartsWith("CE: the compiler was stopped"));
    EXPECT_EQ(outcome(source(file, text)), "3");
  }
}

TEST_F(Batches, AServerThatHangsOrEndsLeavesTheVerdictToTheOrdinaryCompiler) {
  const std::string languages =
      R"({c: {tools: {compiler: sh}, optional_flags: [], reads: {}, compile_time: 2s,
      compile: &c ["{compiler}", -c, "echo cold > $0/main", "{out}"],
      compile_server: {replaces: *c, script: server/run.sh, command: ["{compiler}", "{script}"]}}})";
  const std::string ready = R"(printf '\0\0\0\0'; head -c 1 > /dev/null; )";
  const std::string escaping =
      R"(printf '\0\0\0\4\0\0\0\0010\0\0\0\0\0\0\0\4../x\0\0\0\0'; sleep 9)";
  for (const std::string& script :
       {std::string("exit 1"), ready + "sleep 9", ready + "exit", ready + escaping}) {
    workspace.write("server/run.sh", script);
    const std::vector<std::string> results =
        built({source("a.c", "1"), source("b.c", "2"), source("c.c", "3")}, languages);
    EXPECT_THAT(results, testing::Each(results[0])) << script;
  }
}

TEST_F(Batches, WhatIsPreparedIsMadeOnceAndCannotBeChanged) {
  const auto languages = [](const std::string& prepare) {
    return R"({c: {tools: {compiler: sh}, flags: [], optional_flags: [], reads: {},
        compile: ["{compiler}", -c, "echo spoilt > $1/n; cat $1/n > $0/main; true", "{out}", "{flags}", /none],
        prepare: {flags: ["{prepared}"], )" +
           prepare + "}}}";
  };
  const std::string command = R"(command: ["{compiler}", -c, "echo 7 > $0/n", "{out}"])";
  int count = 0;
  const auto seen = [&](const std::string& prepare) {
    restart(languages(prepare));
    return read_file(build(source("a.c", std::to_string(++count))).program.folder / "main");
  };
  EXPECT_EQ(seen(command + ", unless: [/bin/sh]"), "");
  EXPECT_EQ(seen("command: [/bin/false, '{out}']"), "");
  EXPECT_EQ(cached("libraries"), 0);
  EXPECT_EQ(seen(command), "7\n");
  EXPECT_EQ(seen(command), "7\n");
  EXPECT_EQ(cached("libraries"), 1);
}

}  // namespace
}  // namespace gauntlet::test
