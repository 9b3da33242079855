#pragma once

#include <set>

#include "core/toolchain/job.h"
#include "core/toolchain/stamps.h"

namespace gauntlet::toolchain {

// What compilers and linkers said that they read or looked for, spelled as they did.
struct Reads {
  std::set<std::string> headers;
  std::set<std::string> linked;
  bool told = false;  // whether `headers` is complete

  // From rules as for make, or from one path on each line.
  void add_headers(std::string_view report);
  // From a linker's trace.
  void add_linked(std::string_view trace);
};

constexpr std::size_t kMostReport = 16 << 20;

// What a job that has just run reported.
Reads reads_of(const RunResult& result);

// What a build depends on besides its staged files.
struct Dependencies {
  Footprint footprint;
  FileTime changed{};  // the latest change to any of that
  Words files_read;    // see Program::files_read

  void add(const Dependencies& more);
};

// The states of all staged files that count only if they are read.
Footprint staged_states(const Staged& staged);

// The files that were read, and the places where a new file would be taken instead, as they are
// now. If the compiler did not tell, all the folders that it searches. What lies in `cache` is left
// out.
Dependencies find_dependencies(const Reads& reads, const Recipe& recipe, const Staged& staged,
                               bool accepted, const fs::path& cache);

// Throws Unreadable if a compiler's words say that it was refused a file that it should see.
void refuse_if_unreadable(const std::string& message, const Recipe& recipe);

}  // namespace gauntlet::toolchain
