#pragma once

#include <string>
#include <vector>

#include "core/base/path.h"
#include "core/base/units.h"

namespace gauntlet {

// Whether `path` is a file named like a zip, 7z, rar or tar archive, compressed or not.
bool is_archive(const fs::path& path);
// The file's name without the endings that make it an archive: "hw1" for "hw1.tar.gz".
std::string archive_stem(const fs::path& path);

struct UnpackOptions {
  Bytes most_bytes = mebibytes(4096);  // of all files together, unpacked
  std::size_t most_entries = 200'000;
  std::size_t most_depth = 64;
  // An unsafe entry is a name or link that leads out of the folder, a device, or a name that cannot
  // be made. It is an error unless this is set.
  bool skip_unsafe = false;
};

struct Unpacked {
  Bytes bytes;
  std::vector<std::string> warnings;  // about entries that were skipped or came twice
};

// Unpacks into `folder`, which is made if need be and must hold no links. Nothing is written
// outside it, and no link in it leads outside. Executable bits are kept. Names that the archive
// does not mark as UTF-8 keep their bytes.
// An archive that is damaged, encrypted or past a cap is a UserError that starts with its path;
// part of it may be left in `folder`.
Unpacked unpack(const fs::path& archive, const fs::path& folder, const UnpackOptions& options = {});

// Writes every file below `folder`, except litter, as a zip. The same files give the same bytes,
// and the zip appears whole or not at all.
void write_zip(const fs::path& folder, const fs::path& zip);

}  // namespace gauntlet
