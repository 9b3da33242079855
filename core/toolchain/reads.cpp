// A build holds while the files that it read are unchanged, and while no file has appeared that
// would be found before one of them, or in place of one that was missing. The order of the search
// does not matter to us: each name is watched in every folder that is searched.
#include "core/toolchain/reads.h"

#include <algorithm>

#include <boost/filesystem/operations.hpp>
#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/paths.h"
#include "core/toolchain/refusal.h"

namespace gauntlet::toolchain {
namespace {

constexpr std::uint64_t kLargestHashed = 16 << 20;

// The prerequisites in a line of a rule for make.
Words prerequisites(std::string_view line) {
  Words names(1);
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char next = at + 1 < line.size() ? line[at + 1] : '\n';
    if (line[at] == '\\' && next == '\n') break;
    const bool escape =
        (line[at] == '\\' && (next == ' ' || next == '#')) || (line[at] == '$' && next == '$');
    if (escape) ++at;
    if (line[at] == ' ' && !escape) {
      names.emplace_back();
    } else {
      names.back() += line[at];
    }
  }
  std::erase_if(names, [](const std::string& name) { return name.empty() || name.back() == ':'; });
  return names;
}

// The files that the options -lNAME and -l:FILE may mean.
Words named_libraries(const Words& command) {
  Words names;
  const Words words =
      split_words(replace_all(replace_all(join(command, " "), ",", " "), "-l ", "-l"));
  for (const std::string& word : words) {
    if (word.starts_with("-l:")) {
      names.push_back(word.substr(3));
    } else if (word.starts_with("-l")) {
      append(names, {"lib" + word.substr(2) + ".a", "lib" + word.substr(2) + ".so"});
    }
  }
  return names;
}

class DependencyFinder {
 public:
  DependencyFinder(const Recipe& recipe, const Staged& staged, bool accepted, Stamps& stamps)
      : recipe_(recipe), staged_(staged), accepted_(accepted), stamps_(stamps) {
    for (const std::string& path : paths_in_command(recipe.compile_words())) {
      if (stamps.of(path).is_file()) {
        add_file(path);
      } else {
        named_.push_back(path);
      }
    }
  }

  void add_headers(const std::set<std::string>& headers) {
    const Words usual = folders(recipe_.language->reads.headers);
    std::set<std::string> searched(usual.begin(), usual.end());
    searched.insert(named_.begin(), named_.end());
    std::set<std::string> names;
    for (const std::string& header : headers) {
      if (!header.starts_with('/')) {
        add_relative(header, names);
        continue;
      }
      if (is_within(header, stamps_.own().string())) continue;
      add_file(header);
      add_names_of(header, usual, names);
      if (!recipe_.tools.is_system(header))
        searched.insert(fs::path(header).parent_path().string());
      if (is_within(header, "/usr/local") || !recipe_.tools.is_system(header)) {
        names.merge(optional_headers(text_of(header)));
      }
    }
    for (const std::string& folder : searched) {
      for (const std::string& name : names) add_place(folder, name);
    }
  }

  void add_libraries(const std::set<std::string>& linked) {
    Words names = named_libraries(recipe_.compile_words());
    for (const std::string& file : linked) {
      const fs::path name = fs::path(file).filename();
      // The compiler's own temporary files are gone by now.
      if (name.extension() == ".o" && !stamps_.of(file).exists()) continue;
      add_file(file);
      if (name.extension() == ".o") continue;
      append(names, {name.stem().string() + ".a", name.stem().string() + ".so"});
    }
    Words searched = folders(recipe_.language->reads.libraries);
    append(searched, named_);
    for (const std::string& folder : searched) {
      for (const std::string& name : names) add_place(folder, name);
    }
  }

