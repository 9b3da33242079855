#include "core/base/pin.h"

#include <sys/stat.h>

#include "core/base/error.h"

namespace gauntlet {

FileMark mark_of(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return {};
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
          status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

Pin pin_file(const fs::path& file) { return {file, mark_of(file), hash_file(file)}; }

Digest content_of(const fs::path& file, const std::vector<Pin>& pins) {
  for (const Pin& pin : pins) {
    if (pin.path.native() == file.native()) return pin.digest;
  }
  return file.empty() ? Digest() : hash_tree(file);
}

std::vector<FileMark> confirm(const std::vector<Pin>& pins) {
  std::vector<FileMark> marks;
  marks.reserve(pins.size());
  for (const Pin& pin : pins) {
    marks.push_back(mark_of(pin.path));
    if (marks.back() != pin.mark && hash_file(pin.path) != pin.digest) refuse_changed(pin.path);
  }
  return marks;
}

void refuse_changed(const fs::path& file) {
  throw UserError(Position{file.string()},
                  "this file changed while it was in use; run the command again");
}

}  // namespace gauntlet
