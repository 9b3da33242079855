#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/hash.h"
#include "core/verdict/verdict.h"

namespace gauntlet {
class Cache;
}

namespace gauntlet::judge {

struct StoredResult {
  Outcome outcome;
  bool settled = true;  // false while a timeout still awaits its repeat
};

// Results by two keys: one for the program and everything it ran under, one for the test. Any
// thread may call it. Trouble with the database never stops grading: a damaged one is replaced, and
// if it cannot be written, say on a full disk, results are only no longer stored.
class ResultStore {
 public:
  explicit ResultStore(Cache& cache);
  ~ResultStore();

  // Call this for a run key before saving under it. Where the cache is not to be reused, it
  // deletes the results instead, as the new ones may contradict them.
  std::unordered_map<Digest, StoredResult> load(const Digest& run_key,
                                                const std::vector<Digest>& test_keys);
  void save(const Digest& run_key, const Digest& test_key, const StoredResult& result);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gauntlet::judge
