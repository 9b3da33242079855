#include <csignal>

#include "core/workers/cores.h"
#include "tests/support/sandbox_rig.h"

namespace gauntlet::test {
namespace {

using std::chrono::milliseconds;
using testing::HasSubstr;

class SandboxLimits : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxLimits, testing::ValuesIn(all_machines()),
                         testing::PrintToStringParamName());
class SandboxLimitsWarmToo : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxLimitsWarmToo, testing::ValuesIn(cold_and_warm_machines()),
                         testing::PrintToStringParamName());

TEST_P(SandboxLimitsWarmToo, CpuTimeIsLimitedBelowOneSecondEvenWithSignalsBlocked) {
  with_rig([](Rig& rig) {
    rig.limits.time = milliseconds(100);
    const RunResult within = rig.probe({"burn", "30"});
    EXPECT_TRUE(within.succeeded());
    EXPECT_GE(within.cpu, milliseconds(30));
    const RunResult over = rig.hostile({"burn_deaf", "5000"});
    EXPECT_EQ(over.ending, Ending::kCpuTime);
    EXPECT_LT(over.cpu, milliseconds(1000));
    EXPECT_EQ(rig.probe({"burn_in_threads", "5000"}).ending, Ending::kCpuTime);
  });
}

TEST_P(SandboxLimits, CpuTimeOfChildrenThatNobodyWaitsForCounts) {
  with_rig([](Rig& rig) {
    rig.program.may_fork = true;
    for (const char* way : {"orphaned", "ignored", "nowait"}) {
      EXPECT_GE(rig.hostile({"burn_in_children", way, "60"}).cpu, milliseconds(60)) << way;
    }
  });
}

TEST_P(SandboxLimits, AScriptThatSleepsIsStoppedByWallTimeAndLeavesNothing) {
  with_rig([](Rig& rig) {
    RunRequest request = rig.shell_request("(sleep 20; : " + rig.path().string() + ") & sleep 20");
    request.wall = milliseconds(100);
    EXPECT_EQ(rig.sandbox().run(request).ending, Ending::kWallTime);
    EXPECT_FALSE(process_exists_with(rig.path().string()));
  });
}

TEST_P(SandboxLimits, WaitingForACoreIsNotWallTime) {
  with_rig([](Rig& rig) {
    const PinnedThread crowded(allowed_cores().at(0));
    Sandbox rival({}, std::nullopt);
    const Fd nothing = open_for_writing("/dev/null");
    rival.start(rig.request({"burn_in_threads", "5000"}), nothing.get(), nothing.get());
    rig.sandbox();
    // A stall of the whole machine is wall time, so the best of three runs counts.
    double least_share = 1;
    for (int i = 0; i < 3; ++i) {
      const auto start = Clock::now();
      const RunResult result = rig.probe({"burn", "100"});
      EXPECT_GE(result.wall, milliseconds(90));
      least_share = std::min(least_share, 1.0 * result.wall / (Clock::now() - start));
    }
    EXPECT_LT(least_share, 0.75);
  });
}

TEST_P(SandboxLimitsWarmToo, WaitingForItsOwnThreadsDoesNotStretchTheWallTime) {
  with_rig([](Rig& rig) {
    const PinnedThread one_core(allowed_cores().at(0));
    const RunResult result = rig.probe({"burn_in_threads_then_sleep", "200", "300"});
    EXPECT_GE(result.wall, result.cpu + milliseconds(250));
  });
}

TEST_P(SandboxLimitsWarmToo, MemoryIsCountedInSmallPages) {
  with_rig([](Rig& rig) { EXPECT_LT(rig.probe({"touch_sparsely", "100"}).memory, mebibytes(5)); });
}

TEST_P(SandboxLimitsWarmToo, AMappedFileCountsOnceAndByItsSize) {
  with_rig([](Rig& rig) {
    rig.limits = {.time = rig.limits.time, .memory = mebibytes(24), .output = mebibytes(64)};
    for (const char* way : {"named", "open", "unlinked", "replaced", "nameless"}) {
      const RunResult result = rig.probe({"map_own_files", "4", way});
      EXPECT_EQ(printed(result), "") << way;
      EXPECT_GT(result.memory, mebibytes(15)) << way;
    }
  });
}

TEST_P(SandboxLimitsWarmToo, NoFileIsEverLocked) {
  with_rig([](Rig& rig) { EXPECT_EQ(printed(rig.probe({"ask_for_locks"})), ""); });
}

