#include "core/sandbox/helper/held_files.h"

#include <sys/stat.h>

namespace gauntlet::helper {

void HeldFiles::hold(Descriptor file) {
  constexpr int kSpareDescriptors = 256;  // for walking and measuring
  struct stat status {};
  if (::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) &&
      file.get() < ::sysconf(_SC_OPEN_MAX) - kSpareDescriptors) {
    files_.insert_or_assign(status.st_ino, Held{std::move(file)});
  }
}

std::optional<std::int64_t> HeldFiles::nameless_bytes(ino_t inode) const {
  const auto held = files_.find(inode);
  struct stat status {};
  if (held == files_.end() || ::fstat(held->second.file.get(), &status) != 0) return std::nullopt;
  return status.st_nlink == 0 ? status.st_blocks * S_BLKSIZE : 0;
}

void HeldFiles::keep(const std::set<ino_t>& in_use) {
  for (auto held = files_.begin(); held != files_.end();) {
    const bool missed = !in_use.contains(held->first);
    const bool twice = std::exchange(held->second.missed, missed) && missed;
    held = twice ? files_.erase(held) : std::next(held);
  }
}

}  // namespace gauntlet::helper
