#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "core/base/fd.h"
#include "core/sandbox/kind.h"
#include "core/sandbox/run.h"

namespace gauntlet {

std::string_view to_string(SandboxKind kind);

struct SandboxOptions {
  bool confine = true;  // false only for --no-sandbox
  // Folders that no program may read even if they lie inside a visible one, such as /usr/share.
  std::vector<fs::path> hidden;
};

// The one way to run a foreign program. It stays warm between runs, and no run leaves anything for
// the next. One thread uses it at a time. What the program does is a result; a failure of the
// sandbox is a ToolError, and Ctrl-C stops the program and throws Interrupted.
class Sandbox {
 public:
  // Throws a ToolError that says how to mend it if no sandbox can be made.
  Sandbox(const SandboxOptions& options, std::optional<int> cpu);
  ~Sandbox();

  SandboxKind kind() const;

  RunResult run(const RunRequest& request);

  // run() in steps, for programs that talk to each other. The two descriptors, which stay the
  // caller's, become standard input and output.
  void start(const RunRequest& request, int input_fd, int output_fd);
  // The same with the streams of run(), and with named pipes in the work folder. Each result stands
  // for one of them, and path_of() opens it.
  std::vector<Fd> start_with_pipes(const RunRequest& request,
                                   const std::vector<std::string>& names);
  int finished_fd() const;  // polls as readable once finish() would not wait
  bool is_busy() const;     // false while the started program sleeps, as on its input
  void stop();              // kills the started program
  RunResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
