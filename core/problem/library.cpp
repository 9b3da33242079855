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
  LibraryReader(const Library& library, const Problem& problem)
      : library_(library), problem_(problem) {
    for (const fs::path& folder : library.search) search_.push_back(fs::canonical(folder));
    open_ = search_;
    for (const fs::path& folder : library.open) open_.push_back(fs::canonical(folder));
    for (const fs::path& include : problem.submission_defaults.includes) {
      open_.push_back(fs::canonical(include));
    }
  }

  // Takes the files of `named` and all that `main` or they name in turn.
  void read_program(const fs::path& main, std::vector<fs::path> named) {
    Mentions mentions(main, search_);
    std::vector<fs::path> unread;
    if (met_.insert(main).second) unread.push_back(main);
    for (bool has_all = false;; unread.pop_back()) {
      for (const fs::path& spelled : named) {
        std::optional<Route> route = follow(spelled);
        if (!route || !admits(route->file, main)) continue;
        links.merge(route->links);
        if (route->file != main) files.insert(route->file);
        if (met_.insert(route->named).second) unread.push_back(route->named);
      }
      if (unread.empty()) return;
      named = mentions.in(unread.back());
      if (mentions.some_are_computed() && !std::exchange(has_all, true))
        add_every_header(named, main);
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
    if (std::ranges::count(library_.forced, file) > 0) return true;
    if (is_open(file) && !is_secret(file, main)) return true;
    refused.insert(file);
    return false;
  }

  // A program that is a folder may name its own files.
  bool is_secret(const fs::path& file, const fs::path& main) {
    if (!secrets_) secrets_ = secrets_of(problem_);
    for (fs::path place = file; !place.empty(); place = place.parent_path()) {
      if (secrets_->contains(place) && (place == file || !lies_below(main, place))) return true;
      if (library_.withheld != nullptr && library_.withheld->contains(place) &&
          !lies_below(main, place))
        return true;
    }
    return has_extension(file, {".in", ".ans", ".out"});
  }

  // Headers may have no extension, as the standard library's, but so may programs.
  void add_every_header(std::vector<fs::path>& named, const fs::path& main) {
    constexpr std::size_t kHead = 4096;
    for (const fs::path& folder : search_) {
      for (const fs::path& file : list_files(folder)) {
        if (!has_extension(file, {"", ".h", ".hpp", ".hh", ".hxx", ".inc", ".ipp", ".tcc"}) ||
            !is_open(file) || is_secret(file, main))
          continue;
        if (file.has_extension() || read_file(file, kHead).find('\0') == std::string::npos)
          named.push_back(file);
      }
    }
  }

  const Library& library_;
  const Problem& problem_;
  std::vector<fs::path> search_;
  std::vector<fs::path> open_;
  std::optional<std::set<fs::path>> secrets_;
  std::set<fs::path> met_;
};

}  // namespace

std::set<fs::path> secrets_of(const Problem& problem) {
  std::set<fs::path> secrets;
  const auto add = [&](const fs::path& path) {
    if (!path.empty()) secrets.insert(fs::weakly_canonical(fs::absolute(path)));
  };
  if (problem.solution.source) add(problem.solution.source->path);
  for (const Group& group : problem.groups) {
    for (const TestSource& test : group.tests) {
      add(test.input);
      add(test.answer);
    }
  }
  return secrets;
}

std::vector<fs::path> add_library(const Library& library, const Problem& problem, Source& source) {
  const bool is_folder = fs::is_directory(source.path);
  const fs::path home =
      fs::canonical(is_folder ? source.path : fs::absolute(source.path).parent_path());
  LibraryReader reader(library, problem);
  const std::vector<fs::path> mains =
      is_folder ? list_files(home) : std::vector{home / source.path.filename()};
  for (const fs::path& main : mains) reader.read_program(main, library.forced);
  const std::set<fs::path> named = reader.files;
  for (const fs::path& main : mains) reader.read_program(main, library.unnamed);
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
  for (const fs::path& file : reader.files) {
    if (named.contains(file)) {
      source.helpers[name_of(file)] = file;
    } else {
      source.texts[name_of(file)] = read_file(file);
    }
  }
  for (const auto& [link, target] : reader.links) source.links[name_of(link)] = name_of(target);
  for (const fs::path& folder : reader.search()) source.search.push_back(name_of(folder));
  if (top != home) source.place = name_of(home);
  if (is_folder && top != home && fs::is_regular_file(home / source.entry))
    source.entry.insert(0, source.place + "/");
  return refused;
}

}  // namespace gauntlet
