#include "judge/intake/matching.h"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/toolchain/code_text.h"
#include "judge/intake/course_names.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

constexpr std::size_t kMostCodeBytes = 1 << 20;

// The length of the longest pattern that fits `name` or an end of it; 0 if none does.
std::size_t fit(const fs::path& name, const std::vector<std::string>& patterns) {
  std::size_t longest = 0;
  fs::path end;
  for (auto part = name.rbegin(); part != name.rend(); ++part) {
    end = end.empty() ? *part : *part / end;
    for (const std::string& pattern : patterns) {
      if (::fnmatch(pattern.c_str(), end.c_str(), FNM_CASEFOLD | FNM_PATHNAME) == 0) {
        longest = std::max(longest, pattern.size());
      }
    }
  }
  return longest;
}

enum class Claim { kNobodys, kOurs, kOthers };

Claim claim(const fs::path& name, const fs::path& plain, const Match& match) {
  const std::size_t ours = std::max(fit(name, match.patterns), fit(plain, match.patterns));
  const std::size_t others = std::max(fit(name, match.others), fit(plain, match.others));
  return others > ours ? Claim::kOthers : ours > 0 ? Claim::kOurs : Claim::kNobodys;
}

// What the innermost of a file's folders that fits any problem says.
Claim folder_claim(const HandedFile& file, const Match& match) {
  fs::path plain = plain_name(file).parent_path();
  for (fs::path folder = file.name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
    if (const Claim found = claim(folder, plain, match); found != Claim::kNobodys) return found;
    plain = plain.parent_path();
  }
  return Claim::kNobodys;
}

// The identifiers on the lines of a file that are not comments.
void add_words(const fs::path& file, std::set<std::string>& words) {
  for (std::string& line : split_lines(read_file(file, kMostCodeBytes))) {
    const std::string_view start = trim(line);
    if (start.starts_with("//") || start.starts_with("/*") || start.starts_with("* ") ||
        (start.starts_with('#') && start.find("include") == std::string_view::npos)) {
      continue;
    }
    std::ranges::replace_if(
        line,
        [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '_' && c != '-'; },
        ' ');
    for (std::string& word : split_words(line)) words.insert(std::move(word));
  }
}

bool is_marked(const HandedFile& file) {
  return file.fault.empty() && !file.name.empty() && !file.upload->version.empty() &&
         earlier_names(file.name.begin()->string()).size() > 1;
}

// Whether two C or C++ files are parts of one program rather than versions of one file.
bool are_parts(const HandedFile& a, const HandedFile& b) {
  if (!is_one_of(extension_of(a.name), ".c .cpp .cc .cxx")) return false;
  std::set<std::string> lines;
  std::size_t all = 0;
  int mains = 0;
  for (const HandedFile* file : {&a, &b}) {
    const std::string text = read_file(file->path, kMostCodeBytes);
    mains += toolchain::defines_main(text) ? 1 : 0;
    std::set<std::string> own;
    for (const std::string& line : split_lines(text)) {
      if (line.find('(') != line.npos && line.find_first_of(" \t") > 0) own.insert(line);
    }
    all += own.size();
    lines.merge(own);
  }
  // Versions would define some function twice.
  return mains < 2 && lines.size() == all;
}

}  // namespace

void keep_own_names(std::vector<HandedFile>& files, const std::vector<std::string>& patterns,
                    const std::vector<fs::path>& includes) {
  if (std::ranges::none_of(files, is_marked)) return;
  std::set<std::string> words;
  for (const HandedFile& file : files) {
    if (file.fault.empty() && !is_document(file.name)) add_words(file.path, words);
  }
  for (const fs::path& include : includes) {
    for (const fs::path& file :
         fs::is_directory(include) ? list_files(include) : std::vector{include})
      add_words(file, words);
  }
  std::map<fs::path, std::vector<HandedFile*>> namesakes;
  for (HandedFile& file : files) {
    if (file.name.empty() || !file.fault.empty()) continue;
    if (file.archives == 0) namesakes[plain_name(file)].push_back(&file);
    if (!is_marked(file)) continue;
    const std::vector<std::string> names = earlier_names(file.name.begin()->string());
    std::size_t best_fit = fit(names.back(), patterns);
    for (auto name = names.rbegin() + 1; name != names.rend(); ++name) {
      const std::size_t own_fit = fit(*name, patterns);
      if (own_fit > best_fit || words.contains(fs::path(*name).stem().string()))
        file.own_name = *name;
      best_fit = std::max(best_fit, own_fit);
    }
  }
  for (const auto& [name, alike] : namesakes) {
    bool parts = alike.size() > 1;
    for (std::size_t i = 1; parts && i < alike.size(); ++i)
      parts = are_parts(*alike[i - 1], *alike[i]);
    for (HandedFile* file : alike) {
      if (parts && file->own_name.empty()) file->own_name = file->name.string();
    }
  }
}

std::vector<HandedFile> matching_files(const std::vector<HandedFile>& files, const Match& match) {
  if (match.patterns.empty()) return files;
  std::vector<HandedFile> by_name;
  std::vector<HandedFile> by_folder;
  bool folder_is_shared = false;
  for (const HandedFile& file : files) {
    const Claim own = claim(file.name, plain_name(file), match);
    if (own == Claim::kOurs) by_name.push_back(file);
    if (folder_claim(file, match) != Claim::kOurs) continue;
    by_folder.push_back(file);
    folder_is_shared = folder_is_shared || own == Claim::kOthers;
  }
  return by_folder.empty() || folder_is_shared ? by_name : by_folder;
}

std::vector<HandedFile> helper_files(const std::vector<HandedFile>& chosen,
                                     std::vector<HandedFile> files, const fs::path& folder) {
  std::erase_if(files, [&](const HandedFile& file) {
    const fs::path name = plain_name(file);
    return !file.fault.empty() || lower_case(name.stem().string()) == "main" ||
           (!folder.empty() && !name.string().starts_with(folder.string() + "/")) ||
           std::ranges::count(chosen, name, plain_name) > 0;
  });
  std::vector<HandedFile> found = chosen;
  for (std::size_t done = 0; done < found.size() && !files.empty();) {
    std::set<std::string> words;
    for (; done < found.size(); ++done) add_words(found[done].path, words);
    const auto mentioned = std::stable_partition(
        files.begin(), files.end(),
        [&](const HandedFile& file) { return !words.contains(plain_name(file).stem().string()); });
    found.insert(found.end(), mentioned, files.end());
    files.erase(mentioned, files.end());
  }
  return {found.begin() + chosen.size(), found.end()};
}

fs::path plain_name(const HandedFile& file) {
  if (file.upload->version.empty() || file.name.empty()) return file.name;
  const std::string name = file.name.string();
  const std::size_t slash = std::min(name.find('/'), name.size());
  return (file.own_name.empty() ? without_copy_marks(name.substr(0, slash)) : file.own_name) +
         name.substr(slash);
}

}  // namespace gauntlet::judge
