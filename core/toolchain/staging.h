#pragma once

#include <map>
#include <set>
#include <string>

#include "core/base/hash.h"
#include "core/toolchain/language.h"
#include "core/toolchain/source.h"

namespace gauntlet::toolchain {

constexpr std::size_t kMostFiles = 20'000;
constexpr Bytes kMostBytes = mebibytes(256);

// All that a build may see. It is held in memory, so that what is compiled is what was hashed, even
// if the files change meanwhile.
struct Staged {
  const Language* language = nullptr;
  std::map<std::string, std::string> files;  // contents by relative name
  std::set<std::string> included;            // the names that are not the author's
  Words data;                                // the names that a run finds in its work folder
  std::string title;                         // the name of the file or folder that was handed in
  std::string renamed;                       // what a lone file is called here, if not `title`
  bool scripted = false;                     // `build` or `run` takes the place of a compiler

  Digest digest() const;
  void write_to(const fs::path& folder) const;
};

struct StagingOptions {
  bool trusted = false;                     // links may lead out of the program's folder
  std::map<fs::path, std::string> changes;  // contents to take instead of these files' own
};

// Gathers a source's files and finds its language. Throws Rejected or Unbuildable.
Staged stage(const Source& source, const Languages& languages, const StagingOptions& options);

}  // namespace gauntlet::toolchain
