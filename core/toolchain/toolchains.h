#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/sandbox/run.h"
#include "core/toolchain/source.h"

namespace gauntlet {

class Cache;
class Worker;

struct Build {
  enum class Status {
    kReady,
    kRejected,     // the author's fault: CE
    kNoToolchain,  // ours: JE
  };

  Status status = Status::kReady;
  Program program;
  std::string message;  // the compiler's words, or the package to install
};

// The languages of configs/languages.yaml and their compilers. Any thread may call it.
class Toolchains {
 public:
  Toolchains(std::vector<fs::path> language_files, Cache& cache);
  ~Toolchains();

  // The language that a file's name, or else its first bytes, suggest; "executable" for a ready
  // one.
  std::optional<std::string> language_of(const fs::path& file);

  // Compiles in the worker's sandbox, once for each content.
  Build build(const Source& source, Worker& worker);

  // For a problem's own programs, whose failure is a UserError that names `role` ("checker").
  Program build_trusted(const Source& source, std::string_view role, Worker& worker);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
