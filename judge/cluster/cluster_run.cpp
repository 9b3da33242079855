// Tasks talk to us only through files in one shared folder. Task I leaves I.log, its results in
// I.json or I.jsonl, which appears whole or not at all, and judge's exit status in I.status.
//
// A shard is done when its results exist. One that Slurm no longer lists and that has none has
// died, with its node or by a limit, and is submitted again; unless its status says that judge
// itself refused the input, which no other node would mend. If a task that we took for dead
// delivers after all, that does no harm: either copy's results will do.
#include "judge/cluster/cluster_run.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/interrupt.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/cli/write_guard.h"
#include "judge/cluster/slurm.h"

namespace gauntlet::judge {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kDefaultShards = 16;
constexpr int kMostAttempts = 3;
constexpr std::size_t kLogLinesShown = 12;
// We look less and less often, to spare the controller and the file server.
constexpr milliseconds kShortestPause{250};
constexpr milliseconds kLongestPause{15'000};
constexpr std::chrono::minutes kLongestOutage{10};

// The same for every run: all that a user chose reaches it as arguments, never as its text.
constexpr const char* kBatchScript = R"(#!/bin/sh
judge=$1 subcommand=$2 folder=$3 count=$4 use_allocation=$5 report=$6
shift 6
task=$SLURM_ARRAY_TASK_ID
if [ "$use_allocation" = yes ]; then set -- "--jobs=${SLURM_CPUS_ON_NODE:-1}" "$@"; fi
echo "shard $task/$count on $SLURMD_NODENAME"
"$judge" ${subcommand:+"$subcommand"} "--shard=$task/$count" "--$report=$folder/$task.$report" "$@" >/dev/null
echo $? >"$folder/$task.status"
)";

void pause_for(milliseconds time) {
  const Fd interrupt = interrupt_fd();
  pollfd wanted{.fd = interrupt.get(), .events = POLLIN};
  ::poll(&wanted, 1, static_cast<int>(time.count()));
  throw_if_interrupted();
}

// Hidden, so that it is not taken for a submission if it lies among them.
class SharedFolder {
 public:
  explicit SharedFolder(const fs::path& parent)
      : path_(fs::absolute(parent) / fs::unique_path(".gauntlet-%%%%%%%%%%%%")) {
    fs::create_directories(WriteGuard().claim("--slurm-dir", path_, Writes::kFolder).path());
    fs::permissions(path_, fs::owner_all);
  }
  SharedFolder(const SharedFolder&) = delete;
  SharedFolder& operator=(const SharedFolder&) = delete;
  ~SharedFolder() {
    // A cancelled task may still add its log or its status while the folder is being emptied.
    constexpr int kTries = 5;
    for (int i = 0; i < kTries; ++i) {
      boost::system::error_code failure;
      fs::remove_all(path_, failure);
      if (!failure) return;
    }
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

class ClusterRun {
 public:
  ClusterRun(const ClusterTask& kind, std::size_t count, const ClusterOptions& options,
             const fs::path& folder)
      : count_(count),
        folder_(folder),
        results_extension_("." + kind.report),
        jobs_(folder.filename().string().substr(1), options.sbatch),
        command_({(folder / "shard.sh").string(), own_executable().string(), kind.subcommand,
                  folder.string(), std::to_string(count), options.sets_jobs ? "no" : "yes",
                  kind.report}) {
    command_.insert(command_.end(), options.arguments.begin(), options.arguments.end());
    for (std::size_t task = 1; task <= count; ++task) unfinished_.insert(task);
    write_file(command_.front(), kBatchScript);
  }

  void finish() {
    note(
        fmt::format("submitted {} as Slurm job {}", counted(count_, "shard"), submit(unfinished_)));
    Progress progress("Slurm", count_);
    const Clock::time_point start = Clock::now();
    Clock::time_point answered = start;
    while (!unfinished_.empty()) {
      const auto waited = std::chrono::duration_cast<milliseconds>(Clock::now() - start);
      pause_for(std::clamp(waited / 20, kShortestPause, kLongestPause));
      // The queue first: a task that has left it has already written its files.
      const SlurmJobs::Queue queue = jobs_.queue();
      throw_if_interrupted();
      collect(queue.alive);
      if (queue.error.empty()) {
        answered = Clock::now();
        resubmit_dead(queue.alive);
      } else if (Clock::now() - answered > kLongestOutage) {
        throw ToolError(queue.error);
      }
      progress.show(describe(queue));
    }
  }

 private:
  fs::path file(std::size_t task, const char* extension) const {
    return folder_ / (std::to_string(task) + extension);
  }

  std::string submit(const std::set<std::size_t>& tasks) {
    for (const std::size_t task : tasks) {
      ++attempts_[task];
      fs::remove(file(task, ".status"));
    }
    return jobs_.submit(tasks, command_, folder_);
  }

  void collect(const std::set<std::size_t>& alive) {
    // Listing the folder also makes an NFS client drop what it remembers of missing files.
    const std::vector<fs::path> listed = list_folder(folder_);
    const std::set<fs::path> present(listed.begin(), listed.end());
    for (const std::size_t task : std::set(unfinished_)) {
      const bool has_status = present.contains(file(task, ".status"));
      if (present.contains(file(task, results_extension_.c_str()))) {
        if (!has_status && alive.contains(task)) continue;
        unfinished_.erase(task);
        if (::isatty(STDERR_FILENO) == 0) note(fmt::format("shard {}/{} is done", task, count_));
      } else if (has_status && was_refused(task)) {
        throw UserError(fmt::format("shard {}/{} stopped:\n{}", task, count_, log_of(task)));
      }
    }
  }

  bool was_refused(std::size_t task) const {
    return parse_count(read_file(file(task, ".status"))) ==
           static_cast<std::uint64_t>(ExitStatus::kBadInput);
  }

  void resubmit_dead(const std::set<std::size_t>& alive) {
    std::set<std::size_t> dead;
    for (const std::size_t task : unfinished_) {
      if (alive.contains(task)) continue;
      if (attempts_[task] == kMostAttempts) {
        throw ToolError(fmt::format("shard {}/{} died {} times:\n{}", task, count_, kMostAttempts,
                                    log_of(task)));
      }
      dead.insert(task);
    }
    if (dead.empty()) return;
    const std::string job = submit(dead);
    for (const std::size_t task : dead) {
      note(fmt::format("shard {}/{} died; resubmitted as Slurm job {}", task, count_, job));
    }
  }

  std::string log_of(std::size_t task) const {
    if (!fs::exists(file(task, ".log"))) {
      return fmt::format(
          "it left no log; can the nodes write to {}? If not, name a shared folder "
          "with --slurm-dir",
          folder_.parent_path().string());
    }
    std::vector<std::string> lines = split_lines(read_file(file(task, ".log")));
    lines.erase(lines.begin(), lines.end() - std::min(lines.size(), kLogLinesShown));
    return join(lines, "\n");
  }

  std::string describe(const SlurmJobs::Queue& queue) const {
    if (!queue.error.empty()) return queue.error;
    return fmt::format("{} of {} done, {} running, {} waiting{}", count_ - unfinished_.size(),
                       counted(count_, "shard"), queue.running, queue.alive.size() - queue.running,
                       queue.reason.empty() ? "" : " (" + queue.reason + ")");
  }

  const std::size_t count_;
  const fs::path folder_;
  const std::string results_extension_;
  SlurmJobs jobs_;
  std::vector<std::string> command_;
  std::set<std::size_t> unfinished_;
  std::map<std::size_t, int> attempts_;
};

}  // namespace

void run_on_cluster(const ClusterTask& task, std::size_t items, const ClusterOptions& options,
                    const std::function<void(const fs::path&)>& read) {
  const std::size_t count =
      options.shards.value_or(std::clamp<std::size_t>(items, 1, kDefaultShards));
  const SharedFolder folder(options.folder);
  ClusterRun(task, count, options, folder.path()).finish();
  read(folder.path());
}

std::vector<ShardFile> run_on_cluster(const std::string& subcommand, std::size_t items,
                                      const ClusterOptions& options) {
  std::vector<ShardFile> shards;
  run_on_cluster({subcommand, "json"}, items, options,
                 [&](const fs::path& folder) { shards = read_shards({folder}); });
  return shards;
}

}  // namespace gauntlet::judge
