#include "judge/sweep/library_access.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/problem/library.h"
#include "core/run/building.h"
#include "core/toolchain/code_text.h"
#include "core/toolchain/toolchains.h"

namespace gauntlet::judge::sweeps {

LibraryAccess::LibraryAccess(const SweepFile& sweep, Toolchains& toolchains)
    : sweep_(sweep), folder_(fs::absolute(sweep.path).parent_path()), toolchains_(toolchains) {}

void LibraryAccess::withhold(const Problem& problem, const std::vector<Entrant>& entrants) {
  if (sweep_.library.empty() || sweep_.library_is_implied) return;
  const auto add = [&](const Source& source) {
    withheld_.insert(fs::weakly_canonical(fs::absolute(source.path)));
  };
  withheld_.merge(secrets_of(problem));
  for (const Source* source : own_programs(problem)) add(*source);
  for (const KnownSubmission& known : problem.submissions) add(known.source);
  for (const Entrant& entrant : entrants) add(entrant.source);
}

// The files of the sweep that "-include NAME" names, by the place of NAME among the flags.
std::map<std::size_t, fs::path> LibraryAccess::forced_files(
    const std::vector<std::string>& flags) const {
  std::vector<fs::path> folders = sweep_.library;
  folders.insert(folders.begin(), folder_);
  std::map<std::size_t, fs::path> files;
  for (std::size_t at = 1; at < flags.size(); ++at) {
    if (!toolchain::forces_a_header(flags[at - 1]) || flags[at].starts_with('/')) continue;
    for (const fs::path& folder : folders) {
      if (fs::is_regular_file(folder / flags[at]))
        files.emplace(at, fs::canonical(folder / flags[at]));
    }
  }
  return files;
}

// A module of the library that has a standard one's name takes its place, whoever imports it.
const std::vector<fs::path>& LibraryAccess::standard_namesakes(const std::string& language) {
  const auto [known, is_new] = namesakes_.try_emplace(language);
  if (!is_new) return known->second;
  for (const std::string& file : toolchains_.standard_modules(language)) {
    for (const fs::path& folder : sweep_.library) {
      if (fs::is_regular_file(folder / file)) known->second.push_back(fs::canonical(folder) / file);
    }
  }
  return known->second;
}

void LibraryAccess::give(const Problem& problem, const Entrant& entrant, Source& source) {
  if (!source.helpers.empty() || !source.place.empty() || source.may_use_scripts) return;
  const std::map<std::size_t, fs::path> forced = forced_files(source.flags);
  if (sweep_.library.empty() && problem.submission_defaults.includes.empty() && forced.empty())
    return;
  Library library{.top = folder_};
  if (entrant.is_driver || !sweep_.library_is_implied) library.search = sweep_.library;
  if (!library.search.empty()) library.unnamed = standard_namesakes(entrant.language);
  // A driver is the maintainer's own, so it may also name the files around it.
  if (entrant.is_driver) library.open = {folder_, source.path.parent_path()};
  if (!entrant.is_driver) library.withheld = &withheld_;
  for (const auto& [at, file] : forced) library.forced.push_back(file);

  for (const fs::path& file : add_library(library, problem, source)) {
    if (sweep_.library.empty() || !refused_.insert(file).second) continue;
    note(fmt::format("warning: {} names {}, which is no part of the library, and does not get it",
                     entrant.name, file.string()));
  }
  for (const auto& [at, wanted] : forced) {
    for (const auto& [name, file] : source.helpers) {
      if (file == wanted) source.flags[at] = name;
    }
  }
}

}  // namespace gauntlet::judge::sweeps
