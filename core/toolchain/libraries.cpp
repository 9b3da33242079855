// No interpreter tells what a program will load, and stamping all that it can see would take longer
// than most gradings. So this errs towards too much, within what is quick:
//
// - A `visible` folder, a path in the command, and a search folder that is small count whole.
// - Of a large search folder, the list of entries counts, and each entry that the program names.
//   What such a module names counts in turn (see module_summary.cpp).
// - Of a standard folder, only the entries that are named count.
// - So do the absolute paths in a program's text, and the shared libraries of every binary met.
#include "core/toolchain/libraries.h"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/recognise.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::size_t kMostInSmallFolder = 500;

}  // namespace

class Libraries::Survey {
 public:
  Survey(Libraries& libraries, const Reader& reader)
      : libraries_(libraries),
        stamps_(libraries.stamps_),
        tools_(reader.recipe.tools),
        reader_(reader) {}

  Reach run() {
    const Language& language = *reader_.recipe.language;
    add_language(language, tools_.placeholders);
    for (const std::string& path : paths_in_command(reader_.words)) add_named(path, language);
    // A script may start any interpreter.
    for (const Language& other : libraries_.languages_.all()) {
      if (language.libraries.naming == Naming::kWords && is_started(other)) add_started(other);
    }
    for (const std::string& binary : reader_.binaries) add_binary(binary);
    follow_names();
    if (!reader_.is_compiler) add_installed(language);
    // Headers are left to the compiler's report, so that one that was not read changes nothing.
    const Words headers = language.reads.is_set_up() ? language.headers : Words{};
    for (const std::string& folder : tools_.shared) {
      states_["v" + folder] = stamps_.tree(folder, searched_, headers).digest;
    }
    reach_.state = digest_of(states_);
    return std::move(reach_);
  }

 private:
  // A folder whose entries count once they are named.
  struct Shelf {
    std::string folder;
    const Language* language = nullptr;
    bool standard = false;
  };

  void add_language(const Language& language, const Placeholders& tools) {
    const LibrarySpec& spec = language.libraries;
    for (const std::string& pattern : expand(spec.standard, tools)) {
      for (const std::string& folder : stamps_.matches(pattern)) {
        if (is_new("standard " + language.name, folder))
          shelves_.push_back({folder, &language, true});
      }
    }
    for (const std::string& pattern : expand(spec.search, tools)) {
      for (const std::string& folder : stamps_.matches(pattern)) add_searched(folder, language);
    }
    Summary own;
    bool has_binary = false;
    for (const auto& [name, text] : reader_.staged.files) {
      const bool is_code = language.compiles(name) || !contains(reader_.staged.data, name);
      if (is_code && !language.is_header(name)) own.add_text(text, spec.naming);
      has_binary = has_binary || is_elf(text);
    }
    // A static binary holds the C library, which names the system's folders whether it uses them or
    // not.
    std::erase_if(own.paths, [&](const std::string& path) {
      return has_binary && is_within_any(path, {"/lib", "/usr/lib", "/usr/share/locale"}) &&
             stamps_.of(path).is_folder();
    });
    add_summary(own, language, false);
  }

  void add_installed(const Language& language) {
    const auto add = [&](const Words& patterns, std::size_t most_whole) {
      for (const std::string& pattern : patterns) {
        for (const std::string& path : stamps_.matches(pattern)) {
          const bool whole =
              !stamps_.of(path).is_folder() || stamps_.is_within_size(path, most_whole);
          states_["i" + path] =
              whole ? stamps_.tree(path).digest : hash_fields(stamps_.listing(path));
        }
      }
    };
    const Installed& installed = libraries_.languages_.installed();
    add(installed.data, 0);
    const Naming naming = language.libraries.naming;
    if (naming == Naming::kWords ||
        (naming == Naming::kNone && !mentions(language.compile, "out"))) {
      add(installed.modules, kMostInSmallFolder);
    }
  }

