#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/hash.h"

namespace gauntlet {

struct FileRecord {
  Digest key;        // of everything that the file was made from
  Digest digest;     // of its content; empty if there is no such file
  bool ours = true;  // false if someone else put the same bytes there first

  bool operator==(const FileRecord&) const = default;
};

struct TestRecord {
  std::string name;
  FileRecord input;
  FileRecord answer;

  bool operator==(const TestRecord&) const = default;
};

// The contents that Gauntlet may replace or delete, by file name relative to the suite.
using OwnedFiles = std::map<std::string, std::set<Digest>>;

inline constexpr const char* kManifestFile = "manifest.json";

// Why groups are weaker than they could be, in words, by the key that their inputs share.
using Gaps = std::map<Digest, std::vector<std::string>>;

// A suite's manifest.json.
struct Manifest {
  std::uint64_t seed = 1;
  std::vector<TestRecord> tests;
  OwnedFiles outgoing;  // only while an update is under way: the files that it replaces
  Gaps gaps;

  bool operator==(const Manifest&) const = default;

  OwnedFiles owned() const;
};

// A file that is not a manifest of ours, or has a newer format, is a UserError.
Manifest read_manifest(const fs::path& file);
void write_manifest(const Manifest& manifest, const fs::path& file);

}  // namespace gauntlet
