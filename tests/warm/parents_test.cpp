// What parents there are, what a run can do to them, and what it is charged for them.

#include <fcntl.h>

#include <csignal>
#include <fstream>
#include <set>

#include <boost/filesystem/directory.hpp>

#include "core/base/text.h"
#include "tests/support/python_rig.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

using std::chrono::milliseconds;
using testing::IsEmpty;
using testing::SizeIs;

struct Waiting {
  pid_t pid;
  std::string inside;  // its id as a run knows it
};

std::string read_whole(const fs::path& file) {
  std::string text;
  std::getline(std::ifstream(file.string()), text, '\xff');
  return text;
}

// The parents among the descendants of this thread.
std::vector<Waiting> waiting_parents(const fs::path& thread = "/proc/thread-self") {
  std::vector<Waiting> found;
  for (const std::string& child : split_words(read_whole(thread / "children"))) {
    const fs::path process = fs::path("/proc") / child;
    const std::string status = read_whole(process / "status");
    if (status.starts_with("Name:\tpython")) {
      const std::size_t end = status.find('\n', status.find("NSpid:"));
      found.push_back({std::stoi(child), split_words(status.substr(0, end)).back()});
    }
    boost::system::error_code gone;
    for (const fs::directory_entry& task : fs::directory_iterator(process / "task", gone)) {
      for (const Waiting& parent : waiting_parents(task.path())) found.push_back(parent);
    }
  }
  return found;
}

// Has the interpreter run this as it starts, as an installation's own code would be.
void give_startup_code(Rig& rig, const std::string& code) {
  static const std::string packages =
      Running({kSystemPython, "-c", "import site; print(site.USER_SITE, end='')"}, "/",
              {{"HOME", "/home"}}, "")
          .wait()
          .out;
  const std::string home = hash_bytes(code);
  rig.write(home + packages + "/usercustomize.py", code);
  rig.program.visible = {rig.path()};
  rig.program.environment.push_back("HOME=" + rig.path(home + "/home").string());
}

class WarmParents : public SandboxTest {
 protected:
  static RunRequest use(Rig& rig, const std::string& source, const std::string& name = "program") {
    rig.program = python_program(rig, name, {{"main.py", source}});
    return rig.request({});
  }
};
INSTANTIATE_TEST_SUITE_P(, WarmParents, testing::ValuesIn(all_machines()),
                         testing::PrintToStringParamName());

// For what depends little on the sandbox.
class WarmRuns : public WarmParents {};
INSTANTIATE_TEST_SUITE_P(, WarmRuns,
                         testing::Values(Machine{SandboxKind::kNamespaces, true},
                                         Machine{SandboxKind::kLandlock, false}),
                         testing::PrintToStringParamName());

TEST_P(WarmParents, ARunCanNeitherReachAParentNorActAsOne) {
  with_rig([](Rig& rig) {
    RunRequest request = use(rig, R"(
import ctypes, os, platform, resource, signal, sys
libc = ctypes.CDLL(None)
def must_fail(call, *arguments):
    try:
        if call(*arguments) != -1:
            print(call, arguments)
    except OSError:
        pass
for parent in map(int, sys.argv[1:]):
    for number in signal.SIGSTOP, signal.SIGKILL, signal.SIGRTMIN:
        must_fail(os.kill, parent, number)
        must_fail(os.killpg, parent, number)
        must_fail(libc.tgkill, parent, parent, number)
    for name in "mem", "maps", "environ", "fd/0", "fd/3", "fd/4", "oom_score_adj":
        must_fail(os.open, f"/proc/{parent}/{name}", os.O_RDONLY)
    must_fail(resource.prlimit, parent, resource.RLIMIT_NOFILE, (0, 0))
    must_fail(os.setpriority, os.PRIO_PROCESS, parent, 19)
    must_fail(os.setpgid, 0, parent)
    must_fail(libc.ptrace, 0x4206, parent, 0, 0)
for descriptor in range(3, 1024):
    must_fail(os.fstat, descriptor)
must_fail(os.fork)
clone = {"x86_64": 56, "aarch64": 220}[platform.machine()]
must_fail(libc.syscall, clone, 0x8000 | signal.SIGCHLD, 0, 0, 0, 0)
must_fail(libc.prctl, 4, 0, 0, 0, 0)
must_fail(libc.prctl, 1, 0, 0, 0, 0)
)");
    run_from(Origin::kOwnParent, rig.sandbox(), request);
    const std::vector<Waiting> parents = waiting_parents();
    ASSERT_THAT(parents, SizeIs(2));
    request.arguments = {parents[0].inside, parents[1].inside};
    EXPECT_EQ(printed(rig.sandbox().run(request)), "");
    EXPECT_EQ(rig.sandbox().run(request).origin, Origin::kOwnParent);
    rig.program.warm.reset();
    EXPECT_EQ(printed(rig.sandbox().run(request)), "");
  });
}

