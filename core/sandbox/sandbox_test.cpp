#include <fcntl.h>
#include <poll.h>

#include <csignal>
#include <thread>

#include "core/base/error.h"
#include "core/base/interrupt.h"
#include "core/base/text.h"
#include "core/sandbox/ending.h"
#include "tests/support/sandbox_rig.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;

class SandboxRuns : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxRuns, testing::ValuesIn(all_machines()),
                         testing::PrintToStringParamName());
class SandboxRunsWarmToo : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxRunsWarmToo, testing::ValuesIn(cold_and_warm_machines()),
                         testing::PrintToStringParamName());

struct Pipe {
  Pipe() {
    int ends[2];
    if (::pipe2(ends, O_CLOEXEC) != 0) throw_errno("create a pipe");
    read_end = Fd(ends[0]);
    write_end = Fd(ends[1]);
  }
  Fd read_end;
  Fd write_end;
};

void kill_helpers_of(pid_t thread) {
  const std::string children = read_file("/proc/self/task/" + std::to_string(thread) + "/children");
  for (const std::string& child : split_words(children)) ::kill(std::stoi(child), SIGKILL);
}

TEST_P(SandboxRunsWarmToo, EndingsAreReportedInWords) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(describe_ending(rig.probe({"exit", "3"}), {}), "exit code 3");
    EXPECT_EQ(describe_ending(rig.probe({"raise", std::to_string(SIGSEGV)}), {}),
              "signal SIGSEGV (invalid memory access)");
    const RunResult noted = rig.shell("echo note >&2");
    EXPECT_EQ(noted.error_head, "note\n");
    EXPECT_EQ(noted.error_tail, "note\n");
  });
}

TEST_P(SandboxRuns, ARuntimeLearnsItsHeapSizeAndMaySayThatItRanOut) {
  with_rig([](Rig& rig) {
    rig.sh.memory_allowance = mebibytes(56);
    rig.sh.out_of_memory = {"heap is full"};
    EXPECT_EQ(printed(rig.shell("echo {memory_mib} {memory_kib}; echo heap is full >&2")),
              "200 204800\n");
    EXPECT_EQ(rig.shell("echo heap is full >&2; false").ending, Ending::kMemory);
  });
}

TEST_P(SandboxRuns, TheStandardStreamsWorkEveryUsualWay) {
  with_rig([](Rig& rig) {
    RunRequest request = rig.request({"read_every_way"});
    request.input = rig.write("입력 1.in", "1 2\n");
    const RunResult result = rig.sandbox().run(request);
    EXPECT_EQ(printed(result), "1 2\n1 2\n1 2\n");
    EXPECT_EQ(result.error_head, "note");
  });
}

TEST_P(SandboxRunsWarmToo, WhatHonestProgramsNeedIsThere) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(printed(rig.probe({"conveniences"})), "");
    EXPECT_EQ(printed(rig.shell("echo 'echo ran' > s; chmod +x s; touch s; ./s | cat; "
                                "sleep 9 & kill $!; wait")),
              "ran\n");
  });
}

TEST_P(SandboxRuns, MemoryFilesAndEarlierOutputsServeAsInputs) {
  with_rig([](Rig& rig) {
    MemoryFile memory;
    memory.assign("x");
    RunRequest request = rig.shell_request("cat - deep/given; echo -n y > made");
    request.input = memory.path();
    request.files = {{"deep/given", memory.path()}};
    request.collect = {"made", "absent"};
    const RunResult first = rig.sandbox().run(request);
    ASSERT_EQ(first.collected.size(), 1U);
    request.input = first.output;
    request.files = {{"deep/given", first.collected.at("made")}};
    EXPECT_EQ(printed(Sandbox({}, std::nullopt).run(request)), "xxy");
    EXPECT_EQ(printed(rig.sandbox().run(request)), "xxy");
  });
}

TEST_P(SandboxRuns, EveryFileBelowAFolderIsCollectedWhateverTheExitCode) {
  with_rig([](Rig& rig) {
    RunRequest request = rig.shell_request("cd notes; mkdir b; echo 1 > a; echo 2 > b/c; exit 42");
    request.folders = request.collect = {"notes/"};
    const RunResult result = rig.sandbox().run(request);
    EXPECT_THAT(result.collected,
                testing::ElementsAre(testing::Key("notes/a"), testing::Key("notes/b/c")));
    EXPECT_EQ(read_file(result.collected.at("notes/b/c")), "2\n");
  });
}

