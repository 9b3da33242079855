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

  // Without `reuse`, entries are made afresh and last only as long as this object.
  Cache(const fs::path& root, bool reuse);
  ~Cache();

  bool reuse() const;
  const fs::path& root() const;

  // The folder AREA/KEY. If it is not there yet, `fill` writes it under another name first, so it
  // appears whole or not at all. It is not evicted while this object lives.
  fs::path entry(std::string_view area, std::string_view key,
                 const std::function<void(const fs::path& folder)>& fill);

  // A folder for this command's own temporary files. It goes with this object or, after a kill,
  // with a later command.
  const fs::path& scratch();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet
