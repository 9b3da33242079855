// What namespaces give by themselves, and the Broker must give under Landlock.

#include "tests/support/sandbox_rig.h"

namespace gauntlet::test {
namespace {

class SandboxesAlike : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxesAlike, testing::ValuesIn(all_machines()),
                         testing::PrintToStringParamName());
class SandboxesAlikeWarmToo : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxesAlikeWarmToo, testing::ValuesIn(cold_and_warm_machines()),
                         testing::PrintToStringParamName());

TEST_P(SandboxesAlikeWarmToo, TheTemporaryFoldersWorkByTheirUsualNames) {
  with_rig([](Rig& rig) {
    rig.limits = {.time = rig.limits.time, .memory = mebibytes(16), .output = mebibytes(64)};
    rig.hostile({"use_temporary_folders"});
    EXPECT_EQ(rig.last_output, "");
  });
}

TEST_P(SandboxesAlike, AScriptCanWorkInTmp) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(printed(rig.shell(R"(set -e
        mkdir -p /tmp/a/b; printf '#!/bin/sh\necho $1\n' > /tmp/a/b/say; chmod +x /tmp/a/b/say
        /tmp/a/b/say script; cp /bin/echo /dev/shm/echo; /dev/shm/echo program
        mkfifo /tmp/fifo; echo pipe > /tmp/fifo & cat /tmp/fifo; wait
        mv /tmp/a/b/say .; ./say moved; find /tmp/a; cd /tmp/a; /bin/pwd; cd ..; rm -r a echo; ls)")),
              "script\nprogram\npipe\nmoved\n/tmp/a\n/tmp/a/b\n/tmp/a\nfifo\n");
    EXPECT_EQ(printed(rig.shell("mkdir -p $TMPDIR/a/b {work}/c/d; ls /tmp/a c")),
              "/tmp/a:\nb\n\nc:\nd\n");
  });
}

TEST_P(SandboxesAlike, WhereTracingIsForbiddenTmpdirStillWorks) {
  with_rig([](Rig& rig) {
    deny_tracing();
    EXPECT_EQ(
        printed(rig.shell(
            "mkdir -p $TMPDIR/a/b; cd $TMPDIR/a; echo 1 > b/c; wc -c $(realpath b/c) | cut -c1")),
        "2\n");
  });
}

TEST_P(SandboxesAlike, EveryThreadAndProcessFindsItselfAndItsStreams) {
  with_rig([](Rig& rig) {
    rig.program.may_fork = true;
    rig.hostile({"look_at_self_from_everywhere"}, rig.write("1.in", "1 2\n"));
    EXPECT_EQ(rig.last_output, "");
  });
}

TEST_P(SandboxesAlikeWarmToo, ATimerInterruptsOnlyTheCallsThatWait) {
  with_rig([](Rig& rig) {
#ifndef __x86_64__
    if (GetParam().kind == SandboxKind::kLandlock) GTEST_SKIP() << "this needs x86-64";
#endif
    rig.hostile({"call_under_a_timer"});
    EXPECT_EQ(rig.last_output, "");
  });
}

TEST_P(SandboxesAlike, AScriptCanSignalStopAndOutliveItsChildren) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(printed(rig.shell(R"(trap 'echo caught' USR1; kill -USR1 $$
        for i in $(seq 40); do true & [ -d /tmp ] && [ -d . ] || echo lost; done
        (sleep 0.01; echo went on) & kill -STOP $!; kill -CONT $!; wait
        (exit 3); echo $?; (while :; do sleep 9; done) &)")),
              "caught\nwent on\n3\n");
  });
}

}  // namespace
}  // namespace gauntlet::test
