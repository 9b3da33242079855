#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/toolchain/staging.h"

namespace gauntlet::toolchain {

// Whether the path, once its links are followed, is the folder or lies below it.
bool leads_into(const fs::path& file, const fs::path& folder);

// Reads files until their number or size passes the limit.
class Gatherer {
 public:
  using Files = std::map<std::string, std::string>;

  Gatherer(const Languages& languages, const StagingOptions& options)
      : languages_(languages), options_(options) {}

  Files everything(const fs::path& path);
  // What the problem adds is not the author's to answer for.
  Files given(const fs::path& path);
  Files submission(const Source& source);

 private:
  Files gather(const fs::path& path, bool keep_all, bool follow_links);
  void add_linked_folders(const fs::path& folder, const fs::path& name,
                          const std::vector<fs::path>& way, Files& files);
  std::string read(const fs::path& file);

  const Languages& languages_;
  const StagingOptions& options_;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace gauntlet::toolchain
