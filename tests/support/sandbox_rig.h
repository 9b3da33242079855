#pragma once

#include <functional>
#include <memory>

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/sandbox/sandbox.h"

namespace gauntlet::test {

// Take from the calling thread, and all that it starts, what some machines do not offer.
void deny_user_namespaces();
void deny_landlock();
void deny_tracing();

// Whether a process has `word` in its command line.
bool process_exists_with(const std::string& word);
// Waits up to 20 seconds.
bool eventually(const std::function<bool()>& condition);

// A sandbox, a private folder, and the program of testdata/sandbox.
class Rig {
 public:
  explicit Rig(const std::string& probe_image);

  fs::path path(const std::string& name = "") const { return folder_.path() / name; }
  // Readable by the owner alone.
  fs::path write(const std::string& name, std::string_view content) const;

  Sandbox& sandbox();  // starts on first use, with `options`
  void close() { sandbox_.reset(); }

  RunRequest request(std::vector<std::string> arguments) const;
  RunResult probe(std::vector<std::string> arguments);
  RunRequest shell_request(const std::string& script) const;
  RunResult shell(const std::string& script);

  // From now on the probe is a library that a Python program calls, and probe() and hostile() fork
  // it from a warm parent. They leave the interpreter's memory out of limits and results.
  void start_warm(const std::string& library_image);

  // As probe(), and expects the next run to find everything as it was.
  RunResult hostile(std::vector<std::string> arguments, const fs::path& input = {});

  SandboxOptions options;
  Program program;  // the probe
  Program sh;
  Limits limits{std::chrono::seconds(15), mebibytes(256), mebibytes(4)};
  std::string last_output;  // of hostile()

 private:
  RunResult run(RunRequest request);

  TempDir folder_;
  Bytes interpreter_memory_;
  std::unique_ptr<Sandbox> sandbox_;
};

// What a run that succeeded printed; otherwise how it ended.
std::string printed(const RunResult& result);

struct Machine {
  SandboxKind kind;
  bool root;
  bool warm = false;  // see Rig::start_warm()
};

// Runs each test under both sandboxes, as root and as an ordinary user, as far as this machine can.
class SandboxTest : public testing::TestWithParam<Machine> {
 protected:
  // `body` runs on a thread of its own, which alone changes its user and loses namespaces.
  static void with_rig(const std::function<void(Rig&)>& body);
};

std::vector<Machine> all_machines();
std::vector<Machine> cold_and_warm_machines();
void PrintTo(const Machine& machine, std::ostream* stream);

}  // namespace gauntlet::test
