#include "judge/cluster/slurm.h"

#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include "core/base/interrupt.h"
#include "core/base/process.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/config/node.h"

namespace gauntlet::judge {
namespace {

std::string own_jobs() { return fmt::format("--user={}", ::getuid()); }

// "1-3,7"
std::string as_ranges(const std::set<std::size_t>& tasks) {
  std::string text;
  for (const std::size_t task : tasks) {
    if (!tasks.contains(task - 1)) {
      text += fmt::format("{}{}", text.empty() ? "" : ",", task);
    } else if (!tasks.contains(task + 1)) {
      text += fmt::format("-{}", task);
    }
  }
  return text;
}

}  // namespace

void check_sbatch_option(const Node& option) {
  const std::string name = option.text.substr(0, option.text.find('='));
  if (!name.starts_with("--") || name.size() == 2 || name.find(' ') != std::string::npos) {
    option.fail("expected one long option of sbatch, as in --sbatch=--partition=short");
  }
  const std::vector<std::string> ours = split_words(
      "--array --chdir --clusters --error --job-name --open-mode --output --requeue --test-only "
      "--wait --wrap");
  if (std::ranges::find(ours, name) != ours.end()) {
    option.fail(fmt::format("{} would clash with how judge submits and follows its shards", name));
  }
}

SlurmJobs::SlurmJobs(std::string name, std::vector<std::string> sbatch_options)
    : name_(std::move(name)), sbatch_options_(std::move(sbatch_options)) {
  for (const std::string tool : {"sbatch", "squeue", "scancel"}) {
    if (!find_on_path(tool)) {
      throw UserError(fmt::format(
          "--slurm needs {}, which is not on PATH; run this on the cluster's login node", tool));
    }
  }
}

SlurmJobs::~SlurmJobs() {
  if (!submitted_) return;
  const std::vector<std::string> command = {"scancel", own_jobs(), "--name=" + name_};
  try {
    const ToolOutput cancelled = run_tool(command);
    if (cancelled.status != 0) throw ToolError(cancelled.err);
    if (interrupt_pending()) note("cancelled the Slurm job");
  } catch (const std::exception& error) {
    note(fmt::format("could not cancel the Slurm job ({}); try: {}", trim(error.what()),
                     join(command, " ")));
  }
}

std::string SlurmJobs::submit(const std::set<std::size_t>& tasks,
                              const std::vector<std::string>& command, const fs::path& logs) {
  std::vector<std::string> words = {"sbatch", "--parsable"};
  words.insert(words.end(), sbatch_options_.begin(), sbatch_options_.end());
  // A task that Slurm requeues by itself may be held for good, so dead ones are left to us.
  words.insert(words.end(), {"--no-requeue", "--job-name=" + name_, "--array=" + as_ranges(tasks),
                             "--open-mode=append",
                             "--output=" + replace_all(logs.string(), "%", "%%") + "/%a.log"});
  words.insert(words.end(), command.begin(), command.end());
  submitted_ = true;
  const ToolOutput answer = run_tool(words);
  throw_if_interrupted();
  if (answer.status != 0) {
    throw UserError(fmt::format("Slurm refused the job:\n{}", trim(answer.err)));
  }
  return std::string(trim(answer.out.substr(0, answer.out.find(';'))));
}

SlurmJobs::Queue SlurmJobs::queue() const {
  const ToolOutput answer = run_tool({"squeue", "--all", "--array", "--noheader", own_jobs(),
                                      "--name=" + name_, "--states=all", "--format=%K|%T|%r"});
  if (answer.status != 0) return {.error = fmt::format("squeue failed: {}", trim(answer.err))};
  // A task on a node that has died can stay COMPLETING until the node returns.
  const std::vector<std::string> ended = split_words(
      "BOOT_FAIL CANCELLED COMPLETED COMPLETING DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED "
      "REVOKED TIMEOUT");
  Queue queue;
  for (const std::string& line : split_lines(answer.out)) {
    const std::vector<std::string> fields = split(line, '|');
    const auto task = fields.size() >= 3 ? parse_count(fields[0]) : std::nullopt;
    if (!task || std::ranges::find(ended, fields[1]) != ended.end()) continue;
    queue.alive.insert(*task);
    if (fields[1] == "RUNNING") ++queue.running;
    if (fields[1] == "PENDING" && fields[2] != "None") queue.reason = fields[2];
  }
  return queue;
}

}  // namespace gauntlet::judge
