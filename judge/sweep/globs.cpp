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

void add_matches(const fs::path& folder, const fs::path& relative, const std::string& part,
                 std::vector<fs::path>& matches) {
  if (!is_glob(part)) {
    if (fs::exists(fs::absolute(relative / part, fs::absolute(folder)))) {
      matches.push_back(relative / part);
    }
    return;
  }
  if (part == "**") matches.push_back(relative);
  for (const fs::path& child : children_of(folder, relative)) {
    if (part != "**") {
      if (glob_matches(part, child.filename().string())) matches.push_back(child);
    } else if (fs::is_directory(fs::symlink_status(fs::absolute(child, fs::absolute(folder))))) {
      add_matches(folder, child, part, matches);
    }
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