TEST_P(SandboxRuns, AFolderComesBackWholeUpToTheOutputLimit) {
  with_rig([](Rig& rig) {
    RunRequest request = rig.shell_request(
        "cd out; mkdir sub; echo a > sub/a; echo b > b; chmod 100 b; ln -s ../b sub/c; chmod 0 "
        "sub/a sub .");
    request.folders = {"out"};
    request.keep = {"out", rig.path("kept")};
    EXPECT_EQ(printed(rig.sandbox().run(request)), "");
    EXPECT_EQ(read_file(rig.path("kept/sub/a")), "a\n");
    EXPECT_EQ(::access(rig.path("kept/b").c_str(), R_OK | X_OK), 0);
    EXPECT_EQ(read_file(rig.path("kept/sub/c")), "b\n");
    request.arguments = {"truncate -s 3M out/a out/b"};
    EXPECT_EQ(rig.sandbox().run(request).ending, Ending::kOutput);
  });
}

TEST_P(SandboxRuns, AToolchainInAPrivateHomeWorks) {
  with_rig([](Rig& rig) {
    const fs::path tool = rig.write("home/.tools/bin/tool", "#!/bin/sh\necho works\n");
    for (const fs::path& path : {tool, tool.parent_path(), rig.path("home")}) {
      fs::permissions(path, fs::owner_all);
    }
    rig.program = {.command = {tool.string()}, .visible = {rig.path("home/.tools/")}};
    EXPECT_EQ(printed(rig.probe({})), "works\n");
  });
}

TEST_P(SandboxRuns, ManyProgramsCanTakeTurns) {
  with_rig([](Rig& rig) {
    rig.program = {.command = {"/bin/cat", "{program}/name"}};
    for (const int step : {1, 39, 7}) {
      for (int turn = 0; turn < 40; ++turn) {
        rig.program.key = std::to_string(turn * step % 40);
        rig.program.folder = rig.write("folder/name", rig.program.key).parent_path();
        ASSERT_EQ(printed(rig.probe({})), rig.program.key);
      }
    }
  });
}

TEST_P(SandboxRuns, ABrokenProgramIsAResultAndAMissingToolAnError) {
  with_rig([](Rig& rig) {
    fs::permissions(rig.write("broken/a", "not a program"), fs::owner_all);
    rig.program = {.folder = rig.path("broken"), .command = {"{program}/a"}};
    EXPECT_THAT(printed(rig.probe({})), HasSubstr("could not be started"));
    rig.program.command = {"/usr/bin/no-such-compiler"};
    EXPECT_THROW(rig.probe({}), ToolError);
    RunRequest request = rig.shell_request("true");
    request.files = {{"../escape", rig.path("broken/a")}};
    EXPECT_THROW(rig.sandbox().run(request), UserError);
    EXPECT_EQ(printed(rig.shell("echo fine")), "fine\n");
  });
}

TEST_P(SandboxRuns, AStartedProgramTalksThroughPipesAndCanBeStopped) {
  with_rig([](Rig& rig) {
    Pipe in;
    Pipe out;
    Sandbox& sandbox = rig.sandbox();
    sandbox.start(rig.shell_request("read x < /dev/stdin; echo $x$x; exec sleep 20 >&-"),
                  in.read_end.get(), out.write_end.get());
    out.write_end.close();
    write_all(in.write_end, "a\n", "a pipe");
    char answer[8] = {};
    EXPECT_EQ(read_some(out.read_end, answer, sizeof answer), 3U);
    EXPECT_EQ(read_some(out.read_end, answer, sizeof answer), 0U);
    pollfd finished{sandbox.finished_fd(), POLLIN};
    EXPECT_EQ(::poll(&finished, 1, 0), 0);
    sandbox.stop();
    sandbox.stop();
    EXPECT_EQ(sandbox.finish().code, SIGKILL);
    EXPECT_EQ(printed(rig.shell("echo next")), "next\n");
  });
}

