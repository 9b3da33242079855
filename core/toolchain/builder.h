#pragma once

#include "core/cache/cache.h"
#include "core/toolchain/compiler.h"
#include "core/toolchain/libraries.h"
#include "core/toolchain/precompiled.h"

namespace gauntlet::toolchain {

// Enough of a file to recognise it.
constexpr std::size_t kHeadSize = 4096;

// Turns staged files into a Program. Any thread may call it.
class Builder {
 public:
  Builder(const std::vector<fs::path>& files, Cache& cache)
      : languages(language_files(files)),
        stamps(cache.root()),
        finder(languages.selectors(), cache, stamps),
        store_(cache, stamps),
        libraries_(languages, stamps, cache),
        compiler_(cache),
        precompiled_(cache, store_) {}

  // `coming` is the number of builds that are expected from here on. Throws Rejected or
  // Unbuildable.
  Program build(Staged staged, const Source& source, std::size_t coming, Worker& worker);

  // What stands for Program::sources before a build can tell which files it reads.
  Digest possible_sources(const Staged& staged, const Source& source);

  // Says how many more builds are expected. With none, what was kept warm for them ends.
  void expect(std::size_t coming) { compiler_.expect(coming); }

  const Languages languages;
  Stamps stamps;
  ToolFinder finder;

 private:
  std::vector<GivenFile> store_data(const Staged& staged);
  Recipe recipe_for(const Language& language, const Source& source, const Worker& worker);
  Program build_source(Staged& staged, const Source& source, std::size_t coming, Worker& worker);
  Program build_executable(const Staged& staged, const Source& source, Worker& worker);
  // Sets the program's identities, from its build and from what a run of it can reach.
  void identify(Program& program, const Built& built, const Recipe& recipe, const Staged& staged,
                std::set<Digest> contents);

  BuildStore store_;
  Libraries libraries_;
  Compiler compiler_;
  Precompiled precompiled_;
};

}  // namespace gauntlet::toolchain