TEST_P(WarmParents, WhereLandlockCannotKeepSignalsAwayTheyDoNothing) {
  if (GetParam().kind != SandboxKind::kNamespaces) GTEST_SKIP() << "it is the sandbox";
  with_rig([](Rig& rig) {
    deny_landlock();
    RunRequest request = use(rig, R"(
import os, sys
for parent in sys.argv[1:]:
    for number in range(1, 65):
        try:
            os.kill(int(parent), number)
        except ProcessLookupError:
            pass
)");
    run_from(Origin::kOwnParent, rig.sandbox(), request);
    for (const Waiting& parent : waiting_parents()) request.arguments.push_back(parent.inside);
    for (int round = 0; round < 2; ++round) {
      const RunResult result = rig.sandbox().run(request);
      EXPECT_EQ(printed(result), "");
      EXPECT_EQ(result.origin, Origin::kOwnParent);
    }
    EXPECT_THAT(waiting_parents(), SizeIs(2));
  });
}

TEST_P(WarmParents, ARunFindsNothingOfAnEarlierOneInItsMemory) {
  with_rig([](Rig& rig) {
    const std::string source = R"(
import ctypes, re, sys
for line in open("/proc/self/maps").readlines():
    start, end = (int(part, 16) for part in line.split()[0].split("-"))
    if " rw" in line:
        print(*set(re.findall(rb"secret\d", (ctypes.c_char * (end - start)).from_address(start))), end="")
input()
)";
    RunRequest request = use(rig, "# secret" + std::string("1") + source, "first");
    request.input = rig.write("input", "secret2\n");
    request.arguments = {"secret3"};
    run_from(Origin::kOwnParent, rig.sandbox(), request);
    request.input = rig.write("input", "\n");
    request.arguments = {};
    EXPECT_THAT(printed(rig.sandbox().run(request)), testing::MatchesRegex("(b'secret1')*"));
    use(rig, source, "second");
    EXPECT_EQ(printed(run_from(Origin::kSharedParent, rig.sandbox(), request)), "");
  });
}

TEST_P(WarmRuns, ChanceIsNewInEveryRun) {
  with_rig([](Rig& rig) {
    const RunRequest request = use(rig,
                                   "import random, numpy\nprint(random.random(), "
                                   "numpy.random.rand(), numpy.random.default_rng().random())");
    std::set<std::string> numbers;
    for (int round = 0; round < 3; ++round) {
      const RunResult result = run_from(Origin::kOwnParent, rig.sandbox(), request);
      for (const std::string& number : split_words(printed(result))) numbers.insert(number);
    }
    EXPECT_THAT(numbers, SizeIs(9));
  });
}

TEST_P(WarmRuns, TheStartIsChargedToEveryRunAndShowsOnItsClocks) {
  with_rig([](Rig& rig) {
    const RunRequest request = use(rig, R"(
import ctypes, os, resource, time
used = resource.getrusage(resource.RUSAGE_SELF)
print(int(1e6 * min(time.process_time(), time.thread_time(), used.ru_utime + used.ru_stime,
                    sum(os.times()[:2]) + 0.03, ctypes.CDLL(None).clock() / 1e6)))
)");
    give_startup_code(rig, "import time\nwhile time.process_time() < 0.06: pass");
    for (const Origin origin : {Origin::kCold, Origin::kOwnParent}) {
      const RunResult result = run_from(origin, rig.sandbox(), request);
      const Duration seen(std::stol(printed(result)));
      EXPECT_GE(seen, milliseconds(60));
      EXPECT_GE(result.cpu, seen);
      EXPECT_GE(result.wall, seen);
    }
    RunRequest hurried = request;
    hurried.limits.time = milliseconds(50);
    for (const Origin origin : {Origin::kOwnParent, Origin::kCold}) {
      const RunResult result = rig.sandbox().run(hurried);
      EXPECT_EQ(result.ending, Ending::kCpuTime);
      EXPECT_EQ(result.origin, origin);
    }
  });
}