TEST_P(SandboxLimitsWarmToo, MemoryIsTheProgramsOwnAndNotTheJudges) {
  with_rig([](Rig& rig) {
    [[maybe_unused]] const std::string held(mebibytes(100).count, 'x');
    EXPECT_LT(rig.probe({"exit", "0"}).memory, mebibytes(3));
    const Bytes used = rig.probe({"touch", "20"}).memory;
    EXPECT_GT(used, mebibytes(19));
    EXPECT_LT(used, mebibytes(24));
  });
}

TEST_P(SandboxLimits, StreamedInputIsNotMemory) {
  with_rig([](Rig& rig) {
    rig.limits.memory = mebibytes(16);
    RunRequest request = rig.request({"count_input"});
    request.input = rig.write("large.in", "");
    fs::resize_file(request.input, 100'000'000);
    EXPECT_EQ(printed(rig.sandbox().run(request)), "100000000\n");
  });
}

TEST_P(SandboxLimitsWarmToo, TheStackMayFillTheMemoryButNoMore) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(printed(rig.probe({"recurse", "100"})), "");
    rig.limits.memory = mebibytes(32);
    EXPECT_EQ(rig.hostile({"recurse", "1000"}).ending, Ending::kMemory);
  });
}

TEST_P(SandboxLimitsWarmToo, TooMuchMemoryEndsTheRun) {
  with_rig([](Rig& rig) {
    rig.limits.memory = mebibytes(16);
    EXPECT_EQ(rig.hostile({"touch", "18"}).ending, Ending::kMemory);
    const RunResult after_main = rig.hostile({"touch_after_main", "32"});
    EXPECT_EQ(after_main.ending, Ending::kMemory);
    EXPECT_EQ(after_main.code, SIGKILL);
  });
}

TEST_P(SandboxLimitsWarmToo, OneHugeAllocationIsTooMuchMemoryAndNotACrash) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(rig.hostile({"allocate_untouched", "100000000"}).ending, Ending::kMemory);
    EXPECT_EQ(printed(rig.probe({"allocate_untouched", "500"})), "");
  });
}

TEST_P(SandboxLimits, AHugeStaticArrayIsTooMuchMemoryAndNotACrash) {
  with_rig([](Rig& rig) {
    RunRequest compile = rig.shell_request(
        "echo 'char a[1L << 42]; int main() { return a[5]; }' | cc -x c -mcmodel=large -no-pie -");
    compile.keep = {".", rig.path("huge")};
    ASSERT_EQ(printed(rig.sandbox().run(compile)), "");
    rig.program = {.folder = rig.path("huge"), .command = {"{program}/a.out"}};
    EXPECT_EQ(rig.probe({}).ending, Ending::kMemory);
  });
}

TEST_P(SandboxLimits, MemoryIsSummedOverProcessesButSharedPagesCountOnce) {
  with_rig([](Rig& rig) {
    rig.program.may_fork = true;
    rig.limits.memory = mebibytes(32);
    EXPECT_EQ(rig.hostile({"touch_in_children", "12"}).ending, Ending::kMemory);
    EXPECT_EQ(printed(rig.probe({"share_with_children", "12"})), "");
  });
}

TEST_P(SandboxLimitsWarmToo, MemoryCannotHideInTheKernel) {
  with_rig([](Rig& rig) {
    rig.limits.memory = mebibytes(16);
    EXPECT_EQ(rig.hostile({"hide_in_buffers", "pipes"}).ending, Ending::kMemory);
    EXPECT_EQ(rig.hostile({"hide_in_buffers", "sockets"}).ending, Ending::kMemory);
    EXPECT_EQ(rig.hostile({"hide_in_page_tables", "32"}).ending, Ending::kMemory);
    rig.hostile({"hide_elsewhere"});
    EXPECT_EQ(rig.last_output, "");
  });
}

TEST_P(SandboxLimitsWarmToo, MemoryCannotHideInFiles) {
  with_rig([](Rig& rig) {
    rig.limits.memory = mebibytes(20);
    for (const char* way : {"named", "open", "mapped"}) {
      EXPECT_EQ(rig.hostile({"hide_in_files", way, "24"}).ending, Ending::kMemory) << way;
    }
  });
}

TEST_P(SandboxLimits, AProgramThatWillNotBeMeasuredIsStopped) {
  with_rig([](Rig& rig) {
    EXPECT_THAT(rig.hostile({"touch_unreadably", "8"}).cause, HasSubstr("hid its use of memory"));
  });
}

