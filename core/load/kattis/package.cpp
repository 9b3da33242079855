#include "core/load/kattis/package.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"

namespace gauntlet::kattis {
namespace {

bool asks_for_python2(const fs::path& file) {
  if (extension_of(file) != ".py" || !fs::is_regular_file(file)) return false;
  const std::string first_line = split(read_file(file, 100), '\n')[0];
  return first_line.starts_with("#!") && first_line.find("python2") != std::string::npos;
}

bool has_proper_name(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  return name[0] != '-' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.-") == std::string::npos;
}

}  // namespace

void warn_of_ignored_files(const Package& package) {
  std::vector<fs::path> ignored;
  for (const fs::path& folder : children_of(package.folder)) {
    const std::string name = folder.filename().string();
    const bool matters =
        name == "data" || name == "submissions" || name.find("validator") != std::string::npos;
    if (!matters || !fs::is_directory(folder)) continue;
    for (const fs::path& file : list_files(folder)) {
      const fs::path relative = file.lexically_relative(package.folder);
      if (!std::all_of(relative.begin(), relative.end(), has_proper_name))
        ignored.push_back(relative);
    }
  }
  if (ignored.empty()) return;
  note(
      fmt::format("warning: ignoring {}, such as '{}': the format allows only letters, digits, "
                  "'_', '.' and '-' in a name",
                  counted(ignored.size(), "file"), ignored[0].string()));
}

std::vector<fs::path> children_of(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<fs::path> children = list_folder(folder);
  std::erase_if(children, [](const fs::path& path) { return !has_proper_name(path); });
  std::sort(children.begin(), children.end());
  return children;
}

std::vector<std::string> languages_for(const std::string& code) {
  if (code == "python3" || code == "python3numpy") return {"python", "pypy"};
  if (code == "bash") return {"shell"};
  return {code};
}

Source source_of(const Package& package, const fs::path& path) {
  Source source{.path = path,
                .substitutions = package.constants,
                .included_substitutions = package.constants,
                .runs_beside_own_files = true};
  source.capital_c_is_cpp = source.follows_links = true;
  const std::vector<fs::path> files =
      fs::is_directory(path) ? children_of(path) : std::vector{path};
  if (std::any_of(files.begin(), files.end(), asks_for_python2)) source.language = "python2";
  return source;
}

bool is_supporting_file(const fs::path& path) {
  const std::string extension = extension_of(path);
  if (extension == ".disabled") return true;
  if (fs::is_directory(path)) return false;
  for (const char* other : {".h", ".hpp", ".md", ".txt", ".yaml", ".pdf", ".in", ".ans", ".out",
                            ".o", ".class", ".pyc", ".exe", ".bak", ".orig"}) {
    if (extension == other) return true;
  }
  return lower_case(path.stem().string()) == "readme";
}

}  // namespace gauntlet::kattis
