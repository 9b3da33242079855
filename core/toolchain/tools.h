#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "core/toolchain/language.h"
#include "core/toolchain/placeholders.h"
#include "core/toolchain/stamps.h"

namespace gauntlet {
class Cache;
}

namespace gauntlet::toolchain {

// A compiler or interpreter where it really lives, past links and version managers' shims.
struct Tool {
  fs::path file;
  fs::path root;         // the folder that holds its bin/, or else its own folder
  fs::path visible;      // what a sandbox must add for it; empty if it is part of the system
  std::string identity;  // changes when the tool is replaced
};

// All the tools of one language.
struct Toolset {
  std::vector<Tool> tools;
  Placeholders placeholders;  // {ROLE} and {ROLE_root}
  std::vector<fs::path> visible;
  Words shared;  // those of `visible` that the language asks for, rather than a tool
  std::string identity;

  // Whether a path is a tool, or lies in a folder that a tool has to itself.
  bool is_toolchain(std::string_view path) const;
  // The same, or a part of the system that is not `shared`.
  bool is_system(std::string_view path) const;
};

// Finds each tool once. What a shim stands for is kept in the cache, so that later commands start
// no process to learn it. Any thread may call it.
class ToolFinder {
 public:
  ToolFinder(const VersionSelectors& selectors, Cache& cache, Stamps& stamps)
      : selectors_(selectors), cache_(cache), stamps_(stamps) {}

  std::optional<Tool> find(const ToolSpec& spec);
  // `compiler`, unless empty, replaces the first tool. Throws Unbuildable if one is missing.
  Toolset find_all(const Language& language, const std::string& compiler);

 private:
  std::optional<fs::path> resolve(const fs::path& found, const ToolSpec& spec);

  const VersionSelectors& selectors_;
  Cache& cache_;
  Stamps& stamps_;
  std::mutex mutex_;
  std::map<std::string, std::optional<Tool>> known_;
};

}  // namespace gauntlet::toolchain
