#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/base/path.h"
#include "core/toolchain/reads.h"

namespace gauntlet::toolchain {

// What a build left: a program's files, or the reason why there are none.
struct Built {
  bool accepted = true;
  std::string message;
  std::vector<std::string> main_classes;  // of a JVM program
  Dependencies dependencies;
  Digest output;  // of the files, where nothing else of the dependencies reaches the program
  // These two are set by the store.
  fs::path folder;
  Digest key;  // also covers the dependencies
};

// Builds in the cache. Any thread may call it.
class BuildStore {
 public:
  using Make = std::function<Built(const fs::path& folder)>;

  BuildStore(Cache& cache, Stamps& stamps) : cache_(cache), stamps_(stamps) {}

  // The build with this key whose dependencies are as it found them. If there is none, `make` fills
  // a folder and describes it, while others who want the same key wait. If `make` throws, nothing
  // is kept. `staged` holds the states of the watches of that kind. The footprint is left out,
  // unless `with_footprint`.
  Built fetch(const std::string& area, const Digest& key, const Make& make,
              const Footprint& staged = {}, bool with_footprint = false);

 private:
  struct Slot {
    std::mutex mutex;
    std::map<Digest, Built> built;  // by the staged files' states
  };

  Slot& slot_for(const Digest& key);
  Footprint expected_footprint(const Digest& key, const Footprint& staged);
  Built find_or_make(const std::string& area, const Digest& key, const Make& make,
                     const Footprint& staged);

  Cache& cache_;
  Stamps& stamps_;
  std::mutex mutex_;
  std::map<Digest, Slot> slots_;
};

}  // namespace gauntlet::toolchain
