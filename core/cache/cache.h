#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "core/base/path.h"
#include "core/base/units.h"

namespace gauntlet {

// The user's private store of things that can be made again: builds, suites, unpacked archives and
// results. Several commands may share it at once, and any thread may call it.
class Cache {
 public:
  // $XDG_CACHE_HOME/gauntlet, or ~/.cache/gauntlet.
  static fs::path default_root();

  // $GAUNTLET_CACHE_LIMIT, or 10 GiB. Past it, the last command to finish evicts what was used
  // least recently.
  static Bytes size_limit();

  // If `root` cannot be written, a temporary folder stands in for it.
  // Without `reuse`, entries are made afresh and last only as long as this object, and those
  // that were kept under the same keys are given up.
  Cache(const fs::path& root, bool reuse);
  ~Cache();

  bool reuse() const;
  const fs::path& root() const;
  bool is_temporary() const;

  // The unchanging folder for a key. If it is missing or damaged, `fill` writes it under another
  // name first, so it appears whole or not at all. It is not evicted while this object lives.
  fs::path entry(std::string_view area, std::string_view key,
                 const std::function<void(const fs::path& folder)>& fill);

  // A folder whose content its user manages, whatever `reuse` says; that user reports what it
  // writes there to grew(). It is evicted as a whole.
  fs::path place(std::string_view area, std::string_view key);
  void grew(Bytes amount);

  // A folder for this command's own temporary files. It goes with this object or, after a kill,
  // with a later command.
  const fs::path& scratch();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
