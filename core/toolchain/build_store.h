#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/base/path.h"

namespace gauntlet {
class Cache;
}

namespace gauntlet::toolchain {

// What a build left: a program's files, or the reason why there are none.
struct Built {
  bool accepted = true;
  std::string message;
  std::vector<std::string> main_classes;  // of a JVM program
  fs::path folder;
};

// Builds in the cache. Any thread may call it.
class BuildStore {
 public:
  explicit BuildStore(Cache& cache) : cache_(cache) {}

  // The build with this key. If there is none, `make` fills a folder and describes it,
  // while others who want the same key wait. If `make` throws, nothing is kept.
  Built fetch(const std::string& area, const Digest& key,
              const std::function<Built(const fs::path& folder)>& make);

 private:
  std::mutex& mutex_for(const Digest& key);

  Cache& cache_;
  std::mutex mutex_;
  std::map<Digest, std::mutex> busy_;
};

}  // namespace gauntlet::toolchain
