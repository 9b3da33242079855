#include "core/toolchain/paths.h"

#include <glob.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/text.h"

namespace gauntlet::toolchain {
namespace {

// The root holds everything, and what these folders hold is not stored anywhere.
bool can_be_watched(std::string_view path) {
  return path.find_first_not_of("/.") != path.npos && !is_within(path, "/proc") &&
         !is_within(path, "/sys") && (!is_within(path, "/dev") || path.starts_with("/dev/shm/"));
}

bool fits_in_path(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x80 || std::isalnum(byte) != 0 ||
         std::string_view("/._-+@~%").find(c) != std::string_view::npos;
}

void add_path(std::string_view path, Words& paths) {
  constexpr std::size_t kLongest = 4096;
  while (path.ends_with('/') || path.ends_with('*')) path.remove_suffix(1);
  if (path.size() < kLongest && can_be_watched(path)) paths.emplace_back(path);
}

}  // namespace

std::string variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

std::string expand_start(const std::string& path) {
  const std::string first = path.substr(0, path.find('/'));
  if (first != "~" && !first.starts_with('$')) return path;
  const std::string start = variable(first == "~" ? "HOME" : first.substr(1));
  return start.empty() ? "" : start + path.substr(first.size());
}

Words paths_matching(const std::string& pattern) {
  Words paths;
  glob_t matches{};
  if (::glob(expand_start(pattern).c_str(), 0, nullptr, &matches) == 0) {
    paths.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  ::globfree(&matches);
  return paths;
}

bool is_within(std::string_view path, std::string_view folder) {
  while (folder.ends_with('/')) folder.remove_suffix(1);
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

bool is_within_any(std::string_view path, const Words& folders) {
  return std::any_of(folders.begin(), folders.end(),
                     [&](const std::string& folder) { return is_within(path, folder); });
}

bool is_system_path(std::string_view path) {
  for (const char* folder : {"/usr/src", "/usr/local/src"}) {
    if (is_within(path, folder)) return false;
  }
  for (const char* folder : {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc"}) {
    if (is_within(path, folder)) return true;
  }
  return false;
}

Words paths_in_command(const Words& words) {
  Words paths;
  for (std::string word : words) {
    std::replace_if(
        word.begin(), word.end(), [](char c) { return c == ',' || c == '='; }, ':');
    for (const std::string& piece : split(word, ':')) {
      // A space may be a part of the path, or the word a whole script.
      Words readings = split_words(piece);
      if (readings.size() > 1) readings.push_back(piece);
      for (const std::string& reading : readings) {
        const std::size_t start = reading.find('/');
        if (start == reading.npos) continue;
        const bool after_option =
            (reading[0] == '-' || reading[0] == '@') && reading.find_first_of(".{ ") > start;
        if (start == 0 || after_option) add_path(reading.substr(start), paths);
      }
    }
  }
  return paths;
}

Words paths_in_text(std::string_view text) {
  Words paths;
  for (std::size_t start = 0; (start = text.find('/', start)) != text.npos;) {
    const std::string_view rest = text.substr(start);
    const std::size_t size =
        std::find_if_not(rest.begin(), rest.end(), fits_in_path) - rest.begin();
    const char before = start > 0 ? text[start - 1] : ' ';
    const std::size_t sign = start > 0 ? text.find_last_not_of(" \"'", start - 1) : text.npos;
    const bool written =
        sign != text.npos && text[sign] == '>' && !text.substr(0, sign).ends_with('=');
    const bool has_folder = rest.substr(0, size).find('/', 2) != rest.npos && rest[1] != '/';
    if (has_folder && !written && !fits_in_path(before) && before != '!' && before != ')' &&
        before != '}') {
      add_path(rest.substr(0, size), paths);
      // Between quotes it may go on past a space.
      const std::size_t end = rest.substr(0, size + 256).find_first_of("\"'\n");
      if ((before == '"' || before == '\'') && end != rest.npos && end > size) {
        add_path(rest.substr(0, end), paths);
      }
    }
    // It climbs out of the work folder.
    if (text.substr(0, start).ends_with("..") && rest.starts_with("/../")) {
      for (const std::string& path : outside_paths(".." + std::string(rest.substr(0, size)))) {
        add_path(path, paths);
      }
    }
    start += size;
  }
  return paths;
}

Words outside_paths(const std::string& path) {
  if (path.starts_with('/')) return {path};
  const fs::path plain = fs::path(path).lexically_normal();
  if (!plain.string().starts_with("../")) return {};
  // With namespaces the work folder lies in the root; otherwise two deep in a temporary folder.
  const std::string temporary = variable("TMPDIR").empty() ? "/tmp" : variable("TMPDIR");
  Words paths;
  for (const std::string& work : {std::string("/work"), temporary + "/run/work"}) {
    fs::path place = work;
    for (const fs::path& part : plain) {
      if (part != "..") place /= part;
      if (part == ".." && place.has_parent_path()) place = place.parent_path();
    }
    paths.push_back(place.string());
  }
  return paths;
}

}  // namespace gauntlet::toolchain
