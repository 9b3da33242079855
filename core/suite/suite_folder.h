#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "core/problem/problem.h"
#include "core/suite/manifest.h"
#include "core/suite/suite.h"
#include "core/suite/suite_lock.h"

namespace gauntlet {

class Cache;

// The seed that a folder's suite was made with, if it holds one.
std::optional<std::uint64_t> seed_of_suite(const fs::path& folder);

// A suite on disk, open for building. Files are named relative to it: "small/01.in".
// New files are written as drafts and then committed together, so a failure changes nothing.
class SuiteFolder {
 public:
  SuiteFolder(const Problem& problem, const SuiteOptions& options, Cache& cache);
  ~SuiteFolder();

  const fs::path& path() const { return path_; }
  const Manifest& manifest() const { return manifest_; }
  bool is_in_cache() const { return in_cache_; }
  std::uint64_t seed() const { return seed_; }  // that this command wants

  // The digest of a file as it is now; empty if there is none.
  Digest digest_of(const std::string& file) const;
  // A file with the content that it is meant to have.
  Pin pin(const std::string& file, const Digest& digest) const;
  // Whether Gauntlet may replace or delete a file that has this content.
  bool owns(const std::string& file, const Digest& digest) const;

  // A new path to write a draft to. Any thread may call it.
  fs::path new_draft() const;

  // Makes the folder match `next`: moves the drafts to the files that they are for, and deletes our
  // files that `next` does not list. Someone else's file in the way is a UserError.
  void commit(Manifest next, const std::map<std::string, fs::path>& drafts);

  // Ends the building, and keeps others from changing the files while the result lives.
  std::shared_ptr<Fd> hold();

 private:
  std::set<fs::path> supplied_files() const;
  Pin recall(const std::string& file) const;
  void read_marks();
  void write_marks() const;

  const Problem& problem_;
  Cache& cache_;
  const bool in_cache_;
  const fs::path path_;
  const bool was_missing_;
  SuiteLock lock_;
  bool building_ = true;
  Manifest manifest_;
  OwnedFiles owned_;
  std::uint64_t seed_ = 1;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Pin> seen_;  // so that no file is read twice
};

}  // namespace gauntlet
