#include "core/sandbox/helper/parent.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "core/sandbox/helper/usage.h"

namespace gauntlet::helper {
namespace {

using parent::Note;
using parent::Role;

// A parent stays in memory, so one that needs more is not worth having.
constexpr std::uint64_t kMostParentBytes = 128 << 20;
constexpr int kParentIntervalMs = 10;
constexpr std::int64_t kHarnessPatienceUs = 60'000'000;

bool is_file(int fd) {
  struct stat status {};
  return ::fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_empty(const Descriptor& stream) {
  struct stat status {};
  int waiting = 0;
  return ::fstat(stream.get(), &status) == 0 && status.st_size == 0 &&
         ::ioctl(stream.get(), FIONREAD, &waiting) == 0 && waiting == 0;
}

// The two ends of a socket or a pipe, or twice one file. They are empty if it cannot be made.
struct Ends {
  Descriptor ours;
  Descriptor theirs;

  static Ends of_socket() {
    int ends[2] = {-1, -1};
    ::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends);
    return {Descriptor(ends[0]), Descriptor(ends[1])};
  }

  static Ends like(int stream, bool they_read, const Pass& pass) {
    if (is_file(stream)) {
      Descriptor file(pass.call(SYS_memfd_create, reinterpret_cast<long>("empty"), MFD_CLOEXEC));
      return {Descriptor(::fcntl(file.get(), F_DUPFD_CLOEXEC, 0)), std::move(file)};
    }
    int ends[2] = {-1, -1};
    ::pipe2(ends, O_CLOEXEC);
    return {Descriptor(ends[they_read ? 1 : 0]), Descriptor(ends[they_read ? 0 : 1])};
  }
};

// Ends a process, and those in its group, which are all our children.
void end_group(pid_t leader, const Pass& pass) {
  pass.call(SYS_kill, -leader, SIGKILL);
  pass.call(SYS_kill, leader, SIGKILL);
  ::waitpid(leader, nullptr, 0);
  while (::waitpid(-leader, nullptr, 0) > 0) continue;
}

bool has_ended(pid_t pid) {
  siginfo_t ended{};
  ::waitid(P_PID, pid, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

// A parent that takes half of a run's time gains too little to wait for.
bool starts_too_dearly(pid_t pid, const protocol::Start& start) {
  const Usage usage = measure_usage({.processes = {pid}});
  return (!start.harnessed && usage.cpu_us > start.cpu_us / 2) ||
         static_cast<std::uint64_t>(usage.memory_bytes) >
             std::min(start.memory_bytes, kMostParentBytes);
}

}  // namespace

// What a new parent is given.
struct Parent::Dowry {
  explicit Dowry(const Launch& launch)
      : input(Ends::like(launch.streams[0], true, launch.pass).theirs),
        output(Ends::like(launch.streams[1], false, launch.pass)),
        errors(Ends::like(launch.streams[2], false, launch.pass)) {}

  std::vector<int> files() const {
    return {input.get(), output.theirs.get(), errors.theirs.get(), line.theirs.get(),
            bell.theirs.get()};
  }

  Descriptor input;
  Ends output;
  Ends errors;
  Ends line = Ends::of_socket();
  Ends bell = Ends::of_socket();
};

std::unique_ptr<Parent> Parent::start(const Launch& launch, Broker& broker) {
  Dowry dowry(launch);
  std::unique_ptr<Parent> made(new Parent(broker, launch.pass));
  Ends first = Ends::of_socket();
  if (!first.ours || std::ranges::count(dowry.files(), -1) > 0) return nullptr;
  Launch as_parent = launch;
  as_parent.streams = {first.theirs.get(), dowry.output.theirs.get(), dowry.errors.theirs.get()};
  as_parent.is_parent = true;
  made->pid_ = helper::launch(as_parent).pid;
  made->line_ = std::move(first.ours);
  first.theirs = Descriptor();
  const bool ready = made->order(Role::kParent, launch, dowry.files()) &&
                     made->hear(launch, made->pid_) && made->await_ready(launch, dowry);
  return ready ? std::move(made) : nullptr;
}

std::unique_ptr<Parent> Parent::prepare(const Launch& launch) const {
  Dowry dowry(launch);
  std::unique_ptr<Parent> made(new Parent(broker_, pass_));
  if (std::ranges::count(dowry.files(), -1) > 0) return nullptr;
  made->pid_ = fork(Role::kParent, launch, dowry.files()).value_or(0);
  return made->pid_ != 0 && made->await_ready(launch, dowry) ? std::move(made) : nullptr;
}

Parent::~Parent() {
  if (pid_ != 0) end_group(pid_, pass_);
}

bool Parent::await_ready(const Launch& launch, Dowry& dowry) {
  line_ = std::move(dowry.line.ours);
  bell_ = std::move(dowry.bell.ours);
  dowry.line.theirs = Descriptor();
  const std::optional<Note> ready = hear(launch, pid_);
  if (ready) ready_ = *ready;
  return ready && ready->memory_bytes < kMostParentBytes && is_empty(dowry.output.ours) &&
         is_empty(dowry.errors.ours);
}

std::optional<pid_t> Parent::fork(const Launch& launch) const {
  return fork(Role::kRun, launch, {launch.streams.begin(), launch.streams.end()});
}

std::optional<pid_t> Parent::fork(Role role, const Launch& launch, std::vector<int> files) const {
  if (::send(bell_.get(), "", 1, MSG_NOSIGNAL) != 1) return std::nullopt;
  const std::optional<Note> born = hear(launch, pid_);
  if (!born) return std::nullopt;
  const pid_t child = born->pid;
  bool confined = pass_.call(SYS_setpgid, child, child) == 0;
  Descriptor ruleset;
  if (role == Role::kRun) {
    confined = confined && limit_tasks(launch, child);
    if (launch.landlock != nullptr && !launch.landlock->brokers_paths()) {
      ruleset = launch.landlock->program_ruleset(("/proc/" + std::to_string(child)).c_str());
      files.push_back(ruleset.get());
    } else if (const int fence = fence_for(launch); fence >= 0) {
      files.push_back(fence);
    }
  }
  if (confined && order(role, launch, files) && hear(launch, child)) return child;
  end_group(child, pass_);
  return std::nullopt;
}

bool Parent::order(Role role, const Launch& launch, const std::vector<int>& files) const {
  std::string text(1, static_cast<char>(role));
  // A run's arguments are no more for a parent to know than its input.
  const std::size_t count = role == Role::kRun ? launch.start.argument_count : 2;
  for (std::size_t index = 1; index < count; ++index) (text += '\0') += launch.words[index];

  const std::size_t size = files.size() * sizeof(int);
  alignas(cmsghdr) char control[CMSG_SPACE(parent::kMostOrderFiles * sizeof(int))] = {};
  iovec data{text.data(), text.size()};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control,
                .msg_controllen = CMSG_SPACE(size)};
  cmsghdr* rights = CMSG_FIRSTHDR(&header);
  *rights = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(rights), files.data(), size);
  return pass_.call(SYS_sendmsg, line_.get(), reinterpret_cast<long>(&header), MSG_NOSIGNAL) > 0;
}

// No run is under way, so only the parent and its newest child can be calling the broker.
std::optional<Note> Parent::hear(const Launch& launch, pid_t speaker) const {
  const std::int64_t start_us = now_us();
  const std::int64_t patience_us =
      launch.start.harnessed ? kHarnessPatienceUs : launch.start.wall_us;
  for (std::int64_t looked_us = start_us;;) {
    pollfd events[] = {{line_.get(), POLLIN}, {kSocket, 0}, {broker_.fd(), POLLIN}};
    ::poll(events, std::size(events), kParentIntervalMs);
    if (events[0].revents != 0) {
      Note note{};
      const bool heard = ::recv(line_.get(), &note, sizeof note, 0) == sizeof note && note.pid > 0;
      return heard ? std::optional(note) : std::nullopt;
    }
    if (events[1].revents != 0) return std::nullopt;
    if (events[2].revents != 0) broker_.answer(pid_);
    if (const std::int64_t now = now_us(); now - looked_us >= kParentIntervalMs * 1000) {
      looked_us = now;
      const bool starting = ready_.pid == 0;
      if (has_ended(speaker) || now - start_us > patience_us ||
          (starting && starts_too_dearly(speaker, launch.start))) {
        return std::nullopt;
      }
    }
  }
}

}  // namespace gauntlet::helper
