#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/toolchain/compile_server.h"

namespace gauntlet::toolchain {

// Decides which compiles go to a CompileServer, and keeps one for each worker. Any thread may call
// it.
class WarmCompilers {
 public:
  explicit WarmCompilers(Cache& cache) : cache_(cache) {}

  // As run_job(), with the same result.
  RunResult run(const Job& job, const fs::path& destination, Worker& worker);

  // Says how many more builds are expected. With none, the servers end.
  void expect(std::size_t coming);

 private:
  // What is known of one recipe.
  struct Record {
    std::size_t compiles = 0;
    std::optional<Duration> cold_start;  // the least CPU time of a cold compile
    std::size_t answers = 0;
    std::size_t failures = 0;  // servers that ended without an answer
    bool unfit = false;        // its server does not start, or seldom answers
    std::map<std::size_t, std::unique_ptr<CompileServer>> idle;  // by worker
  };

  std::optional<RunResult> run_warm(const Job& job, const fs::path& destination, Worker& worker,
                                    Record& record);

  Cache& cache_;
  std::mutex mutex_;
  std::size_t coming_ = 0;
  std::map<Digest, Record> records_;
};

}  // namespace gauntlet::toolchain
