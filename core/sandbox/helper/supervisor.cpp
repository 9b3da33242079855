// The kernel's own limits are too coarse (CPU time, in whole seconds) or of the wrong kind (address
// space), so we measure a running program at short intervals and kill it when it is over. The
// verdict comes from those measurements together with the exact totals at its end.

#include "core/sandbox/helper/supervisor.h"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <tuple>

#include "core/sandbox/helper/error_stream.h"
#include "core/sandbox/helper/launch.h"
#include "core/sandbox/helper/usage.h"
#include "core/sandbox/session.h"

namespace gauntlet::helper {
namespace {

using protocol::Breach;

constexpr std::int64_t kIntervalUs = 10'000;
constexpr std::int64_t kLightIntervalUs = 100'000;
constexpr std::int64_t kShortestIntervalUs = 1000;
constexpr std::int64_t kMostSlowdown = 10;
// Waking for every write to stderr would add two context switches to each, at the program's cost.
constexpr std::int64_t kErrorRestUs = 1000;
// Every program is closed to us for a moment while it starts.
constexpr std::int64_t kMostUnseenCpuUs = 5000;

std::int64_t microseconds(timeval time) { return time.tv_sec * 1'000'000 + time.tv_usec; }

class Run {
 public:
  Run(protocol::Message& message, const Surroundings& surroundings)
      : around_(surroundings),
        input_(message.fds.at(0)),
        output_(message.fds.at(1)),
        start_(message.take<protocol::Start>()),
        errors_(surroundings.pass) {
    if (start_.files_given || around_.scratch.sees_nameless_files()) {
      given_ = around_.scratch.measure(std::numeric_limits<int>::max());
    }
    if (!start_.may_write_files) {
      around_.scratch.seal_work_folder();
      sealed_entries_ = around_.scratch.count_work_entries();
    }
    begin(std::move(message.strings));
    // The other end of a pipe must learn at once when the program closes its own.
    input_ = Descriptor();
    if (output_bytes() < 0) output_ = Descriptor();
  }

  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() { end_processes(); }

  protocol::Message finish() {
    watch();
    report_.wall_us = wall_us(now_us());
    end_processes();
    errors_.drain();
    report_.cpu_us = std::max(report_.cpu_us, reaped_cpu_us_);
    report_.left_files = around_.scratch.reclaim();
    record({}, report_.left_files ? files_made() : FileUsage{});
    // Modes do not stop a program that changes them, or that may reach root's private toolchain.
    if (report_.breach == Breach::kNone && !start_.may_write_files &&
        around_.scratch.count_work_entries() != sealed_entries_) {
      report_.breach = Breach::kWriting;
    }
    around_.parents.learn(start_, report_, spared_cpu_us_);

    protocol::Message message = protocol::Message::of(protocol::Type::kReport, report_);
    message.strings.push_back(errors_.head());
    message.strings.push_back(errors_.tail());
    return message;
  }

 private:
  // A warm run is charged for the start that it was spared, so that limits mean the same.
  void begin(std::vector<std::string> words) {
    const auto warm_words = words.end() - (start_.warm ? protocol::kWarmWords : 0);
    const std::vector<std::string> warm(warm_words, words.end());
    words.erase(warm_words, words.end());
    Launch how{around_.setup,
               start_,
               words,
               {input_.get(), output_.get(), errors_.write_end()},
               around_.landlock,
               around_.pass,
               around_.spawner};
    if (const std::optional<Forked> forked = around_.parents.fork(how, warm)) {
      pid_ = forked->pid;
      report_.origin = forked->origin;
      report_.memory_bytes = forked->memory_bytes;
      reaped_cpu_us_ = spared_cpu_us_ = forked->cpu_us;
      started_us_ = now_us() - spared_cpu_us_;
      return;
    }
    started_us_ = now_us();
    around_.broker.expect(words.at(0));
    const Launched launched = launch(how);
    pid_ = launched.pid;
    report_.exec_error = launched.exec_error;
  }

  // Whether the run can have no process but its first.
  bool is_alone() const {
    return !around_.setup.may_fork && around_.setup.kind != SandboxKind::kNone;
  }

  std::vector<pid_t> without_parents(std::vector<pid_t> processes) const {
    std::erase_if(processes, [&](pid_t pid) { return around_.parents.has(pid); });
    return processes;
  }

