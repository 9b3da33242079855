#pragma once

#include <map>
#include <mutex>
#include <set>

#include "core/toolchain/build_store.h"
#include "core/toolchain/job.h"
#include "core/toolchain/layout.h"

namespace gauntlet::toolchain {

// GCC takes a precompiled header only from the source itself or the command line. These flags, if
// any, go with a folder that header_for() gave.
Words flags_to_reach_header(const Staged& staged, const Layout& layout);

// Builds what compiles share: a precompiled header once it pays, and a standard library.
// Any thread may call it.
class Precompiled {
 public:
  Precompiled(Cache& cache, BuildStore& store) : cache_(cache), store_(store) {}

  // The folder to search first for headers, which is empty if this compile goes without. `coming`
  // is the number of compiles that are expected from here on.
  Built header_for(const Recipe& recipe, const Staged& staged, const Layout& layout,
                   std::size_t coming, Worker& worker);

  // What the language's `prepare` makes, or nothing if compiles go without.
  fs::path library_for(const Recipe& recipe, Worker& worker);

 private:
  bool has_paid_for_itself(const Digest& key);
  Built build(const Recipe& recipe, Worker& worker);

  Cache& cache_;
  BuildStore& store_;
  std::mutex mutex_;
  std::set<Digest> tried_;  // the recipes whose library was started, so that none fails twice
  std::map<Digest, Built>
      headers_;  // by recipe; without a folder while it is built, or if that failed
};

}  // namespace gauntlet::toolchain