TEST_P(WarmRuns, MemoryIsCountedAsInAColdRun) {
  with_rig([](Rig& rig) {
    const RunRequest request = use(rig, R"(
import decimal, re
held = [(n,) for n in range(100000)]
print(open(0).read(), end="+")
)");
    const auto cold = static_cast<double>(rig.sandbox().run(request).memory.count);
    const RunResult warm = run_from(Origin::kOwnParent, rig.sandbox(), request);
    EXPECT_NEAR(static_cast<double>(warm.memory.count), cold, 2 << 20);

    // Near the limit a cold run decides, also when its input is the last run's output.
    RunRequest near = request;
    near.limits.memory = warm.memory + mebibytes(1);
    for (int round = 0; round < 3; ++round) {
      const RunResult result = rig.sandbox().run(near);
      EXPECT_EQ(result.origin, Origin::kCold);
      EXPECT_EQ(printed(result), std::string(round + 1, '+'));
      near.input = result.output;
    }
  });
}

TEST_P(WarmRuns, AColdRunSettlesWhatTakesHalfOfTheMemory) {
  with_rig([](Rig& rig) {
    rig.limits.memory = mebibytes(64);
    RunRequest request = use(rig, "import sys\nheld = b'x' * (int(sys.argv[1]) << 20)");
    for (const auto& [size, ending] : {std::pair{"32", Ending::kExited}, {"80", Ending::kMemory}}) {
      request.arguments = {"1"};
      run_from(Origin::kOwnParent, rig.sandbox(), request);
      request.arguments = {size};
      const RunResult result = rig.sandbox().run(request);
      EXPECT_EQ(result.origin, Origin::kCold);
      EXPECT_EQ(result.ending, ending);
    }
  });
}

TEST_P(WarmRuns, AFileLeftToTheCollectorMakesItsProgramCold) {
  with_rig([](Rig& rig) {
    const std::string source = R"(
import gc, sys
def main():
    out = open(1, "w", closefd=False)
    def again():
        return again, out
    out.write("done")
    if sys.argv[1] == "close":
        out.close()
main()
)";
    for (const std::string rest : {"", "gc.collect()"}) {
      RunRequest request = use(rig, source + rest, rest.empty() ? "at_the_end" : "on_the_way");
      request.arguments = {"close"};
      EXPECT_EQ(printed(run_from(Origin::kOwnParent, rig.sandbox(), request)), "done");
      for (const char* argument : {"leave", "close"}) {
        request.arguments = {argument};
        const RunResult result = rig.sandbox().run(request);
        EXPECT_TRUE(result.succeeded());
        EXPECT_EQ(result.origin, Origin::kCold);
      }
    }
  });
}

TEST_P(WarmRuns, ATableInTheSourceTakesTheMemoryOfAColdRun) {
  with_rig([](Rig& rig) {
    std::string source = "T = [";
    for (int item = 0; item < 5000; ++item) source += "(1,2),";
    source += "]\nimport sys\nheld = b'x' * (30 << 20)";
    rig.limits.memory = mebibytes(1024);
    for (const auto& [interpreter, mib] : {std::pair{kSystemPython, 3}, {"/usr/bin/pypy3", 10}}) {
      SCOPED_TRACE(interpreter);
      const RunRequest request = use(rig, source);
      rig.program.command[0] = interpreter;
      const auto cold = static_cast<double>(rig.sandbox().run(request).memory.count);
      const RunResult warm = rig.sandbox().run(request);
      EXPECT_EQ(warm.origin, Origin::kSharedParent);
      EXPECT_NEAR(static_cast<double>(warm.memory.count), cold, mib << 20);
    }
  });
}