  std::vector<pid_t> orphans() const {
    std::vector<pid_t> children;
    for (const std::string& child : split(read_file("/proc/thread-self/children"), ' ')) {
      children.push_back(std::stoi(child));
    }
    return without_parents(std::move(children));
  }

  std::int64_t interval_us() const {
    return start_.lightly_watched ? kLightIntervalUs : kIntervalUs;
  }

  // Until the first process ends, a limit is passed, or the library speaks or goes.
  void watch() {
    std::int64_t measure_at = started_us_ + spared_cpu_us_ + interval_us();
    std::int64_t errors_at = 0;
    while (report_.breach == Breach::kNone) {
      const std::int64_t now = now_us();
      if (now >= measure_at) {
        if (first_process_ended()) return;
        measure_at = measure(now);
        continue;
      }
      const bool resting = now < errors_at;
      pollfd events[] = {{around_.child_signals, POLLIN},
                         {kSocket, POLLIN},
                         {around_.broker.fd(), POLLIN},
                         {resting ? -1 : errors_.read_end(), POLLIN}};
      const std::int64_t wait_us = (resting ? std::min(errors_at, measure_at) : measure_at) - now;
      const timespec timeout{wait_us / 1'000'000, wait_us % 1'000'000 * 1000};
      ::ppoll(events, std::size(events), &timeout, nullptr);
      if (events[0].revents != 0 && first_process_ended()) return;
      if (events[1].revents != 0) return;
      if (events[2].revents != 0) around_.broker.answer();
      if (events[3].revents != 0 && !errors_.drain()) errors_at = now_us() + kErrorRestUs;
    }
  }

  // Reaps orphans, but leaves the first process, whose id also names the group that we will kill.
  bool first_process_ended() {
    signalfd_siginfo signal{};
    std::ignore = ::read(around_.child_signals, &signal, sizeof signal);
    while (true) {
      const pid_t ended = around_.broker.next_ended(P_ALL, 0, WNOHANG);
      first_ended_ = ended == pid_;
      if (ended <= 0 || first_ended_) return first_ended_;
      if (around_.parents.has(ended)) {
        around_.parents.end(ended);
      } else {
        reap(ended);
      }
    }
  }

  void reap(pid_t which) {
    int status = 0;
    rusage used{};
    const pid_t pid = ::wait4(which, &status, __WALL, &used);
    if (pid <= 0) return;
    if (pid == pid_) report_.status = status;
    reaped_cpu_us_ += microseconds(used.ru_utime) + microseconds(used.ru_stime);
    report_.memory_bytes = std::max<std::uint64_t>(report_.memory_bytes, used.ru_maxrss * 1024);
  }

  void end_processes() {
    if (pid_ == 0) return;
    if (first_ended_ && is_alone()) {  // The kernel says so only once all its threads are gone.
      reap(pid_);
    } else {
      around_.pass.call(SYS_kill, -pid_, SIGKILL);
      around_.pass.call(SYS_kill, pid_, SIGKILL);
      for (pid_t ended = 0; (ended = around_.broker.next_ended(P_PGID, pid_, 0)) > 0;) reap(ended);
    }
    around_.broker.forget_run();
    // Orphans become our children. Without a filter, any process may have left the group.
    if (around_.setup.kind == SandboxKind::kNone) end_strays();
    pid_ = 0;
  }

  void end_strays() {
    for (std::vector<pid_t> left; !(left = orphans()).empty();) {
      for (const pid_t child : left) around_.pass.call(SYS_kill, child, SIGKILL);
      for (const pid_t child : left) reap(child);
    }
  }

