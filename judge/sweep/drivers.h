#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/sweep/sweep_file.h"

namespace gauntlet::judge::sweeps {

// What a driver says of itself, in the words of verification-helper and competitive-verifier.
struct DriverNotes {
  std::vector<std::string> problems;  // the different addresses or paths that it names
  bool ignore = false;
};

// `text` has LF line ends.
DriverNotes read_driver_notes(const std::string& text);

// Adds the programs that `globs` match to the problems that they name.
void add_drivers(const Node& globs, SweepFile& sweep);

// Drivers whose problem is not to be had.
class LostDrivers {
 public:
  void add(const std::string& driver, const SweptProblem& problem);
  // A UserError that names each cause, if there are any.
  void refuse(const fs::path& sweep) const;

 private:
  std::map<std::string, std::vector<std::string>> by_cause_;
  std::set<std::string> labels_;
};

}  // namespace gauntlet::judge::sweeps
