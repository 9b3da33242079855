#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/base/path.h"

namespace gauntlet {
struct Node;
}

namespace gauntlet::judge {

// Throws a UserError unless `option` is one of sbatch's that a user may choose.
void check_sbatch_option(const Node& option);

// The job arrays of one run, through sbatch, squeue and scancel. They all carry one unique name and
// are found by it, so none is lost track of even if sbatch is interrupted before it prints an id.
// Whatever is left of them is cancelled when this goes.
class SlurmJobs {
 public:
  // A UserError if Slurm's commands are not on PATH.
  SlurmJobs(std::string name, std::vector<std::string> sbatch_options);
  SlurmJobs(const SlurmJobs&) = delete;
  SlurmJobs& operator=(const SlurmJobs&) = delete;
  ~SlurmJobs();

  // Queues the batch script once for each task, and returns the job's id. `command` is the script
  // and its arguments. A task's output is appended to `logs`/TASK.log.
  std::string submit(const std::set<std::size_t>& tasks, const std::vector<std::string>& command,
                     const fs::path& logs);

  struct Queue {
    std::set<std::size_t> alive;  // tasks that wait or run
    std::size_t running = 0;
    std::string reason;  // why some task waits
    std::string error;   // if Slurm did not answer; the rest then says nothing
  };
  Queue queue() const;

 private:
  std::string name_;
  std::vector<std::string> sbatch_options_;
  bool submitted_ = false;
};

}  // namespace gauntlet::judge
