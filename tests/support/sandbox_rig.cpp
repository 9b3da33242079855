#include "tests/support/sandbox_rig.h"

#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <fstream>
#include <thread>

#include <boost/filesystem/directory.hpp>

#include "tests/support/python_rig.h"
#include "tests/support/workspace.h"

namespace gauntlet::test {
namespace {

constexpr long kOrdinaryUser = 54321;

constexpr const char* kCallProbe = R"(
import ctypes, os, signal, sys
for number in signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ:
    signal.signal(number, signal.SIG_DFL)
words = (ctypes.c_char_p * (len(sys.argv) + 1))(*map(os.fsencode, sys.argv))
probe = ctypes.CDLL(sys.path[0] + "/probe.so")
probe.exit(probe.main(len(sys.argv), words))
)";

void deny(int call, int error, std::initializer_list<scmp_arg_cmp> when = {}) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), call, when.size(), when.begin());
  EXPECT_EQ(seccomp_load(filter), 0);
  seccomp_release(filter);
}

// The bare calls affect one thread, where the C library's would affect all.
bool become_ordinary_user() {
  return ::syscall(SYS_setgroups, 0, nullptr) == 0 &&
         ::syscall(SYS_setresgid, kOrdinaryUser, kOrdinaryUser, kOrdinaryUser) == 0 &&
         ::syscall(SYS_setresuid, kOrdinaryUser, kOrdinaryUser, kOrdinaryUser) == 0;
}

// Asks the system rather than our own code, so that a broken sandbox cannot skip its tests.
bool machine_offers(SandboxKind kind) {
  if (kind == SandboxKind::kLandlock) {
    return ::syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) > 0;
  }
  return Running({"unshare", "-Urmpnf", "--mount-proc", "true"}, "/", {}, "").wait().status == 0;
}

}  // namespace

void deny_user_namespaces() {
  const scmp_arg_cmp new_user{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
  deny(SCMP_SYS(unshare), EPERM);
  deny(SCMP_SYS(clone), EPERM, {new_user});
}

void deny_landlock() { deny(SCMP_SYS(landlock_create_ruleset), ENOSYS); }

void deny_tracing() {
  for (const int call : {SCMP_SYS(ptrace), SCMP_SYS(pidfd_getfd), SCMP_SYS(process_vm_readv),
                         SCMP_SYS(process_vm_writev)}) {
    deny(call, EPERM);
  }
}

bool process_exists_with(const std::string& word) {
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    std::string command;
    std::getline(std::ifstream((entry.path() / "cmdline").string()), command);
    if (command.find(word) != std::string::npos) return true;
  }
  return false;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = Clock::now() + std::chrono::seconds(20);
  while (!condition()) {
    if (Clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

Rig::Rig(const std::string& probe_image)
    : program{.key = "probe", .command = {"{program}/probe"}},
      sh{.key = "sh", .command = {"/bin/sh", "-c"}, .may_fork = true} {
  program.folder = path("probe");
  fs::permissions(write("probe/probe", probe_image), fs::owner_all);
}

fs::path Rig::write(const std::string& name, std::string_view content) const {
  write_file(path(name), content);
  fs::permissions(path(name), fs::owner_read | fs::owner_write);
  return path(name);
}

Sandbox& Rig::sandbox() {
  if (!sandbox_) sandbox_ = std::make_unique<Sandbox>(options, std::nullopt);
  return *sandbox_;
}

RunRequest Rig::request(std::vector<std::string> arguments) const {
  return {.program = &program,
          .arguments = std::move(arguments),
          .limits = limits,
          .wall = std::chrono::seconds(30)};
}

RunResult Rig::probe(std::vector<std::string> arguments) {
  return run(request(std::move(arguments)));
}

void Rig::start_warm(const std::string& library_image) {
  program = python_program(*this, "probe", {{"main.py", kCallProbe}, {"probe.so", library_image}});
}

RunResult Rig::run(RunRequest request) {
  if (!program.warm) return sandbox().run(request);
  RunRequest idle = this->request({"exit", "0"});
  idle.limits = {};
  if (interpreter_memory_ == Bytes{}) interpreter_memory_ = sandbox().run(idle).memory;
  idle.limits.memory = request.limits.memory = request.limits.memory + interpreter_memory_;
  idle.limits.output = request.limits.output;
  if (!program.may_fork) run_from(Origin::kOwnParent, sandbox(), idle);
  RunResult result = sandbox().run(request);
  // A warm run that takes half of its memory is repeated cold.
  if (!program.may_fork && result.ending != Ending::kMemory &&
      (result.memory + mebibytes(4)).count < request.limits.memory.count / 2) {
    EXPECT_EQ(result.origin, Origin::kOwnParent);
  }
  result.memory.count -= std::min(result.memory, interpreter_memory_).count;
  return result;
}

RunRequest Rig::shell_request(const std::string& script) const {
  RunRequest run = request({script});
  run.program = &sh;
  return run;
}

RunResult Rig::shell(const std::string& script) { return sandbox().run(shell_request(script)); }

RunResult Rig::hostile(std::vector<std::string> arguments, const fs::path& input) {
  RunRequest look = request({"look_around"});
  look.limits = {};
  const std::string before = printed(run(look));
  EXPECT_THAT(before, testing::StartsWith("mode 40755, note 0:"));

  const std::string mark = path("mark").string();
  RunRequest attack = request(std::move(arguments));
  attack.arguments.push_back(mark);
  attack.input = input;
  RunResult result = run(attack);
  last_output = printed(result);
  EXPECT_FALSE(process_exists_with(mark));

  const RunResult after = run(look);
  EXPECT_EQ(printed(after), before);
  EXPECT_LT(after.memory, mebibytes(4));
  return result;
}

std::string printed(const RunResult& result) {
  if (result.succeeded()) return read_file(result.output);
  return "failed: " + describe_ending(result, {}) + "\n" + result.error_tail;
}

void SandboxTest::with_rig(const std::function<void(Rig&)>& body) {
  static const std::string probe_image = read_file(build_path("test/sandbox_probe"));
  static const std::string library_image = read_file(build_path("test/sandbox_probe.so"));
  load_python_setup();
  const Machine machine = GetParam();
  if (machine.root && ::geteuid() != 0) GTEST_SKIP() << "the tests are not run as root";
  std::thread([&] {
    if (!machine.root && ::geteuid() == 0 && !become_ordinary_user()) {
      GTEST_SKIP() << "root cannot become another user here";
    }
    ::prctl(PR_SET_DUMPABLE, 1L);
    if (!machine_offers(machine.kind)) GTEST_SKIP() << "this machine does not allow that sandbox";
    if (machine.kind == SandboxKind::kLandlock) deny_user_namespaces();
    try {
      Rig rig(probe_image);
      if (machine.warm) rig.start_warm(library_image);
      body(rig);
      EXPECT_EQ(rig.sandbox().kind(), machine.kind);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }).join();
}

std::vector<Machine> all_machines() {
  return {{SandboxKind::kNamespaces, true},
          {SandboxKind::kNamespaces, false},
          {SandboxKind::kLandlock, true},
          {SandboxKind::kLandlock, false}};
}

std::vector<Machine> cold_and_warm_machines() {
  std::vector<Machine> machines = all_machines();
  machines.push_back({SandboxKind::kNamespaces, true, true});
  machines.push_back({SandboxKind::kLandlock, false, true});
  return machines;
}

void PrintTo(const Machine& machine, std::ostream* stream) {
  *stream << to_string(machine.kind) << (machine.root ? "_root" : "_user")
          << (machine.warm ? "_warm" : "");
}

}  // namespace gauntlet::test
