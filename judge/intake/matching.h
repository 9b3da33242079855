#pragma once

#include <string>
#include <vector>

#include "judge/intake/contents.h"

namespace gauntlet::judge {

// Which of a student's files belong to one problem of an assignment. Patterns are those of the
// shell, in any letter case. A name that fits several problems goes to the longest pattern.
struct Match {
  std::vector<std::string> patterns;  // none for all files
  std::vector<std::string> others;    // of the other problems
};

// A folder that fits, unless it also holds another problem's files; or else the files that fit.
std::vector<HandedFile> matching_files(const std::vector<HandedFile>& files, const Match& match);

// Those of `files` below `folder` that the code of `chosen` mentions by name, directly or not.
std::vector<HandedFile> helper_files(const std::vector<HandedFile>& chosen,
                                     std::vector<HandedFile> files, const fs::path& folder);

// The "-3" of lab-3.h is no mark of a copy if the student's code, an included file or a problem's
// pattern has it too. Sets HandedFile::own_name for such files.
void keep_own_names(std::vector<HandedFile>& files, const std::vector<std::string>& patterns,
                    const std::vector<fs::path>& includes);

// A file's name without the marks that a course system adds to a resubmission.
fs::path plain_name(const HandedFile& file);

}  // namespace gauntlet::judge
