#include "core/sandbox/connection.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "core/sandbox/session.h"

// The helper's executable, from helper.cmake.
extern "C" const char gauntlet_helper_image[];
extern "C" const std::uint64_t gauntlet_helper_size;

namespace gauntlet {
namespace {

Fd write_image() {
  constexpr unsigned kExecutable = 0x10;  // MFD_EXEC, which kernels before 6.3 refuse
  Fd image(::memfd_create("gauntlet-helper", MFD_CLOEXEC | kExecutable));
  if (!image) image = Fd(::memfd_create("gauntlet-helper", MFD_CLOEXEC));
  if (!image) throw_errno("create the sandbox's helper");
  write_all(image, {gauntlet_helper_image, gauntlet_helper_size}, "the sandbox's helper");
  return image;
}

// In a session of its own, so that Ctrl-C reaches only us, and with none of our signal settings.
pid_t spawn_helper(int socket) {
  static const Fd image = write_image();
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, 0);
  posix_spawn_file_actions_adddup2(&files, image.get(), 3);
  posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, 1, 2);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  char name[] = "gauntlet-helper";
  char* const arguments[] = {name, nullptr};
  char* const environment[] = {nullptr};
  pid_t pid = 0;
  const int error =
      ::posix_spawn(&pid, "/proc/self/fd/3", &files, &attributes, arguments, environment);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  errno = error;
  if (error != 0) throw_errno("start the sandbox's helper");
  return pid;
}

}  // namespace

HelperConnection::HelperConnection(std::optional<int> cpu) {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    throw_errno("connect to the sandbox's helper");
  }
  socket_ = Fd(ends[0]);
  const Fd theirs(ends[1]);
  pid_ = spawn_helper(theirs.get());
  if (cpu) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(*cpu, &only);
    ::sched_setaffinity(pid_, sizeof only, &only);
  }
}

HelperConnection::~HelperConnection() {
  ::shutdown(fd(), SHUT_RDWR);
  siginfo_t ended{};
  TEMP_FAILURE_RETRY(::waitid(P_PID, pid_, &ended, WEXITED | WNOWAIT));
  // Without a pid namespace, a killed helper's programs live on. Until we reap it, its id can name
  // no other session.
  if (ended.si_pid == pid_ && ended.si_code != CLD_EXITED) {
    for (const pid_t orphan : session_members(pid_)) {
      if (const pid_t group = ::getpgid(orphan); group > 1) ::kill(-group, SIGKILL);
    }
  }
  ::waitpid(pid_, nullptr, 0);
}

void HelperConnection::send(const protocol::Message& message) const {
  if (protocol::send(fd(), message)) return;
  if (errno == EPIPE || errno == ECONNRESET) throw HelperLost();
  throw_errno("hand a command to the sandbox");
}

protocol::Message HelperConnection::receive() const {
  std::optional<protocol::Message> message = protocol::receive(fd());
  if (!message) throw HelperLost();
  if (message->type == protocol::Type::kFailure) throw ToolError(message->strings.at(0));
  return std::move(*message);
}

}  // namespace gauntlet
