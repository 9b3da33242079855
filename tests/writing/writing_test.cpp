// What the commands may replace, and what they still write when something else goes wrong.
#include <gmock/gmock.h>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;

class Writing : public testing::Test, public Workspace {
 protected:
  Writing() {
    write("t/1.in", "1\n");
    write("t/1.ans", "1\n");
    write("plain/case.txt", "1\n");
    write("ref.sh", "cat\n");
    write("table.csv", "1\n");
    write("p.yaml", R"(input: [line: {n: 1..9}]
solution: {source: ref.sh, include: [table.csv]}
tests: {a: {count: 2}, b: {files: t}}
)");
    write("a.sh", "cat\n");
    write("b.sh", "echo 0\n");
    write("class/ann/main.sh", "cat\n");
    write("class/ann/notes.txt", "mine\n");
    write("sweep.yaml",
          "problems: [{problem: p.yaml, submissions: [a.sh]}]\nbaseline: base.json\n");
  }

  Ran command(const std::string& line) const { return run(split_words(line)); }

  // With a pipe that has no reader as its stdout and stderr.
  Ran into_closed_pipe(const std::string& line) const {
    std::vector<std::string> words = split_words(line);
    words[0] = build_path("bin/" + words[0]).string();
    words.insert(words.begin(), {"python3", "-c", R"(import os, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
sys.exit(subprocess.call(sys.argv[1:], stdout=writer, stderr=writer)))"});
    return run(words);
  }
};

TEST_F(Writing, NothingThatIsReadOrNamedByMistakeIsReplaced) {
  write("other/2.in", "2\n");
  write("other/2.ans", "2\n");
  write("other/input3.txt", "3\n");
  for (const char* half : {"1_in.txt", "1_out.txt", "I.1", "O.1", "in/x.txt", "out/x.txt"}) {
    write(std::string("halves/") + half, "1\n");
  }
  write("script", "#!/bin/sh\n");
  write("thesis.tex", "text\n");
  write("roster.csv", "name\nann\n");
  write("outside.json", "{}\n");
  write("hard.json", "{}\n");
  fs::create_symlink("../../outside.json", path("class/ann/linked.json"));
  fs::create_hard_link(path("hard.json"), path("class/ann/hard.json"));
  fs::create_symlink("table.csv", path("link.json"));
  fs::create_symlink("new.json", path("dangling.json"));
  fs::create_symlink("../table.csv", path("other/a.sh.txt"));
  ASSERT_EQ(command("judge t a.sh b.sh --shard 1/1 --json shard.json").status, 1);
  ASSERT_EQ(command("judge sweep sweep.yaml --update-baseline").status, 0);
  const Digest before = hash_tree(path());
  for (const std::string& line : split_lines(R"(judge t --json a.sh b.sh
judge t a.sh --csv t/1.in
judge t a.sh --csv other/2.in
judge t a.sh --csv other/input3.txt
judge t a.sh --csv halves/1_in.txt
judge t a.sh --json base.json
judge hunt p.yaml b.sh -o halves/O.1
judge hunt p.yaml b.sh -o halves/in/x.txt
judge t a.sh --html script
judge t a.sh --html thesis.tex
judge t a.sh --json p.yaml
judge p.yaml a.sh --csv table.csv
judge p.yaml a.sh --csv t/../table.csv
judge p.yaml a.sh --json link.json
judge p.yaml a.sh --feedback other
judge p.yaml a.sh --tests suite --json suite/manifest.json
judge p.yaml a.sh --tests suite --json suite/a/1.in
judge t class --roster roster.csv --csv roster.csv
judge t class --json class/ann/notes.txt
judge t class --json outside.json
judge t class --json hard.json
judge t class --feedback class/
judge t a.sh --include plain --junit plain/case.txt
judge t a.sh --json new.json --html dangling.json
judge t a.sh --json new --html ./new/page.html
judge t a.sh --json - --csv /dev/stdout
judge t a.sh --feedback new --csv new/a.sh.txt
judge verify p.yaml --csv table.csv
judge hunt p.yaml b.sh -o a.sh
judge hunt p.yaml b.sh -o table.csv
judge hunt p.yaml b.sh -o other/2.in
judge hunt p.yaml b.sh --from plain/case.txt -o plain/case.txt
judge merge shard.json --json shard.json
judge sweep sweep.yaml --json base.json
judge sweep sweep.yaml --csv table.csv
judge sweep sweep.yaml --markdown b.sh
gen p.yaml --tests a.sh
gen init a.sh --force
gen init p.yaml --force --solution p.yaml)")) {
    const Ran ran = command(line);
    EXPECT_EQ(ran.status, 2) << line << ran;
    EXPECT_THAT(ran.err, HasSubstr("cannot write")) << line;
    EXPECT_EQ(ran.out, "") << line;
    ASSERT_EQ(hash_tree(path()), before) << line;
  }
}

TEST_F(Writing, AnEarlierOutputIsReplacedWithoutAWord) {
  write("old.csv", "old\n");
  write("book.csv", "Student,ID,Section,t (9)\nPoints Possible,,,10\nann,101,A,\n");
  for (
      const std::string& line : split_lines(
          R"(judge t class --json class/r.out --csv class/r.csv --html class/r.html --junit class/r.xml --feedback class/notes
judge t a.sh --csv old.csv --feedback .
judge t class/ann --gradebook book.csv --csv class/ann/upload.csv
judge hunt p.yaml b.sh -o failing.in
judge sweep sweep.yaml --update-baseline --markdown sweep.out --csv cells.out)")) {
    const int first = command(line).status;
    const Ran again = command(line);
    EXPECT_LE(first, 1) << line << again;
    EXPECT_EQ(again.status, first) << line << again;
  }
  EXPECT_THAT(read("old.csv"), HasSubstr("a.sh"));
}

TEST_F(Writing, AClosedPipeLosesNoFile) {
  EXPECT_EQ(into_closed_pipe("judge t a.sh b.sh --json - --csv r.csv --feedback notes").status, 1);
  EXPECT_EQ(into_closed_pipe("judge hunt p.yaml b.sh -o failing.in").status, 1);
  EXPECT_EQ(into_closed_pipe("judge sweep sweep.yaml --update-baseline --html s.html").status, 0);
  EXPECT_LE(into_closed_pipe("judge verify p.yaml --junit v.xml").status, 1);
  EXPECT_EQ(into_closed_pipe("judge export p.yaml -o package.zip").status, 0);
  for (const char* file :
       {"r.csv", "notes/b.sh.txt", "failing.in", "base.json", "s.html", "v.xml", "package.zip"}) {
    EXPECT_TRUE(exists(file)) << file;
  }
}

TEST_F(Writing, OneReportThatFailsLosesNoOther) {
  EXPECT_EQ(command("judge t a.sh --json /dev/full --csv r.csv --feedback notes").status, 3);
  EXPECT_EQ(
      command("judge sweep sweep.yaml --update-baseline --json /dev/full --html s.html").status, 3);
  for (const char* file : {"r.csv", "notes/a.sh.txt", "base.json", "s.html"}) {
    EXPECT_TRUE(exists(file)) << file;
  }
}

TEST_F(Writing, AFolderMayBeSpeltWithDots) {
  const std::string gen = build_path("bin/gen").string();
  const std::string judge = build_path("bin/judge").string();
  const std::string problem = path("p.yaml").string();
  int number = 0;
  for (const auto& [spelling, meant] :
       std::vector<std::pair<std::string, std::string>>{{".", "in"},
                                                        {"./", "in"},
                                                        {"..", "."},
                                                        {"new/", "in/new"},
                                                        {"new/.", "in/new"},
                                                        {"new/..", "in"}}) {
    for (const bool exports : {false, true}) {
      const std::string top = "try" + std::to_string(++number);
      fs::create_directories(path(top + "/in"));
      std::vector<std::string> words = {"env",   "-C",      top + "/in", gen,
                                        problem, "--tests", spelling};
      if (exports)
        words = {"env", "-C", top + "/in", judge, "export", problem, "--force", "-o", spelling};
      const Ran ran = run(words);
      EXPECT_EQ(ran.status, 0) << spelling << ran;
      EXPECT_TRUE(exists(top + "/" + meant + (exports ? "/problem.yaml" : "/manifest.json")))
          << spelling;
    }
  }
}

}  // namespace
}  // namespace gauntlet::test
