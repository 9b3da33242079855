// A library is swept where it lies, by drivers that name their problems.
#include <random>

#include "core/base/hash.h"
#include "tests/sweeps/sweeps.h"

namespace gauntlet::test {
namespace {

std::string driver(const std::string& includes, const std::string& problem = "sum.yaml") {
  return "#define PROBLEM \"" + problem + "\"\n#include <stdio.h>\n" + includes +
         "\nint main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) "
         "printf(\"%d\\n\", add(a, b)); }\n";
}

std::string adding(const std::string& sum = "a + b") {
  return "#pragma once\nstatic int add(int a, int b) { return " + sum + "; }\n";
}

class Libraries : public Sweeps {
 protected:
  Libraries() { write("sweep.yaml", "drivers: \"test/**/*.test.*\"\nlibrary: lib\n"); }

  // The programs that had to run.
  Words runs(int status, const Words& options = {}) const {
    const json written = report(status, options);
    Words names;
    for (const json& row : written.at("submissions")) {
      if (!row.at("tests").at(0).value("cached", false)) names.push_back(row.at("name"));
    }
    return names;
  }

  std::size_t builds() const {
    for (const fs::path& file : list_files(path().parent_path())) {
      if (file.filename() == "usage") return list_folder(file.parent_path() / "builds").size();
    }
    return 0;
  }
};

TEST_F(Libraries, HeadersAreFoundAsACompilerFindsThem) {
  write("lib/my/add", "#include \"my/add.h\"\n");
  write("lib/my/add.h", "#include \"../linked/real.h\"\n");
  write("elsewhere/real.h", adding());
  fs::create_directory_symlink("../elsewhere", path("lib/linked"));
  fs::create_directory_symlink(".", path("lib/self"));
  write("test/angle.test.c", driver("#include <my/add>"));
  write("test/deep/dots.test.c", driver("#include \"../../lib/my/add.h\""));
  write("test/macro.test.c", driver("#define WHICH <my/add>\n#include WHICH"));
  write("test/once.test.c", driver("#include <self/self/linked/real.h>\n#include <my/add.h>\n"
                                   "#include \"../elsewhere/real.h\""));
  for (const Words& options : {Words{}, Words{"--no-sandbox"}}) {
    write("elsewhere/real.h", adding());
    EXPECT_EQ(report(0, options).at("cells").size(), 4U);
    write("elsewhere/real.h", adding("a - b"));
    EXPECT_EQ(report(1, options).at("findings").size(), 4U);
  }
}

TEST_F(Libraries, AtTheTopTheyComeBeforeTheSystemsAndGetWarnings) {
  write("sweep.yaml", "drivers: \"test/*.c\"\nmatrix: {flags: [\"-Wall -Werror\"]}\n");
  write("search.h", "#if __has_include(\"other.h\")\n#error\n#endif\n" + adding());
  write("test/a.c", driver("#define IGNORE(x)\n/* Ours. */ #include \\\n  <search.h>"));
  EXPECT_EQ(report(0).at("cells").size(), 1U);
  write("other.h", "");
  EXPECT_EQ(sweep().status, 1);
  write("search.h", adding() + "static int unused;\n");
  EXPECT_THAT(sweep().out, HasSubstr("unused"));
}

TEST_F(Libraries, PythonFindsItsPackages) {
  write("lib/algo/__init__.py", "");
  write("lib/algo/sums.py", "from . \\\n  import (  # O(1)\n  plain)\nadd = plain.add\n");
  write("lib/algo/plain.py", "def add(a, b): return a + b\n");
  write("lib/algo/other.py", "");
  write("test/a.test.py",
        "\xef\xbb\xbf# verification-helper: PROBLEM ../sum.yaml\r\nfrom algo.sums import add\r\n"
        "print(add(*map(int, input().split())))\r\n");
  const json library = report(0).at("library");
  ASSERT_EQ(library.size(), 4U);
  EXPECT_EQ(library[1], json::parse(R"({"file": "lib/algo/other.py", "checked_by": []})"));
  write("lib/algo/other.py", "# a comment\n");
  EXPECT_THAT(runs(0), IsEmpty());
  write("lib/algo/plain.py", "def add(a, b): return a + c\n");
  EXPECT_THAT(sweep().out, HasSubstr("NameError in lib/algo/plain.py, line 1"));
}

TEST_F(Libraries, AModuleWithAStandardNameCountsWhoeverImportsIt) {
  write("test/a.test.py",
        "# gauntlet: PROBLEM sum.yaml\nimport random\nprint(sum(map(int, input().split())))\n");
  write("lib/bisect.py", "from search import bisect\n");
  write("lib/search.py", "def bisect(items, item): pass\n");
  EXPECT_EQ(sweep().status, 0);
  write("lib/search.py", "");
  EXPECT_THAT(sweep().out, HasSubstr("ImportError"));
}

TEST_F(Libraries, AFlagMayNameAHeader) {
  write("sweep.yaml", read("sweep.yaml") + "matrix: {flags: \"-include first.h\"}\n");
  write("lib/first.h", "#include \"add.h\"\n");
  write("test/brute_force/a.test.c", driver(""));
  for (const auto& [sum, verdict] : {std::pair("a + b", "AC"), {"a - b", "WA"}, {"a +", "CE"}}) {
    write("lib/add.h", adding(sum));
    EXPECT_EQ(report(verdict[0] == 'A' ? 0 : 1).at("cells").at(0).at("verdict"), verdict);
  }
}

TEST_F(Libraries, AProgramGetsNeitherAPeerNorAnotherProblemsReference) {
  write("other.yaml", replace_all(read("sum.yaml"), "reference.c", "other.c"));
  for (const char* name : {"other.c", "class/a.c", "shared.c"}) write(name, read("reference.c"));
  write("class/b.c", "#include \"a.c\"\n");
  write("class/c.c", "#include <other.c>\n");
  write("class/d.c", "#include <shared.c>\n");
  write("sweep.yaml",
        "problems: [sum.yaml, other.yaml]\nsubmissions: class\nlibrary: .\nrepeats: 1\n");
  const json written = report(1);
  Words verdicts;
  for (const json& cell : written.at("cells")) verdicts.push_back(cell.at("verdict"));
  EXPECT_THAT(verdicts, ElementsAre("AC", "CE", "CE", "AC", "AC", "CE", "CE", "AC"));
}

TEST_F(Libraries, TheirHeadersGetTheCompilersWarnings) {
  write("sweep.yaml", read("sweep.yaml") + "matrix: {flags: \"-Wall -Werror\"}\n");
  write("lib/add.h", replace_all(adding(), "return", "int idle; return"));
  write("test/a.test.c", driver("#include <add.h>"));
  EXPECT_THAT(sweep().out, HasSubstr("lib/add.h:2:36: error: unused variable"));
}

TEST_F(Libraries, AProgramGetsNothingElse) {
  write("lib/add.h", adding());
  for (const char* file : {"outside.h", "lib/.git/config", "lib/1.ans"}) write(file, "");
  write("lib/reference.c", "#ifndef PROBLEM\n" + read("reference.c") + "#endif\n");
  edit("sum.yaml", "reference.c", "lib/reference.c");
  int number = 0;
  for (const std::string name : {"lib/add.h", "outside.h", "lib/../outside.h", "lib/.git/config",
                                 "lib/1.ans", "lib/reference.c"}) {
    write("class/" + std::to_string(number++) + ".c",
          driver("#include <add.h>\n#include \"../" + name + "\""));
  }
  write("sweep.yaml", "problems: sum.yaml\nsubmissions: class\nlibrary: lib\nrepeats: 1\n");
  const json written = report(1);
  Words verdicts;
  for (const json& cell : written.at("cells")) verdicts.push_back(cell.at("verdict"));
  EXPECT_THAT(verdicts, ElementsAre("AC", "CE", "CE", "CE", "CE", "CE"));
}

TEST_F(Libraries, OnlyWhatChangedRunsAndTheReportSaysWhatIsChecked) {
  for (const char* name : {"lib/a.h", "lib/b.h"}) write(name, adding() + "// " + name);
  write("lib/idle.h", "");
  write("test/a.test.c", driver("#include <a.h>\n#if 0\n#include <idle.h>\n#endif"));
  write("test/b.test.c", driver("#include <b.h>"));
  write("sweep.yaml", read("sweep.yaml") + "baseline: baseline.json\nslowdown: 1000\n");
  EXPECT_THAT(findings(1), ElementsAre("baseline: baseline.json"));
  make_baseline();
  EXPECT_EQ(report(0).at("library"), json::parse(R"([
      {"file": "lib/a.h", "checked_by": ["test/a.test.c"]},
      {"file": "lib/b.h", "checked_by": ["test/b.test.c"]},
      {"file": "lib/idle.h", "checked_by": []}])"));
  const std::size_t before = builds();
  write("lib/idle.h", "// a comment\n");
  write("lib/new.h", "");
  EXPECT_THAT(runs(0), IsEmpty());
  EXPECT_EQ(builds(), before);
  write("lib/a.h", adding() + "// the same program\n");
  EXPECT_THAT(runs(0), IsEmpty());
  EXPECT_EQ(builds(), before + 1);
  write("lib/b.h", adding("a + b + 1"));
  EXPECT_THAT(runs(1), ElementsAre("test/b.test.c"));

  sweep({"--shard", "1/2", "--json", "1.json"});
  write("lib/a.h", adding("0"));
  sweep({"--shard", "2/2", "--json", "2.json"});
  EXPECT_THAT(run({"judge", "merge", "1.json", "2.json"}).err, HasSubstr("their submissions"));
}

// Each header adds its own number, and the verdict tells whether those that are read add up to 0.
TEST_F(Libraries, RandomEditsToIncludedHeadersGiveTheVerdictOfAFreshBuild) {
  write("sum.yaml", read("sum.yaml") + "include: [lib]\n");
  fs::remove_all(path("submissions"));
  write("submissions/accepted/a.c",
        driver("static int add(int a, int b) { return a + b\n#include \"../../lib/0.h\"\n; }"));
  write("sweep.yaml", "problems: sum.yaml\nrepeats: 1\n");
  fs::create_directories(path("more"));
  fs::create_directories(path("lib"));
  fs::create_directory_symlink("../more", path("lib/linked"));
  const Words names = {"0.h", "1.h", "linked/2.h", "3.h"};
  std::vector<std::pair<std::uint64_t, std::size_t>> headers(names.size(), {0, names.size()});
  std::mt19937 rng(1);
  for (int round = 0; round < 12; ++round) {
    const std::size_t edited = rng() % names.size();
    headers[edited] = {rng() % 3 == 0, edited + 1 + rng() % (names.size() - edited)};
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < names.size(); i = headers[i].second) sum += headers[i].first;
    for (std::size_t i = 0; i < names.size(); ++i) {
      const auto [number, next] = headers[i];
      write("lib/" + names[i], "+" + std::to_string(number) + " // " + names[i] + "\n" +
                                   (next < names.size() ? "#include <" + names[next] + ">\n" : ""));
    }
    EXPECT_EQ(report(sum == 0 ? 0 : 1).at("cells").at(0).at("verdict"), sum == 0 ? "AC" : "WA");
  }
}

TEST_F(Libraries, ADriverWhoseProblemIsNotToBeHadStopsTheSweep) {
  write("lib/add.h", adding());
  write("test/a.test.c", driver("#include <add.h>"));
  write("test/later.test.c", "#define IGNORE\n");
  for (const auto& [text, why] :
       {std::pair(driver("", "https://judge.example/p?id=1"), "judge.example need the network"),
        {driver("", "https://judge.yosupo.jp/problem/sum"), "'library_checker' names no checkout"},
        {driver("", "sums.yaml"), "there is no problem 'sums.yaml'"},
        {driver("#define PROBLEM \"puyo\""), "several problems"},
        {"int main() {}", "test/b.test.c: no PROBLEM line"}}) {
    write("test/b.test.c", text);
    expect_refusal(why);
  }
  write("sweep.yaml", read("sweep.yaml") + "exclude: [{submission: b.test.c}]\n");
  EXPECT_THAT(sweep().out, AllOf(HasSubstr("IGNORE: 1 driver (test/later.test.c)"),
                                 HasSubstr("1 cell: no regressions")));
}

TEST_F(Libraries, ALibraryCheckerProblemIsFoundByItsAddress) {
  const std::string home = "checkout/sample/near_sum/";
  write("checkout/common/testlib.h", "#include <cstdio>\n#include <cstdlib>\n");
  write(home + "info.toml", R"(title = 'Nearly A + B'
timelimit = 2.0
[[tests]]
    name = "example.in"
    number = 1
[[tests]]
    name = "large.cpp"
    number = 2
[[solutions]]
    name = "zero.cpp"
    expect = "WA"
[params]
    A_MAX = 1_000
)");
  write(home + "params.h", "#define A_MAX 0\n");
  write(home + "gen/example_00.in", "1 2\n");
  write(home + "gen/large.cpp", R"(#include "testlib.h"
#include "../params.h"
int main(int, char** words) { printf("%lld %s\n", A_MAX, words[1]); })");
  write(home + "sol/correct.cpp", read("reference.c"));
  write(home + "sol/zero.cpp", "#include <cstdio>\nint main() { puts(\"-9\"); }");
  write(home + "verifier.cpp", "int main() {}");
  write(home + "checker.cpp", R"(#include "testlib.h"
int main(int, char** files) {
  int got = 0, wanted = 0;
  fscanf(fopen(files[2], "r"), "%d", &got);
  fscanf(fopen(files[3], "r"), "%d", &wanted);
  fprintf(stderr, "%d for %d", got, wanted);
  return abs(got - wanted) > 1;
})");
  const Digest checkout = hash_tree(path("checkout"));
  write("sweep.yaml", read("sweep.yaml") + "library_checker: checkout\n");
  write("test/a.test.c", driver("#include <add.h>", "https://judge.yosupo.jp/problem/near_sum"));
  for (const char* sum : {"a + b", "a + b + 1"}) {
    write("lib/add.h", adding(sum));
    EXPECT_THAT(findings(0), IsEmpty());
  }
  write("lib/add.h", adding("b == 1 ? 0 : a + b"));
  EXPECT_THAT(sweep().out, AllOf(HasSubstr("near_sum test/a.test.c"),
                                 HasSubstr("WA on large/large_01 (0 for 1001)")));
  write("sweep.yaml", "problems: \"checkout/*/*\"\nrepeats: 1\n");
  EXPECT_EQ(report(0).at("cells").at(1).at("verdict"), "WA");
  EXPECT_EQ(hash_tree(path("checkout")), checkout);

  edit(home + "info.toml", "number = 2", "number = 'two'");
  expect_refusal("info.toml:8:14: expected a number of tests");
}

}  // namespace
}  // namespace gauntlet::test
