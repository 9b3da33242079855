#pragma once

// A Python program runs under configs/harness if its problem has function tests or a prelude, and
// whenever it comes as text. To the sandbox the harness is the program and the code is data, so one
// warm parent serves all such programs, and a new one costs neither a build nor a start.

#include <map>
#include <memory>
#include <mutex>

#include "core/base/fd.h"
#include "core/problem/problem.h"
#include "core/toolchain/toolchains.h"
#include "core/verdict/verdict.h"

namespace gauntlet {

// What the harness is told of a problem.
std::vector<std::string> harness_arguments(const Problem& problem);

// The built program under the harness, or as it is if the problem needs none.
Build with_harness(const Problem& problem, Program program, Toolchains& toolchains, Worker& worker);

// A program as a row of a data set holds it.
struct ProgramText {
  std::string code;
  std::string language = "python";

  bool operator==(const ProgramText&) const = default;
};

// `language` as languages.yaml names it, if it is one that the harness runs.
std::optional<std::string> harnessed_language(const std::string& language);

struct TextBuild : Build {
  std::unique_ptr<MemoryFile> code;  // the program's data
  bool lacks_numpy = false;          // it or its tests use numpy, which this machine does not have

  // Python is compiled by each run, so only an outcome tells whether it is CE.
  Outcome explained(Outcome outcome) const;
};

// Builds programs that are text. Any worker's thread may call it.
class TextBuilder {
 public:
  TextBuilder(Toolchains& toolchains, Cache& cache) : toolchains_(toolchains), cache_(cache) {}

  TextBuild build(const Problem& problem, const ProgramText& text, Worker& worker);

 private:
  Build compile(const Problem& problem, const ProgramText& text, Worker& worker);
  // These two are made once.
  const Build& harness(const std::string& language, bool numpy, Worker& worker);
  Digest state_of_modules(const ProgramText& imports, Worker& worker);

  Toolchains& toolchains_;
  Cache& cache_;
  std::mutex mutex_;
  std::map<std::pair<std::string, bool>, Build> harnesses_;
  std::map<Digest, Digest> module_states_;
  std::size_t compiled_ = 0;
};

}  // namespace gauntlet
