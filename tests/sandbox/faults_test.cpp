#include <csignal>
#include <thread>

#include <boost/filesystem/directory.hpp>

#include "tests/support/sandbox_rig.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// One test, whose answer is "ok".
class Judging : public testing::Test, public Workspace {
 protected:
  Judging() {
    write("t/1.in", "\n");
    write("t/1.ans", "ok\n");
    write("right.sh", "echo ok\n");
    fs::create_directory(path("tmp"));
    environment["TMPDIR"] = path("tmp").string();
  }

  // What `body` denies itself does not reach the tests that follow.
  static void on_own_thread(const std::function<void()>& body) { std::thread(body).join(); }

  Ran judge_under_ulimit(const std::string& limit, const std::string& submission) const {
    return run({"bash", "-c", "ulimit " + limit + " && exec \"$@\"", "bash",
                build_path("bin/judge").string(), "t", submission});
  }

  bool stage_is_left() const {
    for (const fs::directory_entry& entry : fs::directory_iterator(path("tmp"))) {
      if (entry.path().filename().string().starts_with("gauntlet-run-")) return true;
    }
    return false;
  }

  void expect_nothing_to_outlast(int signal) const {
    const std::string mark = path("mark").string();
    write("sleepy.sh", "touch file; sh -c 'sleep 50; : " + mark + "' & wait\n");
    Running judge = start({"judge", "t", "sleepy.sh", "--time", "60s"});
    ASSERT_TRUE(eventually([&] { return process_exists_with(mark); })) << judge.err_so_far();
    ::kill(judge.pid(), signal);
    EXPECT_EQ(judge.wait().status, 128 + signal);
    EXPECT_TRUE(eventually([&] { return !process_exists_with(mark) && !stage_is_left(); }));
  }
};

TEST_F(Judging, NothingOutlastsCtrlCOrAKill) {
  for (const bool namespaces : {true, false}) {
    on_own_thread([&] {
      if (!namespaces) deny_user_namespaces();
      if (run({"judge", "t", "right.sh"}).status != 0 && !namespaces) return;  // no Landlock here
      expect_nothing_to_outlast(SIGINT);
      expect_nothing_to_outlast(SIGKILL);
    });
  }
}

TEST_F(Judging, WithoutASandboxOnlyNoSandboxRuns) {
  on_own_thread([&] {
    deny_user_namespaces();
    deny_landlock();
    const Ran refused = run({"judge", "t", "right.sh"});
    EXPECT_EQ(refused.status, 3);
    EXPECT_THAT(refused.err, AllOf(HasSubstr("max_user_namespaces"), HasSubstr("--no-sandbox")));
    EXPECT_EQ(run({"judge", "t", "right.sh", "--no-sandbox"}).status, 0);
    const Ran doctor = run({"judge", "doctor"});
    EXPECT_EQ(doctor.status, 1);
    EXPECT_THAT(doctor.out, AllOf(ContainsRegex("sandbox +broken"), HasSubstr("Landlock")));
  });
}

TEST_F(Judging, ALowHardUlimitGivesTheRightVerdictOrAnErrorThatNamesIt) {
  write("deep.c", R"(#include <stdio.h>
    int depth(int n) { volatile char frame[1000] = {1}; return n ? depth(n - 1) + frame[0] : 0; }
    int main(void) { puts(depth(20000) ? "ok" : "no"); })");
  write("wide.c", R"(#include <stdio.h>
    #include <stdlib.h>
    int main(void) { volatile char* all = malloc(250 << 20); *all = 1; puts("ok"); })");
  write("long.sh", "set -e; head -c 6000000 /dev/zero | tr '\\0' ' '; echo ok\n");
  write("slow.c", R"(#include <stdio.h>
    #include <time.h>
    int main(void) { while (clock() < 1.9 * CLOCKS_PER_SEC) {} puts("ok"); })");
  // This builds them, and stores results only for other limits.
  ASSERT_EQ(run({"judge", "t", "deep.c", "wide.c", "long.sh", "--time", "9s"}).status, 0);

  for (const auto& [limit, submission] :
       {std::pair{"-s 8192", "deep.c"}, std::pair{"-d 200000", "wide.c"},
        std::pair{"-f 4000", "long.sh"}, std::pair{"-t 1", "slow.c"}}) {
    const Ran ran = judge_under_ulimit(limit, submission);
    EXPECT_THAT(ran.status, testing::AnyOf(2, 3)) << ran;
    EXPECT_THAT(ran.out + ran.err, HasSubstr("ulimit -H " + std::string(limit, 2)));
    EXPECT_EQ(judge_under_ulimit(limit, "right.sh").status, 0) << limit;
  }
  write("throws.sh", "echo 'Exception in thread \"main\"' >&2; exit 1\n");
  EXPECT_EQ(judge_under_ulimit("-u 2048", "throws.sh").status, 1);
  EXPECT_EQ(judge_under_ulimit("-S -s 1024 -d 200000", "deep.c").status, 0);
  EXPECT_THAT(judge_under_ulimit("-n 14", "wide.c").status, testing::AnyOf(0, 2, 3));
}

TEST_F(Judging, AFullDiskUnderTheWorkFolderIsAnErrorAndNotAVerdict) {
  if (run({"unshare", "-Urm", "true"}).status != 0) GTEST_SKIP() << "needs user namespaces";
  write("spool.sh", "{ yes '' | head -c 2M; echo ok; } > file; cat file\n");
  const Ran ran =
      run({"unshare", "-Urm", "sh", "-c", "mount -t tmpfs -o size=1M small tmp && exec \"$@\"",
           "sh", build_path("bin/judge").string(), "t", "spool.sh", "--no-sandbox"});
  EXPECT_THAT(ran.status, testing::AnyOf(2, 3)) << ran;
  EXPECT_THAT(ran.out + ran.err, HasSubstr("disk for temporary files is full"));
}

TEST_F(Judging, TheDoctorNamesTheSandboxTheNoiseAndEachMissingPackage) {
  std::string languages = "languages:\n";  // trying these would take long
  for (const char* name : {"cpp", "python", "pypy", "java", "kotlin", "rust", "go", "javascript"}) {
    languages +=
        "  " + std::string(name) +
        ": {tools: {compiler: absent, interpreter: absent, java: absent, linker: absent}}\n";
  }
  const Ran ran =
      run({"judge", "doctor", "-j", "1", "--languages", write("few.yaml", languages).string()});
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(
      ran.out,
      AllOf(ContainsRegex("sandbox +ok +(namespaces|Landlock)"),
            ContainsRegex("timing .* 10 equal runs"), ContainsRegex("kotlin +gap +not installed"),
            HasSubstr("package kotlin"), ContainsRegex("shell +ok"), Not(HasSubstr("broken"))));
}

}  // namespace
}  // namespace gauntlet::test
