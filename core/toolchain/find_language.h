#pragma once

#include "core/toolchain/gatherer.h"

namespace gauntlet::toolchain {

// The language that `source` names, or that its files speak for. Throws Rejected or Unbuildable.
const Language& find_language(const Gatherer::Files& files, const Source& source,
                              const Languages& languages);

}  // namespace gauntlet::toolchain
