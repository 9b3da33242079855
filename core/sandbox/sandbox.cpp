// A Sandbox is a few warm helpers, one for each Profile that it has lately met. Each confined
// itself when it started (see helper/main.cpp), so that a run costs little more than starting a
// process.

#include "core/sandbox/sandbox.h"

#include <poll.h>
#include <sys/stat.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/base/interrupt.h"
#include "core/sandbox/activity.h"
#include "core/sandbox/chamber.h"
#include "core/sandbox/ending.h"
#include "core/sandbox/parent/orders.h"

namespace gauntlet {
namespace {

constexpr std::size_t kMostChambers = 4;
constexpr std::size_t kMostCollected = 200;  // each holds a descriptor

constexpr const char* kRemedy =
    "To mend that, do one of these:\n"
    "  allow user namespaces: sudo sysctl user.max_user_namespaces=15000, and on Ubuntu\n"
    "    sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n"
    "  use Linux 5.14 or later with Landlock among its security modules (lsm=landlock,...),\n"
    "    which also works in a default Docker container\n"
    "  pass --no-sandbox, but only if you trust every program with all your files";

// Garbage is collected at other moments in a warm run, which can move its peak of memory far.
bool needs_cold_run(const RunResult& result, const Limits& limits) {
  return result.origin != Origin::kCold &&
         (result.ending == Ending::kMemory || result.memory.count > limits.memory.count / 2 ||
          result.code == parent::kAsksForColdRun);
}

// The program may reopen a pipe of ours as /dev/stdin or /dev/stdout, whoever it runs as.
void share_pipe(int fd) {
  struct stat status {};
  if (::fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode)) ::fchmod(fd, 0666);
}

}  // namespace

struct Sandbox::State {
  SandboxOptions options;
  std::optional<int> cpu;
  SandboxKind kind = SandboxKind::kNone;
  Fd interrupts = interrupt_fd();
  std::uint64_t memory_kills = count_memory_kills();
  std::list<Chamber> chambers;  // the latest first
  std::optional<RunRequest> running;
  Fd running_output;        // if its standard output is ours to keep
  std::vector<Fd> results;  // the files that the last result names

  void choose_kind() {
    if (!options.confine) return;
    std::string reasons;
    for (const SandboxKind candidate : {SandboxKind::kNamespaces, SandboxKind::kLandlock}) {
      try {
        chambers.emplace_front(candidate, Profile{}, options.hidden, cpu);
        kind = candidate;
        return;
      } catch (const ToolError& error) {
        reasons += fmt::format("  {}: {}\n", to_string(candidate), error.what());
      }
    }
    throw ToolError("no sandbox can be made on this machine:\n" + reasons + kRemedy);
  }

  void bring_to_front(const Profile& profile) {
    const auto found = std::ranges::find(chambers, profile, &Chamber::profile);
    if (found != chambers.end()) return chambers.splice(chambers.begin(), chambers, found);
    if (chambers.size() == kMostChambers) chambers.pop_back();
    chambers.emplace_front(kind, profile, options.hidden, cpu);
  }

  // After any failure the chamber's state is unknown, so it goes, and its program with it.
  template <typename Action>
  auto with_chamber(const Action& action) {
    try {
      return action(chambers.front());
    } catch (...) {
      chambers.pop_front();
      running.reset();
      throw;
    }
  }

  std::vector<Fd> start(const RunRequest& request, int input_fd, int output_fd,
                        const std::vector<std::string>& pipes = {}) {
    if (running) chambers.pop_front();  // its caller gave up on it
    running.reset();
    running_output.close();
    bring_to_front({request.program->visible, request.program->may_fork});
    return with_chamber(
        [&](Chamber& chamber) { return chamber.start(request, input_fd, output_fd, pipes); });
  }

  RunResult finish(const RunRequest& request, Fd output) {
    RunResult result = with_chamber([&](const Chamber& chamber) {
      protocol::Message message = await(chamber);
      const bool left_files = message.peek<protocol::Report>().left_files;
      RunResult ended = read_report(std::move(message), request,
                                    chamber.own_file(request.program->command.at(0)));
      if (left_files || !ended.succeeded())
        rule_out_full_disk(ended, request.limits, chamber.work_folder());
      results.clear();
      if (output) {
        ::fchmod(output.get(), 0600);  // the program may have changed that
        ended.output = path_of(results.emplace_back(std::move(output)));
      }
      take_files(chamber, request, ended);
      if (left_files) chamber.clear();
      return ended;
    });
    rule_out_memory_kill(result, memory_kills);
    rule_out_low_ulimits(result, request.limits);
    return result;
  }

