#pragma once

#include <map>
#include <mutex>

#include "core/toolchain/build_store.h"
#include "core/toolchain/job.h"
#include "core/toolchain/layout.h"
#include "core/toolchain/warm_compilers.h"

namespace gauntlet::toolchain {

// The language's probe program, as if it had been handed in.
Staged stage_probe(const Language& language);

// Compiles, and tells the author's failures from ours. Any thread may call it.
class Compiler {
 public:
  explicit Compiler(Cache& cache) : cache_(cache), warm_(cache) {}

  // Says how many more builds are expected.
  void expect(std::size_t coming) { warm_.expect(coming); }

  // `header` is the precompiled one, if it has a folder. Fills `folder` with the program's files. A
  // rejection that is returned may be cached; one that might not repeat is thrown as Rejected, and
  // a failure of ours as Unbuildable.
  Built compile(const Recipe& recipe, const Staged& staged, const Layout& layout,
                const Built& header, const fs::path& folder, Worker& worker);

  // The same for a folder with its own `build` script.
  Built run_build_script(const Recipe& recipe, const Staged& staged, const Words& command,
                         const fs::path& folder, Worker& worker);

 private:
  RunResult attempt(const Recipe& recipe, const Staged& staged, const Layout& layout,
                    std::size_t flag_set, const fs::path& precompiled, const fs::path& folder,
                    Worker& worker);
  Built reject(std::string message, Reads reads, bool may_list, const Recipe& recipe,
               const Staged& staged, const Layout& layout, Worker& worker);
  std::optional<std::size_t> known_flag_set(const Recipe& recipe);
  std::size_t probe(const Recipe& recipe, Worker& worker);

  Cache& cache_;
  WarmCompilers warm_;
  std::mutex mutex_;
  std::map<Digest, std::size_t> flag_sets_;  // by recipe: the first optional flags that work
};

}  // namespace gauntlet::toolchain
