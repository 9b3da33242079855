#pragma once

#include <algorithm>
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
// written since it was pinned, and perhaps put back, the work is done once more.
template <typename Work>
auto while_pinned(const std::vector<Pin>& pins, const Work& work) {
  auto result = work();
  if (std::ranges::all_of(pins, [](const Pin& pin) { return mark_of(pin.path) == pin.mark; })) {
    return result;
  }
  const std::vector<FileMark> before = confirm(pins);
  result = work();
  for (std::size_t i = 0; i < pins.size(); ++i) {
    if (mark_of(pins[i].path) != before[i]) refuse_changed(pins[i].path);
  }
  return result;
}

}  // namespace gauntlet
