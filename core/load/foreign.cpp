#include "core/load/foreign.h"

#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include "core/base/entries.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gauntlet {
namespace {

struct Sign {
  std::string_view format;
  std::string_view file;   // a name, or an extension
  std::string_view words;  // one of which the file holds, if its name alone proves nothing
};

// Rows for one file go from the particular to the general.
constexpr Sign kSigns[] = {
    {"a UOJ task", "problem.conf", ""},
    {"a Luogu task", "config.yml", "timeLimit subtaskId memoryLimit"},
    {"a SIO2 task", "config.yml", "sinol_ time_limit memory_limit scores: title_pl"},
    {"a LemonLime contest", ".cdf", "contestTitle problemTitle"},
    {"a task-maker task in its TOML form", "task.toml", ""},
    {"a SYZOJ task", "data.yml", "subtasks inputFile specialJudge interactor"},
    {"a QDUOJ task", "info", "test_cases"},
    {"a QDUOJ task", "problem.json", "test_case_score"},
    {"a Vijos task", "config.ini", "|"},
    {"an ejudge problem", "problem.cfg", "[problem]"},
    {"a Pisek task", "config", "[task]"},
    {"an rbx problem", "problem.rbx.yml", ""},
    {"a tcframe problem", "spec.cpp", "tcframe"},
    {"a Rime problem", "problem", "problem("},
    {"another judge's task", "config.yml", "score: checker subtask imit"},
    {"another judge's task", "config.yaml", "score: checker subtask imit"},
    {"another judge's task", "config.json", "\"score checker subtask imit"},
    {"another judge's task", "problem.json", "\"score checker subtask imit"},
    {"another judge's task", "problem.toml", ""},
};

bool is_named(const Sign& sign, std::string_view lower_name) {
  return sign.file.starts_with('.') ? lower_name.ends_with(sign.file) : lower_name == sign.file;
}

bool shows(const Sign& sign, const fs::path& file) {
  constexpr std::size_t kMostRead = 1 << 20;
  if (!is_named(sign, lower_case(file.filename().string()))) return false;
  const std::string text = read_file(file, kMostRead);
  const bool is_binary = text.find('\0') != std::string::npos;
  return sign.words.empty() || is_binary ||
         std::ranges::any_of(split_words(sign.words), [&](const std::string& word) {
           return text.find(word) != std::string::npos;
         });
}

std::optional<std::pair<fs::path, std::string_view>> find_sign(const fs::path& folder) {
  if (fs::exists(folder / "config.yml") && fs::is_directory(folder / "prog")) {
    return std::pair(folder / "config.yml", "a SIO2 task");
  }
  const auto may_be_sign = [](std::string_view name) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(kSigns, [&](const Sign& sign) { return is_named(sign, lower); });
  };
  for (const FolderEntry& entry : list_entries(folder, may_be_sign)) {
    if (entry.kind != FolderEntry::Kind::kFile) continue;
    for (const Sign& sign : kSigns) {
      if (shows(sign, entry.path)) return std::pair(entry.path, sign.format);
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_foreign_task(const fs::path& folder) {
  return !fs::exists(folder / "problem.yaml") && find_sign(folder);
}

Problem refuse_foreign_task(const fs::path& folder, Host& /*host*/) {
  const auto [file, format] = find_sign(folder).value();
  throw UserError(Position{file.string()},
                  fmt::format("this is {}, whose limits, checker and subtasks we cannot read; "
                              "state them in a problem file that names its tests",
                              format));
}

}  // namespace gauntlet
