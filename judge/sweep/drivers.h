#pragma once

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

}  // namespace gauntlet::judge::sweeps