  bool is_started(const Language& language) {
    const auto is_named = [&](const std::string& name) {
      return words_[reader_.recipe.language].contains(name);
    };
    return std::any_of(language.interpreters.begin(), language.interpreters.end(), is_named);
  }

  void add_started(const Language& language) {
    Placeholders roots;
    for (const ToolSpec& tool : language.tools) {
      Words& values = roots[tool.role + "_root"] = {"/usr", "/usr/local"};
      for (const Tool& own : tools_.tools) values.push_back(own.root.string());
    }
    add_language(language, roots);
    for (const std::string& path : paths_in_command(reader_.words)) add_named(path, language);
  }

  bool is_new(const std::string& role, const std::string& path) {
    return met_.insert(role + " " + path).second;
  }

  bool can_see(const std::string& path) const {
    return !reader_.recipe.confined || tools_.is_system(path) || is_within_any(path, tools_.shared);
  }

  // A path from the command or its environment.
  void add_named(const std::string& path, const Language& language) {
    if (!can_see(path) || is_within(path, stamps_.own().string())) return;
    if (!stamps_.of(path).is_folder()) {
      const auto is_it = [&](const Tool& tool) { return tool.file == path; };
      if (std::none_of(tools_.tools.begin(), tools_.tools.end(), is_it)) add_module(path, language);
      return;
    }
    binary_folders_.push_back(path);
    if (!reader_.is_compiler && language.libraries.naming != Naming::kNone) {
      add_searched(path, language);
    } else if (!tools_.is_toolchain(path)) {
      add_module(path, language);
    }
  }

  void add_searched(const std::string& folder, const Language& language) {
    if (!stamps_.of(folder).is_folder() || language.libraries.naming == Naming::kNone) {
      return add_module(folder, language);
    }
    if (met_.contains("standard " + language.name + " " + folder)) return;
    if (!is_new("searched " + language.name, folder)) return;
    shelves_.push_back({folder, &language});
    searched_.push_back(folder);
    states_["f" + folder] = stamps_.is_within_size(folder, kMostInSmallFolder)
                                ? stamps_.tree(folder).digest
                                : hash_fields(stamps_.listing(folder));
    for (const std::string& name : stamps_.listing(folder)) {
      for (const std::string& pattern : language.libraries.startup) {
        if (::fnmatch(pattern.c_str(), name.c_str(), 0) == 0)
          add_startup(folder + "/" + name, language);
      }
    }
  }

  // Such a file is read by every program, and may add to the search.
  void add_startup(const std::string& file, const Language& language) {
    states_["m" + file] = stamps_.tree(file).digest;
    for (const std::string& path : libraries_.summary_of(file, language, false).paths) {
      add_mentioned(path, language);
    }
  }

  // A path from a program's text. It may be a module without its extension, or with neighbours.
  void add_mentioned(const std::string& path, const Language& language) {
    if (!can_see(path) || is_within(path, stamps_.own().string()) || !is_new("mention", path))
      return;
    const bool by_name = language.libraries.naming != Naming::kNone;
    if (!stamps_.of(path).is_folder()) {
      add_module(path, language);
    } else if (by_name) {
      add_searched(path, language);
    } else if (stamps_.is_within_size(path, kMostInSmallFolder)) {
      states_["f" + path] = stamps_.tree(path).digest;
    }
    const std::string parent = fs::path(path).parent_path().string();
    const bool may_be_module = !stamps_.of(path).exists() || language.compiles(path);
    if (language.libraries.naming == Naming::kImports && may_be_module && can_see(parent) &&
        stamps_.of(parent).is_folder() && is_new("parent", parent)) {
      words_[&language].insert(first_word(fs::path(path).filename().string()));
      shelves_.push_back({parent, &language});
    }
  }

