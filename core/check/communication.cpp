// As in CMS, a process that fails decides the verdict, whatever the manager says. A manager sees
// the end of a process's output only once that has succeeded, so if it breaks, the fault is its
// own.
//
// Processes wait for each other and for the manager, so their wall time says little. They get
// several times the usual, and are stopped sooner if for the usual time nothing is said and nobody
// works.
#include "core/check/communication.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <deque>
#include <memory>

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/interrupt.h"
#include "core/check/relay.h"
#include "core/check/side.h"
#include "core/workers/workers.h"

namespace gauntlet {
namespace {

constexpr int kWallFactor = 10;
constexpr int kRestlessMilliseconds = 1;
constexpr int kCalmMilliseconds = 100;

// Starts one process, and returns its pipes: the one that it reads, and the one that it writes.
std::vector<Fd> start_process(Sandbox& sandbox, RunRequest request, const Communication& how,
                              int number) {
  const std::vector<std::string> names = {"from_manager", "to_manager"};
  if (how.fifos) request.arguments.insert(request.arguments.end(), names.begin(), names.end());
  if (how.processes > 1) request.arguments.push_back(std::to_string(number));
  if (how.fifos) return sandbox.start_with_pipes(request, names);
  std::array<Fd, 4> ends;
  for (const std::size_t first : {0, 2}) {
    std::array<int, 2> pair{};
    if (::pipe2(pair.data(), O_CLOEXEC) != 0) throw_errno("create a pipe");
    ends[first] = Fd(pair[0]);
    ends[first + 1] = Fd(pair[1]);
  }
  // Until the relay has its own ends, ours keep the process from EOF and from SIGPIPE.
  sandbox.start(request, ends[0].get(), ends[3].get());
  std::vector<Fd> pipes;
  pipes.push_back(std::move(ends[1]));
  pipes.push_back(std::move(ends[2]));
  return pipes;
}

struct Process {
  Process(Sandbox& sandbox, std::vector<Fd> own, Fd to_manager, const Fd& from_manager,
          Transcript* transcript)
      : side(sandbox),
        in(from_manager, std::move(own[0]), transcript, Transcript::kToProgram),
        out(own[1], std::move(to_manager), transcript, Transcript::kFromProgram) {
    in.allow_end();
  }

  Side side;
  Relay in;
  Relay out;
};

class Exchange {
 public:
  Exchange(Worker& worker, RunRequest program, RunRequest manager, const Communication& how,
           Transcript* transcript)
      : limits_(program.limits) {
    program.wall = limits_.wall() * kWallFactor * how.processes;
    manager.wall = *program.wall + manager.limits.wall();
    std::vector<std::string> names;
    for (int i = 0; i < how.processes; ++i) {
      names.insert(names.end(), {fmt::format("from_{}", i), fmt::format("to_{}", i)});
    }
    manager.arguments.insert(manager.arguments.begin(), names.begin(), names.end());
    std::vector<Fd> pipes = worker.jury_sandbox().start_with_pipes(manager, names);
    manager_.emplace(worker.jury_sandbox());
    for (std::size_t i = 0; 2 * i < pipes.size(); ++i) {
      Sandbox& sandbox = i == 0 ? worker.sandbox() : *more_.emplace_back(worker.new_sandbox());
      processes_.emplace_back(sandbox, start_process(sandbox, program, how, static_cast<int>(i)),
                              std::move(pipes[2 * i]), pipes[2 * i + 1], transcript);
    }
  }

  Conversation run() {
    while (any_side(&Side::running) && result_.program.succeeded()) step();
    for (Process& process : processes_) {
      if (process.side.running()) include(process.side.stop());
    }
    result_.interactor_stopped = manager_->running();
    if (manager_->running()) result_.interactor = manager_->stop();
    if (result_.program.succeeded() && result_.program.cpu > limits_.time) {
      result_.program.ending = Ending::kCpuTime;
    }
    return std::move(result_);
  }

 private:
  bool any_side(bool (Side::*test)() const) const {
    return ((*manager_).*test)() || std::ranges::any_of(processes_, [&](const Process& process) {
             return (process.side.*test)();
           });
  }

  void include(RunResult run) {
    RunResult& all = result_.program;
    const Duration cpu = all.cpu + run.cpu;
    const Duration wall = std::max(all.wall, run.wall);
    const Bytes memory = std::max(all.memory, run.memory);
    if (all.succeeded()) all = std::move(run);
    all.cpu = cpu;
    all.wall = wall;
    all.memory = memory;
  }

  void wait() {
    fds_.assign({{interrupt_.get(), POLLIN, 0}, manager_->awaited()});
    bool restless = false;
    for (const Process& process : processes_) {
      fds_.insert(fds_.end(),
                  {process.side.awaited(), process.in.awaited(), process.out.awaited()});
      restless = restless || process.in.is_restless() || process.out.is_restless();
    }
    const int patience = restless ? kRestlessMilliseconds : kCalmMilliseconds;
    if (::poll(fds_.data(), fds_.size(), patience) < 0 && errno != EINTR) {
      throw_errno("wait for a manager");
    }
    if (fds_[0].revents != 0) throw Interrupted();
  }

  void step() {
    wait();
    if (fds_[1].revents != 0) {
      result_.interactor = manager_->finish();
      for (Process& process : processes_) {
        process.in.sender_ended();
        process.out.receiver_ended();
      }
    }
    const pollfd* fd = &fds_[2];
    for (Process& process : processes_) {
      if (fd[0].revents != 0) {
        include(process.side.finish());
        if (!result_.program.succeeded()) return;
        process.in.receiver_ended();
        process.out.sender_ended();
        process.out.allow_end();
      }
      const bool heard = process.in.pump(fd[1].revents != 0);
      if (process.out.pump(fd[2].revents != 0) || heard) last_word_ = Clock::now();
      fd += 3;
    }
    if (Clock::now() - last_word_ > limits_.wall() && !any_side(&Side::busy)) end_deadlock();
  }

  void end_deadlock() {
    const auto waiting = std::ranges::find_if(
        processes_, [](const Process& process) { return process.side.running(); });
    RunResult stopped = waiting != processes_.end() ? waiting->side.stop() : manager_->stop();
    stopped.ending = Ending::kWallTime;
    if (waiting != processes_.end()) return include(std::move(stopped));
    result_.interactor = std::move(stopped);
  }

  const Limits limits_;
  const Fd interrupt_ = interrupt_fd();
  std::vector<std::unique_ptr<Sandbox>> more_;
  std::optional<Side> manager_;
  std::deque<Process> processes_;
  std::vector<pollfd> fds_;
  Clock::time_point last_word_ = Clock::now();
  Conversation result_;
};

}  // namespace

Conversation communicate(Worker& worker, const RunRequest& program, RunRequest manager,
                         const Communication& communication, Transcript* transcript) {
  return Exchange(worker, program, std::move(manager), communication, transcript).run();
}

}  // namespace gauntlet