TEST_P(WarmRuns, ASourceThatStrainsTheCompilerGetsNoParent) {
  with_rig([](Rig& rig) {
    std::string source = "print('done')\ndef unused(x): return [";
    for (int item = 0; item < 250'000; ++item) source += "x,";
    rig.limits.memory = mebibytes(1024);
    RunRequest request = use(rig, source + "]");
    ASSERT_GT(rig.sandbox().run(request).memory, mebibytes(128));
    EXPECT_EQ(printed(rig.sandbox().run(request)), "done\n");
    EXPECT_THAT(waiting_parents(), SizeIs(1));
    request.limits.memory = mebibytes(40);
    EXPECT_EQ(rig.sandbox().run(request).ending, Ending::kMemory);
  });
}

TEST_P(WarmRuns, FewParentsStayAndNoneOutlivesTheSandbox) {
  with_rig([](Rig& rig) {
    for (int number = 0; number < 10; ++number) {
      const std::string name = std::to_string(number);
      const RunRequest request = use(rig, "print(" + name + ")", name);
      EXPECT_EQ(printed(run_from(Origin::kOwnParent, rig.sandbox(), request)), name + "\n");
    }
    const std::vector<Waiting> parents = waiting_parents();
    EXPECT_THAT(parents, SizeIs(8));
    rig.close();
    for (const Waiting& parent : parents) EXPECT_NE(::kill(parent.pid, 0), 0);
  });
}

TEST_P(WarmRuns, AKilledParentIsReplaced) {
  with_rig([](Rig& rig) {
    const RunRequest request = use(rig, "print('done')");
    run_from(Origin::kOwnParent, rig.sandbox(), request);
    for (const Waiting& parent : waiting_parents()) ::kill(parent.pid, SIGKILL);
    EXPECT_EQ(printed(rig.sandbox().run(request)), "done\n");
    EXPECT_EQ(printed(run_from(Origin::kOwnParent, rig.sandbox(), request)), "done\n");
  });
}

TEST_P(WarmRuns, WhatCannotBeForkedSafelyStartsCold) {
  with_rig([](Rig& rig) {
    const auto expect_cold = [&](const RunRequest& request, const std::string& output = "done\n") {
      for (int round = 0; round < 3; ++round) {
        const RunResult result = rig.sandbox().run(request);
        EXPECT_EQ(result.origin, Origin::kCold);
        EXPECT_EQ(printed(result), output);
      }
      EXPECT_THAT(waiting_parents(), IsEmpty());
    };
    for (const char* code :
         {"import _thread, time; _thread.start_new_thread(time.sleep, (99,))",
          "kept = open('/dev/null')", "import sys; print('hello', file=sys.stderr)"}) {
      SCOPED_TRACE(code);
      const RunRequest request = use(rig, "print('done')");
      give_startup_code(rig, code);
      expect_cold(request);
    }
    const RunRequest request = use(rig, "print('done')");
    rig.program.command.insert(rig.program.command.begin() + 1, "-O");
    expect_cold(request);
    for (const char* setting : {"PYTHONHASHSEED=random", "PYTHONPATH=.", "PYTHONPATH={program}"}) {
      SCOPED_TRACE(setting);
      use(rig, "print('done')");
      rig.program.environment = {setting, "PYTHONHASHSEED=0"};
      expect_cold(request);
    }
  });
}

TEST_P(WarmRuns, RunsThatTalkThroughPipesStartWarm) {
  with_rig([](Rig& rig) {
    const RunRequest request = use(rig, R"(
import os, sys, time
print(sys.stdin.seekable(), sys.stdout.seekable(), input(), flush=True)
os.close(1)
time.sleep(99)
)");
    for (int round = 0; round < 3; ++round) {
      int in[2];
      int out[2];
      ASSERT_EQ(::pipe2(in, O_CLOEXEC) | ::pipe2(out, O_CLOEXEC), 0);
      const Fd to_program(in[1]);
      const Fd from_program(out[0]);
      rig.sandbox().start(request, Fd(in[0]).get(), Fd(out[1]).get());
      write_all(to_program, "asked\n", "pipe");
      std::string said;
      char block[64];
      while (const std::size_t size = read_some(from_program, block, sizeof block)) {
        said.append(block, size);
      }
      EXPECT_EQ(said, "False False asked\n");
      EXPECT_TRUE(eventually([&] { return !rig.sandbox().is_busy(); }));
      rig.sandbox().stop();
      EXPECT_EQ(rig.sandbox().finish().origin == Origin::kCold, round == 0);
    }
  });
}

TEST(WarmUnconfined, ChildrenAreCountedAndEndedButParentsAreNot) {
  Rig rig("");
  rig.options.confine = false;
  rig.program = python_program(rig, "forks", {{"main.py", R"(
import os, time
if os.fork() == 0:
    os.setsid()
    time.sleep(99)
time.sleep(0.03)
print("done")
)"}});
  EXPECT_EQ(printed(run_from(Origin::kOwnParent, rig.sandbox(), rig.request({}))), "done\n");
  EXPECT_THAT(waiting_parents(), SizeIs(2));
}

}  // namespace
}  // namespace gauntlet::test
