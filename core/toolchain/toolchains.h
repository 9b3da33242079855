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
    kUnreadable,   // the user's: JE
  };

  Status status = Status::kReady;
  Program program;
  std::string message;  // the compiler's words, or the package to install
};

// Whether a language works on this machine.
struct LanguageReport {
  std::string name;
  std::string title;
  bool installed = false;
  fs::path tool;        // its compiler or interpreter
  std::string version;  // the first line of the tool's own account
  std::string fault;    // why it does not work and how to mend that; empty if it does
};

// The languages of configs/languages.yaml and their compilers. Any thread may call it.
class Toolchains {
 public:
  // `language_files` are read after the bundled one and the user's own.
  Toolchains(std::vector<fs::path> language_files, Cache& cache);
  ~Toolchains();

  // The language that a file's name, or else its first bytes, suggest; "executable" for a ready
  // one.
  std::optional<std::string> language_of(const fs::path& file);

  // Compiles in the worker's sandbox, once for each content.
  Build build(const Source& source, Worker& worker);

  // Covers the files and flags that build() may use, alike on any machine and without compiling.
  Digest digest_of(const Source& source);

  // Says that about this many programs are about to be built, so that what speeds up many builds is
  // prepared at once rather than after the first few.
  void expect_builds(std::size_t count);

  // For a problem's own programs, whose failure is a UserError that names `role` ("checker").
  Program build_trusted(const Source& source, std::string_view role, Worker& worker);

  // A trusted build whose runs tell what they did (core/run/trace.h). Nothing if the language has
  // no such builds, or this one fails.
  std::optional<Program> build_traced(const Source& source, Worker& worker);

  // The names of the languages that have a toolchain to look for.
  std::vector<std::string> languages();
  bool has_sanitizers(const std::string& language);
  // The files, such as "bisect.py", that would take the place of one of its standard modules in a
  // folder that is searched first.
  std::vector<std::string> standard_modules(const std::string& language);
  // Looks for a language's tools, then builds and runs its probe program in the sandbox.
  LanguageReport survey(const std::string& language, Worker& worker);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
