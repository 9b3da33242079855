#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/compare/builtin.h"
#include "core/problem/package_files.h"

namespace gauntlet {
struct Host;
}

// The parts of loading a Kattis package, in the order in which they run.
namespace gauntlet::kattis {

// What problem.yaml says that the other parts depend on.
struct Package {
  enum class Version { kLegacy, kDraft, k2025 };

  fs::path folder;
  Version version = Version::kLegacy;
  bool is_flat = false;  // DOMjudge's older layout: X.in, X.out and the submissions lie at the top
  bool scoring = false;
  bool interactive = false;
  bool custom_validator = false;
  bool validator_scores = true;
  bool states_output_limit = false;
  std::vector<std::string> validator_flags;
  std::map<std::string, std::string> constants;  // by "{{name}}"

  bool legacy() const { return version == Version::kLegacy; }
  Repeats repeats() const {
    return version == Version::k2025 ? Repeats::kRefused : Repeats::kLastWins;
  }
};

Package read_metadata(const fs::path& folder, Problem& problem);
void warn_of_ignored_files(const Package& package);
void read_programs(const Package& package, Problem& problem);
// Returns the program that is to write the missing answers, if the package names one.
std::optional<Source> read_tests(const Package& package, Problem& problem, Host& host);
void read_submissions(const Package& package, Problem& problem, Host& host);

// A folder's children in the package's own order, without those that the format says to ignore.
// A missing folder has none.
std::vector<fs::path> children_of(const fs::path& folder);
// Our languages for one of Kattis's codes. One that we lack keeps its code.
std::vector<std::string> languages_for(const std::string& code);
// The file or folder as a program, with the package's constants.
Source source_of(const Package& package, const fs::path& path);
// Whether a file beside the programs is none itself, but a header, a note or a leftover.
bool is_supporting_file(const fs::path& path);

}  // namespace gauntlet::kattis