  // What is not plainly a staged file's name may still be one by another way, such as its absolute
  // path. And after "#pragma once", GCC is silent about a second file of the same content.
  void add_staged(const Reads& reads) {
    const Footprint states = staged_states(staged_);
    std::set<std::string> names;
    std::set<std::string> unplaced;
    for (const std::string& header : reads.headers) {
      const std::string name = staged_.resolve(header);
      if (!header.starts_with('/') && staged_.files.contains(name)) {
        names.insert(name);
      } else if (!recipe_.tools.is_system(header)) {
        unplaced.insert(fs::path(header).filename().string());
      }
    }
    std::set<Digest> contents;
    for (const auto& [watch, state] : states) {
      const std::string name = watch.substr(1);
      if (!reads.told || names.contains(name) ||
          unplaced.contains(fs::path(name).filename().string())) {
        contents.insert(state);
      }
    }
    for (const auto& entry : states) {
      if (contents.contains(entry.second)) found_.footprint.insert(entry);
    }
  }

  void add_everything_searched() {
    Words searched = folders(recipe_.language->reads.headers);
    append(searched, named_);
    append(searched, recipe_.tools.shared);
    for (const std::string& folder : searched) {
      watch(Watch::kTree, folder);
      found_.changed = std::max(found_.changed, stamps_.tree(folder).changed);
    }
  }

  Dependencies finish() {
    found_.add({});  // sorts its list
    return std::move(found_);
  }

 private:
  Words folders(const Words& patterns) {
    Words found;
    for (const std::string& pattern : expand(patterns, recipe_.tools.placeholders)) {
      append(found, pattern.find('*') != pattern.npos ? stamps_.matches(pattern) : Words{pattern});
    }
    return found;
  }

  std::string text_of(const std::string& file) {
    try {
      return accepted_ && stamps_.of(file).is_file() ? read_file(file, kLargestHashed) : "";
    } catch (const UserError&) {
      return "";
    }
  }

  void watch(Watch kind, const std::string& path) {
    const std::string name = static_cast<char>(kind) + path;
    found_.footprint[name] = stamps_.state(name);
    // Looking again shows a change while it was hashed.
    const Stamp stamp = kind == Watch::kContents ? stamp_now(path) : stamps_.of(path);
    found_.changed = std::max(found_.changed, stamp.changed);
  }

  // A user's file goes by its contents, so that checking it out again rebuilds nothing. A rejected
  // program may name any file, also one that the sandbox kept from it, so we open none for it.
  void add_file(const std::string& path) {
    const Stamp& stamp = stamps_.of(path);
    const bool own = accepted_ && !recipe_.tools.is_system(path);
    watch(own && stamp.size <= kLargestHashed ? Watch::kContents : Watch::kStamp, path);
    if (own && stamp.is_file()) found_.files_read.push_back(path);
    if (accepted_ && !stamp.exists()) found_.changed = FileTime::max();
  }

  void add_relative(const std::string& header, std::set<std::string>& names) {
    const std::string name = staged_.resolve(header);
    const auto staged = staged_.files.find(name);
    if (staged == staged_.files.end()) {
      names.insert(header);
      for (const std::string& path : outside_paths(header)) {
        stamps_.of(path).exists() ? add_file(path) : watch(Watch::kStamp, path);
      }
      return;
    }
    found_.files_read.push_back(name);
    names.merge(optional_headers(staged->second));
    // The author's folders are searched last.
    const bool is_authors = !staged_.included.contains(name) || staged_.helpers.contains(name);
    if (is_authors && !recipe_.language->compiles(name)) add_endings(name, names);
  }

  static void add_endings(const std::string& path, std::set<std::string>& names) {
    if (!path.starts_with('/')) names.insert(path);
    for (std::size_t slash = 0; (slash = path.find('/', slash)) != path.npos;) {
      names.insert(path.substr(++slash));
    }
  }

  // The names by which a header may have been asked for.
  void add_names_of(const std::string& header, const Words& usual, std::set<std::string>& names) {
    if (!named_.empty() || !is_within_any(header, usual)) return add_endings(header, names);
    for (const std::string& folder : usual) {
      if (header != folder && is_within(header, folder))
        names.insert(header.substr(folder.size() + 1));
    }
  }

