#include <signal.h>
#include <unistd.h>

#include <functional>
#include <thread>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "tests/support/sweep_project.h"

namespace gauntlet::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::IsEmpty;

using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// A JSON report without what differs between any two runs.
json steady(json value) {
  if (value.is_object()) {
    for (const char* key : {"cpu_ms", "wall_ms", "memory_kib", "cached", "slowest_test"})
      value.erase(key);
  }
  if (!value.is_structured()) return value;
  for (json& part : value) part = steady(part);
  return value;
}

class Shards : public testing::Test, protected Workspace {
 protected:
  Shards() { write_sweep_project(*this); }

  json report(const std::string& file) const { return steady(json::parse(read(file))); }

  // Most students give one wrong answer to test 2, which no shard can tell alone.
  void write_class(int students, const std::string& statements = "") const {
    for (int i = 1; i <= students; ++i) {
      write("class/student" + std::to_string(i) + ".c",
            sum_after(statements +
                      "b += " + (i == 1 ? "0" : "a == 2 || a == " + std::to_string(i)) + ";"));
    }
  }

  void run_shards(const Words& command, int count) const {
    for (int i = 1; i <= count; ++i) {
      const std::string index = std::to_string(i);
      const Ran ran = run(command + Words{"--shard", index + "/" + std::to_string(count), "--json",
                                          "parts/" + index + ".json"});
      ASSERT_LE(ran.status, 1) << ran;
    }
  }

  void expect_refusal(const Words& operands, const std::string& why) const {
    const Ran ran = run(Words{"judge", "merge"} + operands);
    EXPECT_EQ(ran.status, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr(why));
  }

  const Words grading = {"judge", "sum.yaml", "class"};
  const Words sweeping = {"judge", "sweep", "sweep.yaml"};
};

TEST_F(Shards, AMergedGradingEqualsAWholeOne) {
  write_class(5);
  write("class/student6.c", "does not compile");
  write("hw.yaml", "problems:\n  - {problem: sum.yaml, match: \"*\", points: 30}\n");
  const Words command = {"judge", "hw.yaml", "class"};
  const Ran whole = run(command + Words{"--json", "whole.json", "--feedback", "whole"});
  ASSERT_THAT(whole.err, HasSubstr("the reference may be wrong"));
  for (const int count : {3, 8}) {
    run_shards(command, count);
    const Ran merged =
        run({"judge", "merge", "parts", "--json", "merged.json", "--feedback", "merged"});
    EXPECT_EQ(merged.status, whole.status) << merged;
    EXPECT_EQ(report("merged.json"), report("whole.json"));
    EXPECT_EQ(list_files(path("merged")).size(), 6U);
  }
}

TEST_F(Shards, MergedReportsAreThoseOfAWholeRunByteForByte) {
  write_class(5);
  const Words reports = {"--json", "r.json", "--csv",   "r.csv",
                         "--html", "r.html", "--junit", "r.xml"};
  run(grading);  // With stored results even the times are the same.
  const Ran whole = run(grading + reports);
  const Words files = {read("r.json"), read("r.csv"), read("r.html"), read("r.xml")};
  run_shards(grading, 2);
  const Ran merged = run(Words{"judge", "merge", "parts/2.json", "parts/1.json"} + reports);
  EXPECT_EQ(merged.out, whole.out);
  EXPECT_EQ((Words{read("r.json"), read("r.csv"), read("r.html"), read("r.xml")}), files);
}

TEST_F(Shards, AMergedSweepEqualsAWholeOneAndCanUpdateTheBaseline) {
  write("sweep.yaml", read("sweep.yaml") + "matrix: {seed: [1, 2]}\n");
  ASSERT_EQ(run(sweeping + Words{"--update-baseline"}).status, 0);
  write("make.c", replace_all(read("make.c"), "1000", "999"));
  fs::rename(path("submissions/wrong_answer/two.c"), path("submissions/wrong_answer/2.c"));
  ASSERT_EQ(run(sweeping + Words{"--json", "whole.json"}).status, 1);
  for (const int count : {3, 5}) {
    run_shards(sweeping, count);
    EXPECT_EQ(run({"judge", "merge", "parts", "--json", "merged.json"}).status, 1);
    EXPECT_EQ(report("merged.json"), report("whole.json"));
  }
  EXPECT_EQ(run({"judge", "merge", "parts", "--update-baseline"}).status, 0);
  const Ran after = run(sweeping);
  EXPECT_EQ(after.status, 0) << after;
  EXPECT_THAT(after.out, testing::Not(HasSubstr("new cell")));
}

