#include "judge/sweep/globs.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/problem/expectation.h"

namespace gauntlet::judge::sweeps {
namespace {

std::vector<fs::path> children_of(const fs::path& folder, const fs::path& relative) {
  std::vector<fs::path> children;
  const fs::path parent = fs::absolute(relative, fs::absolute(folder));
  if (!fs::is_directory(parent)) return children;
  for (const fs::path& child : list_folder(parent)) children.push_back(relative / child.filename());
  return children;
}

// "**" follows a link unless that leads into, or above, a folder that it is searching already.
bool leads_elsewhere(const fs::path& link, std::vector<fs::path>& searched) {
  const fs::path target = fs::canonical(link);
  const auto holds = [](const fs::path& outer, const fs::path& inner) {
    return *inner.lexically_relative(outer).begin() != "..";
  };
  for (const fs::path& other : searched) {
    if (holds(other, target) || holds(target, other)) return false;
  }
  searched.push_back(target);
  return true;
}

void add_folders(const fs::path& folder, const fs::path& relative, std::vector<fs::path>& searched,
                 std::vector<fs::path>& matches) {
  matches.push_back(relative);
  for (const fs::path& child : children_of(folder, relative)) {
    const fs::path path = fs::absolute(child, fs::absolute(folder));
    boost::system::error_code broken;
    if (fs::is_directory(path, broken) &&
        (!fs::is_symlink(path) || leads_elsewhere(path, searched)))
      add_folders(folder, child, searched, matches);
  }
}

void add_matches(const fs::path& folder, const fs::path& relative, const std::string& part,
                 std::vector<fs::path>& matches) {
  if (part == "**") {
    const fs::path start = fs::absolute(relative, fs::absolute(folder));
    std::vector<fs::path> searched = {fs::weakly_canonical(start)};
    add_folders(folder, relative, searched, matches);
  } else if (is_glob(part)) {
    for (const fs::path& child : children_of(folder, relative)) {
      if (glob_matches(part, child.filename().string())) matches.push_back(child);
    }
  } else if (fs::exists(fs::absolute(relative / part, fs::absolute(folder)))) {
    matches.push_back(relative / part);
  }
}

}  // namespace

bool is_glob(const std::string& text) { return text.find_first_of("*{") != std::string::npos; }

std::vector<fs::path> expand_glob(const fs::path& folder, const std::string& glob) {
  std::vector<fs::path> matches = {glob.starts_with('/') ? "/" : ""};
  for (const std::string& part : split(glob, '/')) {
    if (part.empty() || part == ".") continue;
    for (const fs::path& match : std::exchange(matches, {})) {
      add_matches(folder, match, part, matches);
    }
    std::ranges::sort(matches, [](const fs::path& a, const fs::path& b) {
      return natural_less(a.string(), b.string());
    });
    matches.erase(std::unique(matches.begin(), matches.end()), matches.end());
  }
  return matches;
}

}  // namespace gauntlet::judge::sweeps