TEST_P(SandboxLimitsWarmToo, ThreadsAndProcessesAreBounded) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(printed(rig.probe({"count_threads"})), "256 256\n");
    EXPECT_EQ(rig.hostile({"many_tasks", "threads", "300"}).code, 1);
    EXPECT_EQ(rig.hostile({"many_tasks", "processes", "1"}).code, 1);
    rig.program.may_fork = true;
    EXPECT_EQ(rig.hostile({"many_tasks", "processes", "300"}).code, 1);
  });
}

TEST_P(SandboxLimitsWarmToo, OutputIsBoundedExactly) {
  with_rig([](Rig& rig) {
    EXPECT_TRUE(rig.probe({"print", "1", "4"}).succeeded());
    const RunResult over = rig.probe({"print", "1", "50"});
    EXPECT_EQ(over.ending, Ending::kOutput);
    EXPECT_LE(fs::file_size(over.output), rig.limits.output.count + 1);
    EXPECT_EQ(rig.hostile({"print_deaf", "50"}).ending, Ending::kOutput);
  });
}

TEST_P(SandboxLimits, ANamedOutputFileHasTheOutputLimitAndIsNotMemory) {
  with_rig([](Rig& rig) {
    rig.limits = {.memory = mebibytes(8), .output = mebibytes(12)};
    RunRequest request = rig.shell_request("head -c 12M /dev/zero > out");
    request.collect = {"out"};
    EXPECT_EQ(printed(rig.sandbox().run(request)), "");
    request.arguments = {"trap '' XFSZ; head -c 13M /dev/zero > out; true"};
    EXPECT_EQ(rig.sandbox().run(request).ending, Ending::kOutput);
  });
}

TEST_P(SandboxLimits, FailingOnAFileThatIsTooLargeIsTooMuchOutput) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(rig.shell("trap '' XFSZ; head -c 5M /dev/zero > out").ending, Ending::kOutput);
  });
}

TEST_P(SandboxLimits, ATotalOutputLimitCountsStderrAndFiles) {
  with_rig([](Rig& rig) {
    rig.limits.output_is_total = true;
    const std::string two = "head -c 1M /dev/zero; head -c 1M /dev/zero >&2; ";
    EXPECT_TRUE(rig.shell(two + "head -c 2M /dev/zero > file").succeeded());
    EXPECT_EQ(rig.shell(two + "head -c 2M /dev/zero > file; echo").ending, Ending::kOutput);
    EXPECT_EQ(rig.shell("head -c 20M /dev/zero >&2").ending, Ending::kOutput);
  });
}

TEST_P(SandboxLimits, ASealedWorkFolderCanOnlyBeReadAndIsOpenAgainAfterwards) {
  with_rig([](Rig& rig) {
    RunRequest request = rig.shell_request(
        "sleep 0.05; echo > new || echo > d/new || echo >> d/given || rm -f d/given || cat "
        "d/given");
    request.files = {{"d/given", rig.write("given", "kept")}};
    request.limits.may_write_files = false;
    EXPECT_EQ(printed(rig.sandbox().run(request)), "kept");
    request.arguments = {"chmod 700 .; echo > new"};
    EXPECT_THAT(printed(rig.sandbox().run(request)), HasSubstr("wrote a file"));
    EXPECT_EQ(printed(rig.shell("touch new; ls")), "new\n");
  });
}

TEST_P(SandboxLimits, MuchOnStderrIsCutButDoesNoHarm) {
  with_rig([](Rig& rig) {
    const RunResult result = rig.shell("exec >&2; echo first; head -c 20M /dev/zero; echo last");
    EXPECT_TRUE(result.succeeded());
    EXPECT_TRUE(result.error_head.starts_with("first\n"));
    EXPECT_TRUE(result.error_tail.ends_with("last\n"));
    EXPECT_EQ(result.error_head.size() + result.error_tail.size(), kibibytes(32).count);
  });
}

TEST_P(SandboxLimitsWarmToo, DeepTreesAreBoundedAndRemoved) {
  with_rig([](Rig& rig) {
    EXPECT_TRUE(rig.hostile({"deep_tree", "50"}).succeeded());
    EXPECT_EQ(rig.hostile({"deep_tree", "11000"}).ending, Ending::kOutput);
  });
}

TEST_P(SandboxLimits, AnEndlessCompileIsStopped) {
  with_rig([](Rig& rig) {
    rig.limits = {.time = milliseconds(300), .memory = mebibytes(64)};
    EXPECT_THAT(rig.shell("echo '#include \"/dev/urandom\"' | cc -x c -").ending,
                testing::AnyOf(Ending::kMemory, Ending::kCpuTime));
  });
}

}  // namespace
}  // namespace gauntlet::test
