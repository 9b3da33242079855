#pragma once

#include "core/base/files.h"
#include "core/cli/write_guard.h"

namespace gauntlet::judge {

// Where a package goes: a folder, or a file named .zip or .kpp. It is drafted beside that place,
// which a failed export leaves as it was.
class Destination {
 public:
  // Throws a UserError if something is in the way and `force` is not set, or if the package would
  // replace what the command reads.
  Destination(const OutputFile& output, WriteGuard& guard, bool force);

  const fs::path& draft() const { return draft_.path(); }
  // In a folder, this replaces the parts of a package and keeps all else, a statement included.
  // Returns whether there was a statement to keep.
  bool publish() const;

 private:
  fs::path path_;
  TempDir draft_;
};

}  // namespace gauntlet::judge