TEST_P(SandboxRuns, AKilledHelperIsReplacedAndTheRunRepeated) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(printed(rig.shell("echo 1")), "1\n");
    kill_helpers_of(::gettid());
    // In namespaces, the helper outlives its killed parent for a moment.
    pollfd lost{rig.sandbox().finished_fd(), 0};
    ASSERT_TRUE(eventually([&] { return ::poll(&lost, 1, 0) > 0; }));
    EXPECT_EQ(printed(rig.shell("echo 2")), "2\n");

    const std::string mark = rig.path().string();
    std::thread killer([&, runner = ::gettid()] {
      if (eventually([&] { return process_exists_with(mark); })) kill_helpers_of(runner);
    });
    EXPECT_EQ(printed(rig.shell("sleep 0.2; echo 3 # " + mark)), "3\n");
    killer.join();
  });
}

TEST_P(SandboxRuns, AHelperKilledInADialogueIsAnErrorAndLeavesNothing) {
  with_rig([](Rig& rig) {
    Pipe pipe;
    rig.program.may_fork = true;
    const std::string mark = rig.path().string();
    rig.sandbox().start(rig.request({"leave_process", "20000", mark}), pipe.read_end.get(),
                        pipe.write_end.get());
    char word[8];
    read_some(pipe.read_end, word, sizeof word);
    kill_helpers_of(::gettid());
    EXPECT_THROW(rig.sandbox().finish(), ToolError);
    const auto killed = Clock::now();
    EXPECT_TRUE(eventually([&] { return !process_exists_with(mark); }));
    EXPECT_LT(Clock::now() - killed, std::chrono::seconds(8)) << "it ended only by itself";
  });
}

TEST_P(SandboxRunsWarmToo, AnInterruptStopsTheProgram) {
  with_rig([](Rig& rig) {
    const InterruptGuard guard;
    rig.sandbox();
    ::raise(SIGINT);
    EXPECT_THROW(rig.probe({"sleep", "20000", rig.path().string()}), Interrupted);
    consume_interrupt();
    EXPECT_FALSE(process_exists_with(rig.path().string()));
  });
}

TEST(SandboxChoice, WithoutEitherSandboxTheRemedyIsNamed) {
  std::thread([] {
    deny_user_namespaces();
    deny_landlock();
    EXPECT_THAT(
        [] { const Sandbox sandbox({}, std::nullopt); },
        testing::ThrowsMessage<ToolError>(testing::AllOf(
            HasSubstr("user namespace"), HasSubstr("Landlock"), HasSubstr("--no-sandbox"))));
  }).join();
}

TEST(SandboxChoice, WithoutConfinementLimitsAndCleaningStillHold) {
  const TempDir folder;
  const std::string mark = folder.path().string();
  write_file(folder.path() / "file", "seen");
  Sandbox sandbox({.confine = false}, std::nullopt);
  const Program sh{.command = {"/bin/sh", "-c"}};
  RunRequest request{
      &sh, {"cat " + mark + "/file; setsid sh -c 'sleep 20; : " + mark + "' & sleep 0.05"}};
  EXPECT_EQ(printed(sandbox.run(request)), "seen");
  EXPECT_FALSE(process_exists_with(mark));
  request.arguments = {"while :; do :; done"};
  request.limits.time = std::chrono::milliseconds(30);
  EXPECT_EQ(sandbox.run(request).ending, Ending::kCpuTime);
}

TEST(SandboxEnding, AKillIsNoVerdictIfTheKernelHasKilledForLackOfMemory) {
  std::uint64_t count = count_memory_kills() - 1;
  EXPECT_NO_THROW(rule_out_memory_kill({.ending = Ending::kSignalled, .code = SIGSEGV}, count));
  EXPECT_NO_THROW(rule_out_memory_kill({.ending = Ending::kMemory, .code = SIGKILL}, count));
  const RunResult killed{.ending = Ending::kSignalled, .code = SIGKILL};
  EXPECT_THROW(rule_out_memory_kill(killed, count), ToolError);
  EXPECT_NO_THROW(rule_out_memory_kill(killed, count));
}

}  // namespace
}  // namespace gauntlet::test
