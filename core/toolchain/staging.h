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

// Links to the included files lie here, so that a compiler can search them without the author's.
constexpr const char* kIncludedFolder = ".included";

// All that a build may see. It is held in memory, so that what is compiled is what was hashed, even
// if the files change meanwhile.
struct Staged {
  const Language* language = nullptr;
  std::map<std::string, std::string> files;  // contents by relative name
  std::set<std::string> included;            // the names that are not the author's
  std::set<std::string> helpers;             // those of them that the source brought along
  std::map<std::string, std::string> links;  // as in Source
  Words search;                              // as in Source
  Words data;                                // the names that a run finds in its work folder
  std::string title;                         // the name of the file or folder that was handed in
  std::string renamed;                       // what a lone file is called here, if not `title`
  std::string grader;                        // the task's own main program, if it has one
  bool may_fork = false;                     // the problem's own code in it starts processes
  bool scripted = false;                     // `build` or `run` takes the place of a compiler

  // Whether the file can matter only by being read by a compiler that says what it reads.
  bool counts_if_read(const std::string& name) const;
  // The name that a relative path leads to, past dots and links.
  std::string resolve(const std::string& path) const;

  // Of all files; with `outline`, those that count only if they are read go by their names alone.
  Digest digest(bool outline = false) const;
  void write_to(const fs::path& folder) const;
  // Adds kIncludedFolder to a folder that write_to() filled; false if it would be empty.
  bool link_included(const fs::path& folder) const;
};

struct StagingOptions {
  bool trusted = false;  // links may lead out of the program's folder
};

// Gathers a source's files and finds its language. Throws Rejected or Unbuildable, and a UserError
// for a file that cannot be read.
Staged stage(const Source& source, const Languages& languages, const StagingOptions& options);

// For languages with a `package_marker`: makes the included modules the first that `entry` finds.
void put_included_first(Staged& staged, const std::string& entry);

}  // namespace gauntlet::toolchain