  RunResult run(const RunRequest& request) {
    const auto attempt = [&] {
      Fd output = new_output_file();
      start(request, sealed_copy(request.input).get(), output.get());
      return finish(request, std::move(output));
    };
    try {
      return attempt();
    } catch (const HelperLost&) {
      return attempt();
    }
  }

  protocol::Message await(const Chamber& chamber) const {
    pollfd events[] = {{chamber.connection().fd(), POLLIN}, {interrupts.get(), POLLIN}};
    while (::poll(events, std::size(events), -1) < 0) {
      if (errno != EINTR) throw_errno("wait for a program");
    }
    if (events[1].revents != 0) throw Interrupted();
    return chamber.connection().receive();
  }

  void take_files(const Chamber& chamber, const RunRequest& request, RunResult& result) {
    for (const std::string& wanted : request.collect) {
      for (const std::string& name : list_left_files(chamber.work_folder(), wanted)) {
        const fs::path file = chamber.work_folder() / name;
        if (fs::file_size(file) > request.limits.output.count) result.ending = Ending::kOutput;
        if (result.collected.size() < kMostCollected) {
          result.collected[name] = path_of(results.emplace_back(open_for_reading(file)));
        } else {
          result.ending = Ending::kOutput;
          result.cause = fmt::format("more than {} files to hand back", kMostCollected);
        }
      }
    }
    if (request.keep && result.succeeded() &&
        !export_folder(chamber.work_folder(), request.keep->name, request.keep->destination,
                       request.limits.output)) {
      result.ending = Ending::kOutput;
    }
  }
};

std::string_view to_string(SandboxKind kind) {
  if (kind == SandboxKind::kNamespaces) return "namespaces";
  return kind == SandboxKind::kLandlock ? "landlock" : "none";
}

Sandbox::Sandbox(const SandboxOptions& options, std::optional<int> cpu)
    : state_(std::make_unique<State>(State{options, cpu})) {
  state_->choose_kind();
}

Sandbox::~Sandbox() = default;

SandboxKind Sandbox::kind() const { return state_->kind; }

RunResult Sandbox::run(const RunRequest& request) {
  const std::vector<Fd> earlier = std::exchange(state_->results, {});  // the request may name them
  RunResult result = state_->run(request);
  if (!needs_cold_run(result, request.limits)) return result;
  Program cold = *request.program;
  cold.warm.reset();
  RunRequest again = request;
  again.program = &cold;
  return state_->run(again);
}

void Sandbox::start(const RunRequest& request, int input_fd, int output_fd) {
  share_pipe(input_fd);
  share_pipe(output_fd);
  try {
    state_->start(request, input_fd, output_fd);
  } catch (const HelperLost&) {
    state_->start(request, input_fd, output_fd);
  }
  state_->running = request;
}

std::vector<Fd> Sandbox::start_with_pipes(const RunRequest& request,
                                          const std::vector<std::string>& names) {
  const Fd input = sealed_copy(request.input);
  Fd output = new_output_file();
  std::vector<Fd> pipes;
  try {
    pipes = state_->start(request, input.get(), output.get(), names);
  } catch (const HelperLost&) {
    pipes = state_->start(request, input.get(), output.get(), names);
  }
  state_->running = request;
  state_->running_output = std::move(output);
  return pipes;
}

int Sandbox::finished_fd() const { return state_->chambers.front().connection().fd(); }

bool Sandbox::is_busy() const {
  return has_work_to_do(state_->chambers.front().connection().pid());
}

void Sandbox::stop() {
  if (state_->running) protocol::send(finished_fd(), {protocol::Type::kStop});
}

RunResult Sandbox::finish() {
  const std::optional<RunRequest> request = std::exchange(state_->running, std::nullopt);
  if (!request) throw ToolError("no program was started in the sandbox");
  return state_->finish(*request, std::move(state_->running_output));
}

}  // namespace gauntlet