  // One missing folder stands for all that it might hold.
  void add_place(std::string path, const std::string& name) {
    for (const std::string& part : split(name, '/')) {
      if (!stamps_.of(path).is_folder()) break;
      path += "/" + part;
    }
    if (!found_.footprint.contains(static_cast<char>(Watch::kContents) + path)) {
      watch(Watch::kStamp, path);
    }
  }

  const Recipe& recipe_;
  const Staged& staged_;
  bool accepted_;
  Stamps& stamps_;
  Words named_;  // the folders in its flags and environment
  Dependencies found_;
};

}  // namespace

void Reads::add_headers(std::string_view report) {
  bool continued = false;
  for (const std::string& line : split_lines(report)) {
    const bool in_rule = continued || line.find(": ") != line.npos || line.ends_with(':');
    for (std::string& name : in_rule ? prerequisites(line) : Words{line}) {
      if (!name.empty()) headers.insert(std::move(name));
    }
    continued = line.ends_with('\\');
  }
}

void Reads::add_linked(std::string_view trace) {
  for (std::string line : split_lines(trace)) {
    // An archive's member is ARCHIVE(MEMBER), and to older linkers (ARCHIVE)MEMBER or -lX (FILE).
    if (line.starts_with('(') || line.starts_with("-l")) {
      line = line.substr(line.find('(') + 1);
      line = line.substr(0, line.rfind(')'));
    } else if (line.ends_with(')')) {
      line = line.substr(0, line.rfind('('));
    }
    if (line.starts_with('/')) linked.insert(std::move(line));
  }
}

Reads reads_of(const RunResult& result) {
  Reads reads;
  if (!result.output.empty()) reads.add_linked(read_file(result.output, kMostReport));
  const auto report = result.collected.find(kReportFile);
  reads.told = report != result.collected.end();
  if (reads.told) reads.add_headers(read_file(report->second, kMostReport));
  return reads;
}

void Dependencies::add(const Dependencies& more) {
  for (const auto& [watch, state] : more.footprint) footprint[watch] = state;
  append(files_read, more.files_read);
  std::sort(files_read.begin(), files_read.end());
  files_read.erase(std::unique(files_read.begin(), files_read.end()), files_read.end());
}

Footprint staged_states(const Staged& staged) {
  Footprint states;
  for (const auto& [name, content] : staged.files) {
    if (staged.counts_if_read(name))
      states[static_cast<char>(Watch::kStaged) + name] = hash_bytes(content);
  }
  return states;
}

Dependencies find_dependencies(const Reads& reads, const Recipe& recipe, const Staged& staged,
                               bool accepted, const fs::path& cache) {
  if (!recipe.language->reads.is_set_up()) return {};
  Stamps fresh(cache);
  DependencyFinder finder(recipe, staged, accepted, fresh);
  finder.add_headers(reads.headers);
  finder.add_staged(reads);
  finder.add_libraries(reads.linked);
  if (!reads.told) finder.add_everything_searched();
  return finder.finish();
}

void refuse_if_unreadable(const std::string& message, const Recipe& recipe) {
  for (const std::string& line : split_lines(message)) {
    if (line.find("Permission denied") == line.npos) continue;
    Words searched = expand(recipe.language->reads.headers, recipe.tools.placeholders);
    append(searched, recipe.tools.shared);
    for (const std::string& path : paths_in_text(line)) {
      const std::string plain = fs::path(path).lexically_normal().string();
      boost::system::error_code closed;
      const bool open_to_all = (fs::status(plain, closed).permissions() & fs::others_read) != 0;
      if (is_within_any(plain, searched) &&
          (closed == boost::system::errc::permission_denied || (!closed && !open_to_all))) {
        throw Unreadable(fmt::format("the compiler cannot read {}: Permission denied", path));
      }
    }
  }
}

}  // namespace gauntlet::toolchain
