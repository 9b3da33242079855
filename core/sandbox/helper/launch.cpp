#include "core/sandbox/helper/launch.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

namespace gauntlet::helper {
namespace {

enum class Ceiling { kKeep, kLower };

using HardLimits = std::array<rlim_t, RLIMIT_NLIMITS>;

HardLimits read_hard_limits() {
  HardLimits limits{};
  for (std::size_t resource = 0; resource < limits.size(); ++resource) {
    rlimit limit{};
    check(::getrlimit(static_cast<__rlimit_resource>(resource), &limit), "read resource limits");
    limits[resource] = limit.rlim_max;
  }
  return limits;
}

// Ours, which stay as set_common_limits() left them.
const HardLimits& settled_limits() {
  static const HardLimits kLimits = read_hard_limits();
  return kLimits;
}

// Comes as close to `wanted` as the hard limit allows; the library reports where that mattered.
bool set_limit(const HardLimits& hard, __rlimit_resource resource, rlim_t wanted,
               Ceiling ceiling = Ceiling::kLower) {
  const rlim_t soft = std::min(wanted, hard[resource]);
  const rlimit limit{soft, ceiling == Ceiling::kLower ? soft : hard[resource]};
  return ::setrlimit(resource, &limit) == 0;
}

// Until it calls exec, the child runs in our memory, while we are stopped.
struct Child {
  const Launch& launch;
  rlim_t stack_bytes;
  int fence;
  const HardLimits& hard;
  std::vector<const char*> arguments;
  std::vector<const char*> environment;
  int setup_error = 0;
  int exec_error = 0;

  bool set_up() const {
    for (int stream = 0; stream < 3; ++stream) {
      if (::dup2(launch.streams[stream], stream) < 0) return false;
    }
    const protocol::Start& start = launch.start;
    // Only such processes get a CPU limit from the kernel, because it makes their clock() coarse.
    const bool may_outlive_us =
        launch.setup.may_fork && launch.setup.kind != SandboxKind::kNamespaces;
    sigset_t none;
    sigemptyset(&none);
    return launch.pass.call(SYS_setpgid, 0, 0) == 0 &&
           launch.pass.call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL) == 0 &&
           // Programs often raise this one themselves, and do not expect to be refused.
           set_limit(hard, RLIMIT_STACK, stack_bytes, Ceiling::kKeep) &&
           set_limit(hard, RLIMIT_FSIZE, start.output_bytes + 1) &&
           (!may_outlive_us || set_limit(hard, RLIMIT_CPU, 2 * start.cpu_us / 1'000'000 + 5)) &&
           (launch.is_parent ? ::chdir("/") == 0 : limit_tasks(launch, 0)) &&
           (launch.landlock == nullptr || launch.landlock->brokers_paths() ||
            launch.landlock->confine_program(launch.is_parent ? "/proc" : "/proc/self")) &&
           (fence < 0 || ::syscall(SYS_landlock_restrict_self, fence, 0) == 0) &&
           set_limit(hard, RLIMIT_NOFILE, protocol::kMostOpenFiles) &&
           ::sigprocmask(SIG_SETMASK, &none, nullptr) == 0;
  }

  void exec() {
    // The library has just written the file, and a process that another of its threads is starting
    // may for a moment hold it open.
    for (int attempt = 0; attempt < 2000; ++attempt) {
      launch.pass.call(SYS_execve, reinterpret_cast<long>(arguments[0]),
                       reinterpret_cast<long>(arguments.data()),
                       reinterpret_cast<long>(environment.data()));
      exec_error = errno;
      if (exec_error != ETXTBSY) return;
      ::usleep(1000);
      exec_error = 0;
    }
    exec_error = ETXTBSY;
  }

  static int main(void* self) {
    Child& child = *static_cast<Child*>(self);
    if (child.set_up()) {
      child.exec();
    } else {
      child.setup_error = errno;
    }
    return 127;
  }
};

}  // namespace

void set_common_limits(SandboxKind kind) {
  // Only a user namespace has a count of its own. Elsewhere all of the user's tasks count, so this
  // merely bounds what can start between two measurements.
  rlim_t tasks = protocol::kMostTasks + 1 + kMostParents;
  if (kind != SandboxKind::kNamespaces) {
    struct sysinfo machine {};
    check(::sysinfo(&machine), "count the machine's processes");
    tasks = machine.procs + 16 * protocol::kMostTasks;
  }
  const HardLimits hard = read_hard_limits();
  const bool set =
      set_limit(hard, RLIMIT_NPROC, tasks) &&
      set_limit(hard, RLIMIT_CORE, 1) &&  // unlike 0, this also stops dumps to a pipe
      set_limit(hard, RLIMIT_SIGPENDING, 1024) && set_limit(hard, RLIMIT_AS, RLIM_INFINITY) &&
      set_limit(hard, RLIMIT_DATA, RLIM_INFINITY) && set_limit(hard, RLIMIT_CPU, RLIM_INFINITY) &&
      set_limit(hard, RLIMIT_NOFILE, RLIM_INFINITY);
  if (!set) fail("set resource limits");
}

bool limit_tasks(const Launch& launch, pid_t pid) {
  if (launch.setup.kind != SandboxKind::kNamespaces) return true;
  const rlim_t most =
      std::min<rlim_t>(settled_limits()[RLIMIT_NPROC], protocol::kMostTasks + 1 + launch.parents);
  const rlimit limit{most, most};
  return launch.pass.call(SYS_prlimit64, pid, RLIMIT_NPROC, reinterpret_cast<long>(&limit)) == 0;
}

int fence_for(const Launch& launch) {
  return launch.parents > 0 && launch.setup.kind != SandboxKind::kNone ? signal_fence() : -1;
}

Launched launch(const Launch& launch) {
  // Each thread reserves a stack of this size too, which fails if the machine has less.
  static const std::uint64_t most_stack = machine_memory_bytes() / 4 * 3;
  Child child{launch, std::min(launch.start.memory_bytes, most_stack), fence_for(launch),
              settled_limits()};
  for (const std::string& word : launch.words) {
    const bool argument = child.arguments.size() < launch.start.argument_count;
    (argument ? child.arguments : child.environment).push_back(word.c_str());
  }
  child.arguments.push_back(nullptr);
  child.environment.push_back(nullptr);

  alignas(16) char stack[16 << 10];
  pid_t pid = 0;
  launch.spawner.run([&] {
    pid = ::clone(Child::main, std::end(stack), CLONE_VM | CLONE_VFORK | SIGCHLD, &child,
                  launch.pass.secret());
  });
  check(pid, "start a process (is `ulimit -u` low?)");
  if (child.setup_error != 0) {
    ::waitpid(pid, nullptr, 0);
    errno = child.setup_error;
    fail("confine a program");
  }
  return {pid, child.exec_error};
}

}  // namespace gauntlet::helper