  // Returns when to measure next.
  std::int64_t measure(std::int64_t now) {
    const std::uint64_t notable = start_.lightly_watched
                                      ? start_.memory_bytes
                                      : report_.memory_bytes + report_.memory_bytes / 4;
    const UsageQuery query{
        .processes = is_alone() ? std::vector{pid_} : without_parents(session_members(::getpid())),
        .exact_above_bytes = static_cast<std::int64_t>(std::min(start_.memory_bytes, notable)),
        .stage = around_.scratch.stage_on_disk(),
        .held = &around_.broker.held_files(),
        .most_file_bytes = static_cast<std::int64_t>(start_.output_bytes)};
    Usage usage = measure_usage(query);
    usage.cpu_us += reaped_cpu_us_;
    const Usage previous = std::exchange(previous_, usage);
    if (usage.incomplete && previous.incomplete && around_.setup.kind != SandboxKind::kNone) {
      unseen_cpu_us_ += usage.cpu_us - previous.cpu_us;
    }
    // A child that is being started or reaped can be counted twice, but not twice in a row.
    if (query.processes.size() > 1) {
      usage.cpu_us = std::min(usage.cpu_us, previous.cpu_us);
      usage.memory_bytes = std::min(usage.memory_bytes, previous.memory_bytes);
    }
    queued_us_ += std::max<std::int64_t>(0, usage.queued_us - previous.queued_us);
    queued_us_ += around_.broker.take_delay_us();
    // Its threads also wait for each other, but others can have taken only what it did not use.
    queued_us_ = std::min(queued_us_, std::max<std::int64_t>(0, now - started_us_ - usage.cpu_us));
    report_.wall_us = wall_us(now);
    record(usage, files_made());
    const std::int64_t left =
        std::min(start_.cpu_us - previous_.cpu_us, start_.wall_us - report_.wall_us);
    return now_us() + std::clamp(left, kShortestIntervalUs, interval_us());
  }

  // Time that others took from the program on a busy machine does not count, within reason.
  std::int64_t wall_us(std::int64_t now) const {
    const std::int64_t passed = now - started_us_;
    return std::max(
        {passed - queued_us_, passed / kMostSlowdown, std::min(passed, report_.cpu_us)});
  }

  FileUsage files_made() const {
    const FileUsage all = around_.scratch.measure(given_.entries + protocol::kMostEntries);
    return {all.bytes - given_.bytes, all.entries - given_.entries};
  }

  // Negative if the output is not a file.
  std::int64_t output_bytes() const {
    struct stat status {};
    return ::fstat(output_.get(), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
  }

  void record(const Usage& usage, const FileUsage& files) {
    const auto output_limit = static_cast<std::int64_t>(start_.output_bytes);
    const std::int64_t written = std::max<std::int64_t>(0, files.bytes + usage.nameless_file_bytes);
    const std::int64_t file_bytes = written - (start_.files_wanted ? output_limit : 0);
    // The pages of a file that it has mapped are among the resident ones already.
    const std::uint64_t memory =
        usage.memory_bytes + std::max<std::int64_t>(0, file_bytes - usage.mapped_bytes);
    report_.memory_bytes = std::max(report_.memory_bytes, memory);
    report_.cpu_us = std::max(report_.cpu_us, usage.cpu_us);

    std::int64_t output = std::max<std::int64_t>(0, output_bytes());
    if (start_.output_is_total) {
      output += errors_.size() + (start_.may_write_files ? written : 0);
    }

    const std::pair<bool, Breach> checks[] = {
        {output > output_limit, Breach::kOutput},
        {report_.memory_bytes > start_.memory_bytes, Breach::kMemory},
        {usage.tasks > protocol::kMostTasks, Breach::kTasks},
        {unseen_cpu_us_ > kMostUnseenCpuUs, Breach::kHiding},
        {files.entries > protocol::kMostEntries, Breach::kEntries},
        {report_.cpu_us > start_.cpu_us, Breach::kCpuTime},
        {report_.wall_us > start_.wall_us, Breach::kWallTime}};
    for (const auto& [passed, breach] : checks) {
      if (passed && report_.breach == Breach::kNone) report_.breach = breach;
    }
  }

  const Surroundings& around_;
  Descriptor input_;
  Descriptor output_;
  const protocol::Start start_;
  ErrorStream errors_;
  FileUsage given_;
  std::size_t sealed_entries_ = 0;
  pid_t pid_ = 0;
  bool first_ended_ = false;
  std::int64_t started_us_ = 0;
  std::int64_t reaped_cpu_us_ = 0;
  std::int64_t spared_cpu_us_ = 0;
  std::int64_t unseen_cpu_us_ = 0;
  std::int64_t queued_us_ = 0;
  Usage previous_;
  protocol::Report report_{};
};

}  // namespace

protocol::Message supervise(protocol::Message start, const Surroundings& surroundings) {
  return Run(start, surroundings).finish();
}

}  // namespace gauntlet::helper
