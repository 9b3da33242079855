#pragma once

#include <cstdint>
#include <vector>

#include "core/base/hash.h"

namespace gauntlet {

// What the file system says of a file. Any write, and any other file under its name, changes it.
struct FileMark {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t changed_ns = 0;

  bool operator==(const FileMark&) const = default;
};

// All zero if there is no such file.
FileMark mark_of(const fs::path& file);

// A file, and the content that a key was made from.
struct Pin {
  fs::path path;
  FileMark mark;  // from before the content was read
  Digest digest;
};

Pin pin_file(const fs::path& file);
// The pinned digest of a file, or else of what it holds now. Empty for an empty path.
Digest content_of(const fs::path& file, const std::vector<Pin>& pins);

// The files' marks now. A file that no longer has its pinned content is a UserError.
std::vector<FileMark> confirm(const std::vector<Pin>& pins);
[[noreturn]] void refuse_changed(const fs::path& file);

// The result of `work`, done while the files had their pinned content throughout. If one was
// written meanwhile, and perhaps put back, the work is done once more.
template <typename Work>
auto while_pinned(const std::vector<Pin>& pins, const Work& work) {
  for (bool again = false;; again = true) {
    const std::vector<FileMark> before = confirm(pins);
    auto result = work();
    std::size_t same = 0;
    while (same < pins.size() && mark_of(pins[same].path) == before[same]) ++same;
    if (same == pins.size()) return result;
    if (again) refuse_changed(pins[same].path);
  }
}

}  // namespace gauntlet
