#pragma once

#include <optional>

#include "core/base/fd.h"
#include "core/sandbox/sandbox.h"
#include "core/toolchain/job.h"

namespace gauntlet::toolchain {

// A compiler that stays loaded in a sandbox of its own. configs/warm/CompileServer.java describes
// what is said. One thread uses it at a time.
class CompileServer {
 public:
  CompileServer(const Recipe& recipe, Worker& worker);

  // False if it ended, or took longer than `patience`.
  bool wait_until_ready(Duration patience);
  // As run_job(). Without a result the server is of no further use, and nothing was written.
  std::optional<RunResult> compile(const Job& job, const fs::path& destination, Duration patience);

 private:
  std::optional<Words> exchange(std::string_view request, Duration patience);

  Program program_;
  // We hold both ends of the requests' pipe, so that writing to a dead server raises no signal.
  Fd requests_;
  Fd requests_read_;
  Fd replies_;
  std::unique_ptr<Sandbox> sandbox_;
};

}  // namespace gauntlet::toolchain
