// A compiler never sees a library's folder, which may hold anything. It gets copies of the files
// that the program's text names, directly or through one another. Each is copied once, to its real
// place relative to the others, and the links on the way to it are made again, so that "..",
// "#pragma once" and the order of the search mean what they do on disk.
#include "core/problem/library.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "core/base/files.h"
#include "core/problem/helpers.h"
#include "core/toolchain/paths.h"

namespace gauntlet {
namespace {

bool lies_below(const fs::path& path, const fs::path& folder) {
  return toolchain::is_within(path.native(), folder.native());
}

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return std::ranges::find(extensions, extension_of(file)) != extensions.end();
}

// The way to a file. The folders in its paths are real ones.
struct Route {
  fs::path named;  // the file, or the link to it, in the folder where its own includes start
  fs::path file;
  std::map<fs::path, fs::path> links;  // with no target for a folder that is only passed through
};

class LibraryReader {
 public:
  LibraryReader(const Library& library, const Problem& problem) : problem_(problem) {
    for (const fs::path& folder : library.search) search_.push_back(fs::canonical(folder));
    open_ = search_;
    for (const fs::path& folder : library.open) open_.push_back(fs::canonical(folder));
    for (const fs::path& include : problem.submission_defaults.includes) {
      open_.push_back(fs::canonical(include));
    }
  }

  void read_program(const fs::path& main) {
    Mentions mentions(main, search_);
    std::vector<fs::path> unread = {main};
    met_.insert(main);
    for (bool has_all = false; !unread.empty();) {
      const fs::path next = std::move(unread.back());
      unread.pop_back();
      std::vector<fs::path> named = mentions.in(next);
      if (mentions.some_are_computed() && !std::exchange(has_all, true)) add_every_header(named);
      for (const fs::path& spelled : named) {
        std::optional<Route> route = follow(spelled);
        if (!route || !admits(route->file, main)) continue;
        links.merge(route->links);
        if (route->file != main) files.insert(route->file);
        if (met_.insert(route->named).second) unread.push_back(route->named);
      }
    }
  }

  const std::vector<fs::path>& search() const { return search_; }

  std::set<fs::path> files;
  std::map<fs::path, fs::path> links;
  std::set<fs::path> refused;

 private:
  bool is_open(const fs::path& path) const {
    return std::ranges::any_of(open_, [&](const fs::path& folder) {
      return lies_below(path, folder) &&
             path.native().find("/.", folder.size()) == std::string::npos;
    });
  }

  // What a link in the library leads to is a part of the library.
  std::optional<Route> follow(const fs::path& spelled) {
    boost::system::error_code missing;
    if (!fs::is_regular_file(spelled, missing)) return std::nullopt;
    Route route;
    for (const fs::path& part : spelled) {
      if (part == "..") {
        route.links.emplace(route.file, "");
        if (route.file != "/") route.file = route.file.parent_path();
      } else if (part != "." && !part.empty()) {
        route.named = route.file /= part;
        if (!fs::is_symlink(route.named)) continue;
        route.file = route.links[route.named] = fs::canonical(route.named);
        if (is_open(route.named) && !is_open(route.file)) open_.push_back(route.file);
      }
    }
    return route;
  }

  bool admits(const fs::path& file, const fs::path& main) {
    if (file == main || files.contains(file)) return true;
    if (is_open(file) && !is_secret(file)) return true;
    refused.insert(file);
    return false;
  }

  bool is_secret(const fs::path& file) {
    if (!secrets_) {
      secrets_.emplace();
      const auto add = [&](const fs::path& path) {
        if (!path.empty()) secrets_->insert(fs::weakly_canonical(fs::absolute(path)));
      };
      if (problem_.solution.source) add(problem_.solution.source->path);
      for (const Group& group : problem_.groups) {
        for (const TestSource& test : group.tests) {
          add(test.input);
          add(test.answer);
        }
      }
    }
    return secrets_->contains(file) || secrets_->contains(file.parent_path()) ||
           has_extension(file, {".in", ".ans", ".out"});
  }

  void add_every_header(std::vector<fs::path>& named) const {
    for (const fs::path& folder : search_) {
      for (const fs::path& file : list_files(folder)) {
        if (has_extension(file, {".h", ".hpp", ".hh", ".hxx", ".inc", ".ipp", ".tcc"}))
          named.push_back(file);
      }
    }
  }

  const Problem& problem_;
  std::vector<fs::path> search_;
  std::vector<fs::path> open_;
  std::optional<std::set<fs::path>> secrets_;
  std::set<fs::path> met_;
};

}  // namespace

std::vector<fs::path> add_library(const Library& library, const Problem& problem, Source& source) {
  const bool is_folder = fs::is_directory(source.path);
  const fs::path home =
      fs::canonical(is_folder ? source.path : fs::absolute(source.path).parent_path());
  LibraryReader reader(library, problem);
  for (const fs::path& main :
       is_folder ? list_files(home) : std::vector{home / source.path.filename()}) {
    reader.read_program(main);
  }
  const auto is_own = [&](const fs::path& file) { return is_folder && lies_below(file, home); };
  std::erase_if(reader.files, is_own);
  std::erase_if(reader.refused, is_own);
  std::vector<fs::path> refused(reader.refused.begin(), reader.refused.end());
  if (reader.files.empty()) return refused;

  fs::path top = library.top.empty() ? home : fs::canonical(library.top);
  const auto hold = [&](const fs::path& path) {
    while (!path.empty() && !lies_below(path, top)) top = top.parent_path();
  };
  hold(home);
  std::ranges::for_each(reader.files, hold);
  std::ranges::for_each(reader.search(), hold);
  for (const auto& [link, target] : reader.links) {
    hold(link);
    hold(target);
  }
  const auto name_of = [&](const fs::path& path) {
    return path.empty() ? std::string() : path.lexically_relative(top).string();
  };
  for (const fs::path& file : reader.files) source.helpers[name_of(file)] = file;
  for (const auto& [link, target] : reader.links) source.links[name_of(link)] = name_of(target);
  for (const fs::path& folder : reader.search()) source.search.push_back(name_of(folder));
  if (top != home) source.place = name_of(home);
  if (is_folder && top != home && fs::is_regular_file(home / source.entry))
    source.entry.insert(0, source.place + "/");
  return refused;
}

}  // namespace gauntlet
