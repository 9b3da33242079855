#pragma once

#include "core/toolchain/compiler.h"
#include "core/toolchain/precompiled.h"

namespace gauntlet::toolchain {

// Enough of a file to recognise it.
constexpr std::size_t kHeadSize = 4096;

// Turns staged files into a Program. Any thread may call it.
class Builder {
 public:
  Builder(const std::vector<fs::path>& files, Cache& cache)
      : languages(language_files(files)),
        finder(languages.selectors(), cache),
        store_(cache),
        compiler_(cache),
        headers_(cache, store_) {}

  // `coming` is the number of builds that are expected from here on. Throws Rejected or
  // Unbuildable.
  Program build(const Staged& staged, const Source& source, std::size_t coming, Worker& worker);

  const Languages languages;
  ToolFinder finder;

 private:
  std::vector<GivenFile> store_data(const Staged& staged);
  Recipe recipe_for(const Language& language, const Source& source);
  Program build_source(const Staged& staged, const Source& source, std::size_t coming,
                       Worker& worker);
  Program build_executable(const Staged& staged, const Source& source, Worker& worker);

  BuildStore store_;
  Compiler compiler_;
  PrecompiledHeaders headers_;
};

}  // namespace gauntlet::toolchain
