#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/intake/matching.h"

namespace gauntlet::judge {

// Starts the reason of a submission that holds no program at all.
constexpr std::string_view kNothingToRun = "nothing to run: ";

struct Choice {
  Submission submission;
  std::vector<std::string> files;  // of the program, by the student's names
  std::vector<std::string> notes;  // on what was set aside
};

// Whether a file is source code or an executable.
using ProgramTest = std::function<bool(const fs::path&)>;

// The program that `files`, which are the hand-in's, hold for one problem. It is copied into the
// new folder `stage` under the student's own names, without wrapping folders, documents and
// replaced versions. Which file to start is left to the build. With nothing handed in for the
// problem the submission is SKIP, and with nothing usable CE.
Choice choose_program(const HandIn& hand_in, const std::vector<HandedFile>& files,
                      const Match& match, const ProgramTest& is_program, const fs::path& stage);

}  // namespace gauntlet::judge