  void add_module(const std::string& path, const Language& language) {
    if (!is_new("module of " + language.name, path)) return;
    states_["m" + path] = stamps_.tree(path).digest;
    if (!stamps_.of(path).is_file() && !stamps_.of(path).is_folder()) return;
    if (tools_.is_toolchain(path) && language.libraries.naming == Naming::kNone) return;
    const Summary& summary = libraries_.summary_of(path, language, !tools_.is_system(path));
    if (!summary.contents.empty()) reach_.contents.insert(summary.contents);
    add_summary(summary, language, tools_.is_system(path));
  }

  // The system's own modules speak of folders such as /usr/lib without loading them.
  void add_summary(const Summary& summary, const Language& language, bool of_system) {
    words_[&language].insert(summary.words.begin(), summary.words.end());
    for (const std::string& path : summary.paths) {
      if (!of_system || (can_see(path) && stamps_.of(path).is_file()))
        add_mentioned(path, language);
    }
    pending_objects_.insert(pending_objects_.end(), summary.shared_objects.begin(),
                            summary.shared_objects.end());
  }

  void follow_names() {
    for (std::size_t before = SIZE_MAX; before != met_.size();) {
      before = met_.size();
      for (std::size_t index = 0; index < shelves_.size(); ++index)
        take_named(Shelf(shelves_[index]));
    }
    for (const std::string& name : pending_objects_) add_shared_object(name, {});
  }

  void take_named(const Shelf& shelf) {
    const auto& index = libraries_.index_of(shelf.folder);
    for (const std::string& word : std::set(words_[shelf.language])) {
      for (auto [entry, end] = index.equal_range(word); entry != end; ++entry) {
        const std::string path = shelf.folder + "/" + entry->second;
        if (!shelf.standard) {
          if (::access(path.c_str(), R_OK) != 0 && errno == EACCES)
            throw Unreadable("no permission to read " + path);
          add_module(path, *shelf.language);
        } else {
          states_["m" + path] = stamps_.tree(path).digest;
        }
      }
    }
  }

  void add_binary(const std::string& file) {
    if (!is_new("binary", file)) return;
    const auto [known, is_first] = libraries_.linkages_.try_emplace(file);
    if (is_first) known->second = read_linkage(file);
    for (const std::string& name : known->second.needed) {
      add_shared_object(name, known->second.folders);
    }
  }

  void add_shared_object(const std::string& name, Words folders) {
    if (!is_new("object " + join(folders, ":"), name)) return;
    if (!libraries_.loader_folders_) libraries_.loader_folders_ = loader_folders();
    append(folders, binary_folders_);
    append(folders, *libraries_.loader_folders_);
    for (const std::string& folder : name.starts_with('/') ? Words{""} : folders) {
      const std::string file = folder.empty() ? name : folder + "/" + name;
      // The program's own files are in its key already, and their place in the cache is not.
      if (!file.starts_with('/') || !stamps_.of(file).is_file()) continue;
      if (!is_within(file, stamps_.own().string())) states_["s" + file] = stamps_.of(file).text;
      add_binary(file);
    }
  }

  Libraries& libraries_;
  Stamps& stamps_;
  const Toolset& tools_;
  const Reader& reader_;

  std::vector<Shelf> shelves_;
  Words searched_;        // the folders that need not count whole for being visible
  Words binary_folders_;  // as from LD_LIBRARY_PATH
  Words pending_objects_;
  std::map<const Language*, std::set<std::string>> words_;
  std::set<std::string> met_;
  Footprint states_;
  Reach reach_;
};

const std::multimap<std::string, std::string>& Libraries::index_of(const std::string& folder) {
  const auto [known, is_new] = indexes_.try_emplace(folder);
  if (is_new) {
    for (const std::string& name : stamps_.listing(folder)) {
      known->second.emplace(first_word(name), name);
    }
  }
  return known->second;
}

Reach Libraries::reach_of(const Reader& reader) {
  const std::lock_guard lock(mutex_);
  return Survey(*this, reader).run();
}

}  // namespace gauntlet::toolchain
