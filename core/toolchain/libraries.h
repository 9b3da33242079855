#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "core/toolchain/job.h"
#include "core/toolchain/shared_objects.h"
#include "core/toolchain/stamps.h"

namespace gauntlet::toolchain {

// A command that does not tell what it reads: a program, or a compiler without `reads`.
struct Reader {
  const Recipe& recipe;
  const Staged& staged;
  Words words;     // its arguments and environment
  Words binaries;  // the files that it starts
  bool is_compiler = false;
};

// What a Reader can reach of the machine.
struct Reach {
  Digest state;
  std::set<Digest> contents;  // of the modules that are not the system's
};

// Follows a program's text to the installed modules, tools and shared libraries that it may use.
// Any thread may call it.
class Libraries {
 public:
  Libraries(const Languages& languages, Stamps& stamps, Cache& cache)
      : languages_(languages), stamps_(stamps), cache_(cache) {}

  Reach reach_of(const Reader& reader);

 private:
  class Survey;

  // What a module's files name in turn.
  struct Summary {
    std::set<std::string> words;
    std::set<std::string> paths;
    std::set<std::string> shared_objects;
    Digest contents;

    void add_text(std::string_view text, Naming naming);
  };

  const Summary& summary_of(const std::string& module, const Language& language, bool hashed);
  Summary read_small(const Tree& tree, const std::string& module, const Language& language,
                     bool hashed);
  Summary read_large(const Tree& tree, const std::string& module, const Language& language);
  // A folder's entries, by the first word of their names.
  const std::multimap<std::string, std::string>& index_of(const std::string& folder);

  const Languages& languages_;
  Stamps& stamps_;
  Cache& cache_;
  std::mutex mutex_;
  std::map<std::string, Summary> summaries_;
  std::map<std::string, std::multimap<std::string, std::string>> indexes_;
  std::map<std::string, Linkage> linkages_;
  std::optional<Words> loader_folders_;
};

}  // namespace gauntlet::toolchain
