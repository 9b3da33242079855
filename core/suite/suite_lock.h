#pragma once

#include <memory>

#include "core/base/fd.h"

namespace gauntlet {

inline constexpr const char* kSuiteLockFile = ".gauntlet-lock";

// Two locks on a suite's lock file. One command at a time builds. Any number judge, and the
// builder waits for them only if it has to replace or delete a file. A folder that cannot be
// written goes without locks, since nobody can change it.
class SuiteLock {
 public:
  // Waits to be the builder.
  explicit SuiteLock(const fs::path& folder);

  void wait_for_readers();
  // Stops being the builder; the files stay as they are while the descriptor lives.
  std::shared_ptr<Fd> become_reader();

 private:
  void acquire(short type, off_t byte);

  fs::path folder_;
  Fd file_;
};

}  // namespace gauntlet
