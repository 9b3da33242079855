#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <set>

#include "core/sandbox/helper/system.h"

namespace gauntlet::helper {

// The size of a file that only a mapping keeps alive cannot be asked for. So the Broker takes hold
// of each file that is about to lose a name, for as long as the run uses it.
class HeldFiles {
 public:
  void hold(Descriptor file);
  // 0 if it still has a name; empty if it is not held.
  std::optional<std::int64_t> nameless_bytes(ino_t inode) const;
  // Lets go of those that are missing for the second time in a row, as one look can miss a file.
  void keep(const std::set<ino_t>& in_use);
  void clear() { files_.clear(); }

 private:
  struct Held {
    Descriptor file;
    bool missed = false;
  };
  std::map<ino_t, Held> files_;
};

}  // namespace gauntlet::helper
