#pragma once

#include "core/sandbox/run.h"
#include "core/toolchain/staging.h"
#include "core/toolchain/tools.h"

namespace gauntlet {
class Worker;
}

namespace gauntlet::toolchain {

// A language on this machine, with the flags of one Source.
struct Recipe {
  const Language* language = nullptr;
  Toolset tools;
  Words flags;
  std::vector<Words> optional_flags;
  Limits limits;
  bool confined = true;  // without a sandbox, a compiler can read more
  fs::path prepared;     // what the language's `prepare` made; it changes no program

  // Covers all that could change what a compile makes of given files.
  Digest key() const;
  // The compiler's command and environment, as far as they are the same for every program.
  Words compile_words() const;
};

// In a compiler's work folder: where it puts the program, and where it reports the headers that it
// reads. No staged file has these names, since hidden files are left out.
constexpr const char* kOutputFolder = ".built";
constexpr const char* kReportFile = ".read";

// One run of a build tool, with `files` in its work folder.
struct Job {
  const Recipe& recipe;
  const Staged& files;
  Words command;  // with {out} for the folder whose contents are kept
  Placeholders values;
  fs::path readable;    // a folder of ours that it sees as {precompiled}
  bool reports = true;  // whether it is asked for kReportFile
};

// What the placeholders of its command stand for, where it is given no folder of headers.
Placeholders values_of(const Job& job);

// Runs a job in the worker's sandbox and, if it succeeds, copies what it made to `destination`.
RunResult run_job(const Job& job, const fs::path& destination, Cache& cache, Worker& worker);

Limits compile_limits(const Language& language, const Source& source);

}  // namespace gauntlet::toolchain