TEST_F(Shards, OfASweepDoNotMergeAcrossAChangeThatOnlyOneOfThemUses) {
  write("v/accepted/a.c", "#include <one.h>\n#include <two.h>\nint main() {}\n");
  write("v/accepted/b.sh", "");
  write("ref.sh", "");
  write("q.yaml",
        "input: [{line: {n: 1}}]\nsolution: ref.sh\nsubmissions: v\ninclude: [lib]\n"
        "checker: check.sh\n");
  write("s.yaml", "problems: [q.yaml]\n");
  const std::string outside = path("outside").string();
  write("l.yaml", "languages: {c: {visible: [" + outside + "], flags: [-I" + outside + "]}}\n");
  const Words files = {"lib/one.h", "outside/two.h", "check.sh"};
  for (const std::string& file : files) write(file, "\n");
  const Words sweep = {"judge", "sweep", "s.yaml", "--languages", "l.yaml", "--shard"};
  run(sweep + Words{"1/2", "--json", "1.json"});
  for (const std::string& file : files) {
    write(file, "\n\n");
    run(sweep + Words{"2/2", "--json", "2.json"});
    expect_refusal({"1.json", "2.json"}, "are not shards of the same run");
    write(file, "\n");
  }
  run(sweep + Words{"2/2", "--json", "2.json"});
  const Ran merged = run({"judge", "merge", "1.json", "2.json"});
  EXPECT_EQ(merged.status, 0) << merged;
}

TEST_F(Shards, MergeRefusesMissingRepeatedAndMismatchedShards) {
  write_class(3);
  run_shards(grading, 2);
  expect_refusal({"parts/1.json"}, "a shard is missing: 2/2");
  expect_refusal({"parts", "parts/1.json"}, "shard 1/2 is repeated");

  const auto expect_mismatch = [&](const Words& command, const std::string& why) {
    run(command + Words{"--json", "other.json"});
    expect_refusal({"parts/1.json", "other.json"}, why);
  };
  const Words second = grading + Words{"--shard", "2/2"};
  expect_mismatch(grading, "not the results of a shard");
  expect_mismatch(grading + Words{"--shard", "2/3"}, "the number of shards (2 and 3)");
  expect_mismatch(second + Words{"--time", "1s"}, "their limits");
  expect_mismatch(second + Words{"--checker", "exact"}, "their checkers");
  expect_mismatch(second + Words{"--fail-fast"}, "--fail-fast");
  expect_mismatch(sweeping + Words{"--shard", "2/2"}, "their command");
  expect_mismatch(second + Words{"--seed", "5"}, "their tests");
  write("lib/more.h", "");
  expect_mismatch(second + Words{"--include", "lib"}, "their submissions");
  write("class/student1.c", sum_after("++b;"));
  expect_mismatch(second, "their submissions");

  json edited = json::parse(read("parts/1.json"));
  edited["submissions"].erase(0);
  write("parts/1.json", edited.dump());
  expect_refusal({"parts"}, "incomplete");
}

TEST_F(Shards, WrongOptionsAreRefused) {
  for (const Words& options : std::vector<Words>{{"--shard", "0/2"},
                                                 {"--shard", "3/2"},
                                                 {"--shard", "2"},
                                                 {"--shards", "2"},
                                                 {"--slurm", "--shard", "1/2"},
                                                 {"--slurm", "--shards", "1001"},
                                                 {"--slurm", "--sbatch=--wait"}}) {
    const Ran ran = run(sweeping + options);
    EXPECT_EQ(ran.status, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr(options.back().starts_with("--sbatch") ? "--wait" : "--shard"));
  }
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return false;
}

// The real thing, with two nodes on loopback.
class Slurm : public Shards {
 protected:
  // The cluster lasts while the file of its environment does, and never longer than this process.
  Slurm()
      : cluster_(start({source_path("scripts/slurm-cluster").string(), "sh", "-c",
                        "env -0 >draft; mv draft cluster; "
                        "while [ -e cluster ] && kill -0 $0; do sleep 0.2; done",
                        std::to_string(::getpid())})) {}

  void SetUp() override {
    const auto has_ended = [&] {
      return read_file("/proc/" + std::to_string(cluster_.pid()) + "/stat").find(") Z ") !=
             std::string::npos;
    };
    eventually([&] { return exists("cluster") || has_ended(); });
    ASSERT_TRUE(exists("cluster")) << cluster_.err_so_far();
    for (const std::string& entry : split(read("cluster"), '\0')) {
      const std::string name = entry.substr(0, entry.find('='));
      if (name == "PATH" || name == "LD_LIBRARY_PATH" || name == "SLURM_CONF") {
        environment[name] = entry.substr(name.size() + 1);
      }
    }
  }

  void TearDown() override {
    fs::remove(path("cluster"));
    cluster_.wait();
  }

