#pragma once

#include <map>
#include <set>

#include "judge/sweep/entrants.h"

namespace gauntlet::judge::sweeps {

// Decides which files around it each program of a sweep gets.
class LibraryAccess {
 public:
  LibraryAccess(const SweepFile& sweep, Toolchains& toolchains);

  // Keeps a problem's programs and tests, and its entrants, from all programs but drivers.
  void withhold(const Problem& problem, const std::vector<Entrant>& entrants);

  // Adds the files that the entrant's `source` needs under its flags, and warns of those that it
  // names and does not get.
  void give(const Problem& problem, const Entrant& entrant, Source& source);

 private:
  std::map<std::size_t, fs::path> forced_files(const std::vector<std::string>& flags) const;
  const std::vector<fs::path>& standard_namesakes(const std::string& language);

  const SweepFile& sweep_;
  const fs::path folder_;
  Toolchains& toolchains_;
  std::set<fs::path> withheld_;
  std::set<fs::path> refused_;
  std::map<std::string, std::vector<fs::path>> namesakes_;  // by language
};

}  // namespace gauntlet::judge::sweeps
