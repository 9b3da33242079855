#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "core/base/hash.h"
#include "core/toolchain/language.h"

namespace gauntlet::toolchain {

using FileTime = std::chrono::nanoseconds;

// The clock by which the kernel dates changes to files.
FileTime file_clock();

// What a path leads to, in words that differ after any change to it.
struct Stamp {
  enum class Kind { kAbsent, kFile, kFolder, kOther };

  Kind kind = Kind::kAbsent;
  std::string text = "absent";  // for a folder, this says nothing of what it holds
  FileTime changed{};
  std::uint64_t size = 0;

  bool exists() const { return kind != Kind::kAbsent; }
  bool is_file() const { return kind == Kind::kFile; }
  bool is_folder() const { return kind == Kind::kFolder; }
};

// If the file has only just changed, this waits until a further change would get a later time.
Stamp stamp_now(const std::string& path);

// The files at or below a path.
struct Tree {
  Words files;  // whole paths, sorted
  Digest digest;
  std::uint64_t size = 0;
  FileTime changed{};
};

// What a build depends on outside its own files: for each watch, the state that it found. A watch
// is a letter of Watch and a path, or for kStaged the name of a file that counts if it is read.
using Footprint = std::map<std::string, std::string>;
enum class Watch : char { kStamp = 's', kContents = 'c', kTree = 't', kStaged = 'g' };

Digest digest_of(const Footprint& footprint);

// The machine's files as one command sees them: each is looked at once. Any thread may call it.
class Stamps {
 public:
  // No tree takes in `own`, the folder that we write to.
  explicit Stamps(fs::path own) : own_(std::move(own)) {}

  const fs::path& own() const { return own_; }

  const Stamp& of(const std::string& path);
  // The names in a folder, sorted.
  const Words& listing(const std::string& folder);
  // Whether a folder has at most `most` entries below it; it stops counting there.
  bool is_within_size(const std::string& folder, std::size_t most);
  // Links are followed. It leaves out the `skipped` folders, and files with those `extensions`.
  const Tree& tree(const std::string& path, const Words& skipped = {},
                   const Words& extensions = {});
  // The paths that a pattern matches, which may start with ~ or $VARIABLE.
  const Words& matches(const std::string& pattern);

  const std::string& state(const std::string& watch);

 private:
  template <typename Value, typename Find>
  const Value& once(std::map<std::string, Value>& known, const std::string& key, const Find& find);

  fs::path own_;
  std::recursive_mutex mutex_;
  std::map<std::string, Stamp> stamps_;
  std::map<std::string, Words> listings_;
  std::map<std::string, bool> sizes_;
  std::map<std::string, Tree> trees_;
  std::map<std::string, Words> matches_;
  std::map<std::string, std::string> states_;
};

}  // namespace gauntlet::toolchain