  // The id of the task that a node runs, once there is one.
  std::string task_on(const std::string& node) const {
    std::string task;
    EXPECT_TRUE(eventually([&] {
      task =
          trim(run({"squeue", "-h", "--states=RUNNING", "--nodelist=" + node, "--format=%i"}).out);
      return !task.empty();
    }));
    return task;
  }

  Words leftovers() const {
    Words names;
    for (const fs::directory_entry& entry : fs::directory_iterator(path())) {
      if (entry.path().filename().string().starts_with(".gauntlet"))
        names.push_back(entry.path().string());
    }
    return names;
  }

 private:
  Running cluster_;
};

TEST_F(Slurm, ATaskKilledMidwayIsResubmittedAndTheGradesAreThoseOfALocalRun) {
  write_class(4, "usleep(800000);");
  Running running = start(grading + Words{"--slurm", "--shards", "2", "--json", "cluster.json"});
  const std::string task = task_on("n1");
  std::this_thread::sleep_for(std::chrono::seconds(1));
  ASSERT_EQ(run({"scancel", "--full", "--signal=KILL", task}).status, 0);
  const Ran ran = running.wait();
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_THAT(ran.err, HasSubstr("/2 died; resubmitted"));
  EXPECT_THAT(leftovers(), IsEmpty());

  environment["XDG_CACHE_HOME"] = path("local cache").string();
  EXPECT_EQ(run(grading + Words{"--json", "local.json"}).status, 1);
  EXPECT_EQ(report("cluster.json"), report("local.json"));
}

TEST_F(Slurm, ADataSetGetsTheResultsOfALocalRun) {
  const Words command = {"judge", source_path("testdata/datasets/problems.jsonl").string(),
                         source_path("testdata/datasets/programs.jsonl").string(), "--jsonl", "-"};
  const Ran ran = run(command + Words{"--slurm", "--shards", "2"});
  EXPECT_EQ(ran.status, 1) << ran;
  EXPECT_EQ(ran.out, run(command).out);
  EXPECT_THAT(leftovers(), IsEmpty());
}

TEST_F(Slurm, ASweepOutlivesANodeAndAwkwardPaths) {
  const std::string folder = "it's 100%a $(touch oops) 학생";
  write_sweep_project(*this, folder);
  write(folder + "/submissions/accepted/plain.c", sum_after("usleep(600000);"));
  write(folder + "/submissions/wrong_answer/two.c", sum_after("usleep(600000); ++b;"));
  const Words command = {"judge", "sweep", folder + "/sweep.yaml"};
  Running running = start(command + Words{"--slurm", "--slurm-dir", folder, "--sbatch",
                                          "--comment=a b", "--update-baseline"});
  const std::string task = task_on("n2");
  EXPECT_EQ(run({"squeue", "-h", "--jobs=" + task, "--format=%k"}).out, "a b\n");
  ASSERT_EQ(run({"scontrol", "update", "nodename=n2", "state=down", "reason=test"}).status, 0);
  const Ran ran = running.wait();
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("died; resubmitted"));
  EXPECT_FALSE(exists("oops"));

  const std::string baseline = read(folder + "/baseline.json");
  EXPECT_EQ(run(command + Words{"--update-baseline"}).status, 0);
  EXPECT_EQ(read(folder + "/baseline.json"), baseline);
}

TEST_F(Slurm, CtrlCCancelsTheJob) {
  write_class(4, "sleep(100);");
  Running running = start(grading + Words{"--slurm", "--time", "60s"});
  task_on("n1");
  ::kill(running.pid(), SIGINT);
  EXPECT_EQ(running.wait().status, 128 + SIGINT);
  EXPECT_EQ(run({"squeue", "-h", "--states=PENDING,RUNNING"}).out, "");
  EXPECT_THAT(leftovers(), IsEmpty());
}

TEST_F(Slurm, RefusalsEndTheRunWithTheirReason) {
  write_class(1);
  const Ran partition = run(grading + Words{"--slurm", "--sbatch=--partition=none"});
  EXPECT_EQ(partition.status, 2);
  EXPECT_THAT(partition.err, HasSubstr("invalid partition"));

  write("make.c", "int main(void) { return 7; }\n");
  const Ran broken = run(grading + Words{"--slurm"});
  EXPECT_EQ(broken.status, 2) << broken;
  EXPECT_THAT(broken.err, testing::AllOf(HasSubstr("shard 1/1 stopped"), HasSubstr("exit code 7")));

  // Slurm cannot start a task whose standard input is missing.
  const Ran dying = run(grading + Words{"--slurm", "--sbatch=--input=missing"});
  EXPECT_EQ(dying.status, 3) << dying;
  EXPECT_THAT(dying.err, HasSubstr("shard 1/1 died 3 times"));
}

}  // namespace
}  // namespace gauntlet::test
