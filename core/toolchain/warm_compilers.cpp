// A server only ever saves time. Whatever it does not answer plainly and well within the limits
// is compiled again by the ordinary command, under the true limits, and that result counts. So a
// verdict does not depend on the other programs of a batch.
//
// Starting one costs more than a cold compile. The first compile of a command is therefore cold,
// and a server starts only if a few more builds may follow.
#include "core/toolchain/warm_compilers.h"

#include <algorithm>

#include "core/workers/workers.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::size_t kFewestComing = 3;
constexpr std::size_t kMostIdleFailures = 2;
// How much slower than a warm compiler a cold one may be at the same work, its start aside.
constexpr int kMostSlowdown = 4;
// Stands in for the cost of a start until a cold compile has shown it: half of the limit.
constexpr int kUnknownStartShare = 2;

// A compiler may load code from a class file or archive, which must not outlive its own build.
bool has_only_text(const Staged& staged) {
  return std::none_of(staged.files.begin(), staged.files.end(),
                      [](const auto& file) { return file.second.find('\0') != std::string::npos; });
}

}  // namespace

std::optional<RunResult> WarmCompilers::run_warm(const Job& job, const fs::path& destination,
                                                 Worker& worker, Record& record) {
  const Duration limit = job.recipe.limits.time;
  std::unique_lock lock(mutex_);
  std::unique_ptr<CompileServer> server = std::move(record.idle[worker.index()]);
  const bool pays = record.compiles++ > 0 && coming_ >= kFewestComing && !record.unfit;
  const Duration patience =
      (limit - record.cold_start.value_or(limit / kUnknownStartShare)) / kMostSlowdown;
  const bool has_room =
      record.cold_start ? *record.cold_start < limit / 2 : limit >= kUsualCompileTime;
  lock.unlock();
  if (!server) {
    if (!pays || !has_room) return std::nullopt;
    server = std::make_unique<CompileServer>(job.recipe, worker);
    if (!server->wait_until_ready(limit)) {
      lock.lock();
      record.unfit = true;
      return std::nullopt;
    }
  }
  std::optional<RunResult> result = server->compile(job, destination, patience);
  lock.lock();
  ++(result ? record.answers : record.failures);
  if (record.failures > record.answers + kMostIdleFailures) record.unfit = true;
  if (result && coming_ > 0) record.idle[worker.index()] = std::move(server);
  lock.unlock();
  return result;
}

RunResult WarmCompilers::run(const Job& job, const fs::path& destination, Worker& worker) {
  if (job.recipe.language->server.command.empty() || !has_only_text(job.files)) {
    return run_job(job, destination, cache_, worker);
  }
  std::unique_lock lock(mutex_);
  Record& record = records_[job.recipe.key()];
  lock.unlock();
  if (std::optional<RunResult> result = run_warm(job, destination, worker, record)) return *result;
  RunResult result = run_job(job, destination, cache_, worker);
  lock.lock();
  if (result.succeeded())
    record.cold_start = std::min(record.cold_start.value_or(result.cpu), result.cpu);
  return result;
}

void WarmCompilers::expect(std::size_t coming) {
  const std::lock_guard lock(mutex_);
  coming_ = coming;
  if (coming > 0) return;
  for (auto& [key, record] : records_) record.idle.clear();
}

}  // namespace gauntlet::toolchain
