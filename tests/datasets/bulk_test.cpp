#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>

#include <thread>

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "tests/datasets/rows_fixture.h"

namespace gauntlet::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Bulk : public RowsFixture {
 protected:
  Bulk() {
    write("p.jsonl", read_file(source_path("testdata/datasets/problems.jsonl")));
    write("s.jsonl", read_file(source_path("testdata/datasets/programs.jsonl")));
  }

  static json sum_program(const std::string& code) { return {{"id", "sum"}, {"code", code}}; }

  void await_results(std::size_t count) const {
    const auto arrived = [&] {
      return exists("r.jsonl") && split(read("r.jsonl"), '\n').size() > count;
    };
    for (int tries = 0; tries < 12'000 && !arrived(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    ASSERT_TRUE(arrived());
  }

  const std::string right = "print(sum(map(int, input().split())))";
};

TEST_F(Bulk, TheManualsExample) {
  const Ran ran = run({"judge", "p.jsonl", "s.jsonl", "--jsonl", "r.jsonl", "--pass-at", "1,2"});
  EXPECT_EQ(ran.status, 1) << ran;
  const std::string manual = read_file(source_path("docs/datasets.md"));
  EXPECT_THAT(manual, HasSubstr(ran.out));
  EXPECT_THAT(manual, HasSubstr(split_lines(read("r.jsonl")).at(1)));
  EXPECT_EQ(verdicts_of(rows_of(read("r.jsonl"))), "AC WA AC WA AC RE AC AC");
}

TEST_F(Bulk, PassAtKIsTheUnbiasedEstimate) {
  write_rows("s.jsonl", {{{"id", "sum"}, {"code", {right, right, "0", "0", "0", nullptr}}},
                         {{"id", "median"}, {"code", {"0", "0", "0"}}}});
  grade({"--pass-at", "1,3,4", "--json", "summary.json"});
  const json summary = json::parse(read("summary.json"));
  EXPECT_NEAR(summary["pass_at"]["1"], 0.4 / 2, 1e-12);
  EXPECT_NEAR(summary["pass_at"]["3"], 0.9 / 2, 1e-12);
  EXPECT_TRUE(summary["pass_at"]["4"].is_null());
  EXPECT_EQ(summary["verdicts"], json({{"AC", 2}, {"WA", 3}, {"RE", 3}, {"JE", 1}}));
  EXPECT_EQ(summary["unsolved"], json({"median"}));
}

TEST_F(Bulk, AFaultyRowIsNamedAndCostsNoOtherResult) {
  write("p.jsonl", read("p.jsonl") + R"({"id": "cut", "tests": [{"in
{"id": "none", "tests": []}
{"id": "twice", "tests": [{"input": "", "output": "1"}]}
{"id": "twice", "tests": [{"input": "", "output": "2"}]}
{"id": "runs", "checker": "/bin/true", "tests": [{"input": "", "output": "1"}]}
)");
  std::string programs = "[1, 2\n{\"code\": \"0\"}\n{\"id\": \"sum\"}\n";
  for (const char* id : {"cut", "none", "twice", "runs", "what", "sum"}) {
    programs += json({{"id", id}, {"code", right}}).dump() + "\n";
  }
  write("s.jsonl", programs);
  EXPECT_EQ(verdicts_of(grade()), "JE JE JE JE JE JE JE JE AC");
  EXPECT_EQ(last.status, 2);
  for (const char* words : {"p.jsonl:5: not JSON", "s.jsonl:1: not JSON", "s.jsonl:2: it has no id",
                            "s.jsonl:3: it has no program", "p.jsonl:6: it has no tests",
                            "lines 7 and 8 of p.jsonl both", "p.jsonl:9: its checker is a program",
                            "s.jsonl:8: p.jsonl has no readable problem 'what'", "pass@1 1.0000"}) {
    EXPECT_THAT(last.err, HasSubstr(words));
  }
}

TEST_F(Bulk, ResultsComeInOrderAndAsSoonAsTheyCan) {
  ASSERT_EQ(::mkfifo(path("pipe").c_str(), 0600), 0);
  const Fd pipe(::open(path("pipe").c_str(), O_RDWR | O_CLOEXEC));
  Running running = start({"sh", "-c", "exec \"$0\" p.jsonl - --jsonl - -j2 <pipe >r.jsonl",
                           build_path("bin/judge").string()});
  write_all(
      pipe,
      sum_program("import time\ntime.sleep(0.1)").dump() + "\n" + sum_program(right).dump() + "\n",
      "pipe");
  await_results(2);
  write_all(pipe, sum_program("1 / 0").dump() + "\n", "pipe");
  await_results(3);
  EXPECT_EQ(verdicts_of(rows_of(read("r.jsonl"))), "WA AC RE");
  ::kill(running.pid(), SIGINT);
  EXPECT_EQ(running.wait().status, 128 + SIGINT);
}

TEST_F(Bulk, AKilledRunCarriesOnFromWhatItStored) {
  // What these print differs from run to run, so an equal result is a stored one.
  // Each takes longer than results wait for their commit, so each is stored before it is shown.
  std::vector<json> programs(8);
  for (std::size_t i = 0; i < programs.size(); ++i) {
    programs[i] = sum_program("import time\ntime.sleep(0.11)\nprint(time.time_ns(), " +
                              std::to_string(i) + ")");
  }
  write_rows("s.jsonl", programs);
  const std::vector<std::string> command = {"judge",   "p.jsonl",     "s.jsonl", "--jsonl",
                                            "r.jsonl", "--fail-fast", "-j1"};
  {
    const Running killed = start(command);
    await_results(2);
  }
  const std::string first = split_lines(read("r.jsonl")).at(0);
  EXPECT_EQ(run(command).status, 1);
  const std::string whole = read("r.jsonl");
  EXPECT_EQ(split_lines(whole).size(), programs.size());
  EXPECT_EQ(split_lines(whole).at(0), first);
  run(command);
  EXPECT_EQ(read("r.jsonl"), whole);
}

TEST_F(Bulk, MergedShardsEqualAWholeRun) {
  grade();
  const Ran whole = last;
  for (const std::string part : {"1", "2", "3"}) {
    run({"judge", "p.jsonl", "s.jsonl", "--shard", part + "/3", "--jsonl",
         "parts/" + part + ".jsonl"});
  }
  const Ran merged = run({"judge", "merge", "parts", "--jsonl", "-"});
  EXPECT_EQ(std::tie(merged.status, merged.out, merged.err),
            std::tie(whole.status, whole.out, whole.err));
  EXPECT_THAT(run({"judge", "merge", "parts/1.jsonl", "parts/3.jsonl"}).err,
              HasSubstr("is missing"));
  EXPECT_THAT(run({"judge", "merge", "parts", "parts/3.jsonl"}).err, HasSubstr("is repeated"));
  run({"judge", "p.jsonl", "s.jsonl", "--shard", "2/3", "--jsonl", "parts/2.jsonl", "--time",
       "1s"});
  EXPECT_THAT(run({"judge", "merge", "parts"}).err, HasSubstr("not shards of the same run"));
}

TEST_F(Bulk, ResultsNeverReplaceTheRows) {
  const std::string before = read("p.jsonl") + read("s.jsonl");
  for (const char* file : {"p.jsonl", "s.jsonl"}) {
    EXPECT_EQ(run({"judge", "p.jsonl", "s.jsonl", "--jsonl", file}).status, 2);
    EXPECT_EQ(run({"judge", "harden", "p.jsonl", "s.jsonl", "--jsonl", file}).status, 2);
  }
  EXPECT_EQ(read("p.jsonl") + read("s.jsonl"), before);
}

TEST_F(Bulk, HardenedRowsCatchAProgramThatPassed) {
  const Ran ran = run({"judge", "harden", "p.jsonl", "s.jsonl", "--jsonl", "strong.jsonl", "--runs",
                       "30", "--no-mutants"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.err, HasSubstr("median: left as it is"));
  write("p.jsonl", read("strong.jsonl"));
  EXPECT_EQ(verdicts_of(grade()), "AC WA AC WA AC RE WA AC") << ran;
}

TEST_F(Bulk, AnyCommandTakesOneRow) {
  write("last.py", "input()\nprint(input().split()[-1])\n");
  EXPECT_EQ(run({"judge", "p.jsonl", "last.py", "--id", "largest"}).status, 0);
  EXPECT_EQ(run({"judge", "hunt", "p.jsonl", "last.py", "--id", "largest", "--jsonl", "one.jsonl"})
                .status,
            1);
  EXPECT_EQ(run({"judge", "one.jsonl", "last.py"}).status, 1);
}

TEST_F(Bulk, AnExportedRowKeepsTheChecker) {
  write("t/1.in", "");
  write("t/1.out", "0.5\n");
  ASSERT_EQ(run({"judge", "export", "t", "--checker", "float:1e-2", "-o", "p.jsonl"}).status, 2);
  ASSERT_EQ(
      run({"judge", "export", "t", "--checker", "float:1e-2", "-o", "p.jsonl", "--force"}).status,
      0);
  write_rows("s.jsonl", {{{"id", "t"}, {"code", {"print(0.505)", "print(0.52)"}}}});
  EXPECT_EQ(verdicts_of(grade()), "AC WA") << last;
}

}  // namespace
}  // namespace gauntlet::test
