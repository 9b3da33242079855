#pragma once

#include "core/base/path.h"
#include "core/base/units.h"

namespace gauntlet {

// The disk space that a folder takes.
Bytes disk_usage(const fs::path& folder);

// Removes folders ROOT/AREA/KEY, least recently used first, until the rest fit well within `limit`,
// and returns their size. Nobody else may be using the cache.
Bytes evict(const fs::path& root, Bytes limit);

}  // namespace gauntlet
