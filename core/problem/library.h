#pragma once

#include <set>
#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {

// Folders of headers and modules that a program may use where they lie.
struct Library {
  std::vector<fs::path> search;   // as for -I or PYTHONPATH
  std::vector<fs::path> open;     // further folders, whose files it may name by a relative path
  fs::path top;                   // where the files' names start, if they all lie below it
  std::vector<fs::path> forced;   // files that count as named, wherever they lie
  std::vector<fs::path> unnamed;  // files that it may reach without naming them; given as `texts`
  const std::set<fs::path>* withheld =
      nullptr;  // further real files and folders that it never gets
};

// The real paths of a problem's tests and reference.
std::set<fs::path> secrets_of(const Problem& problem);

// Gives a program of `problem` the files that it names in the library, or in the folders that the
// problem includes, laid out and linked as they are on disk. It gets no hidden file, no test and
// not the reference. Returns the files that it names elsewhere, which it does not get either.
std::vector<fs::path> add_library(const Library& library, const Problem& problem, Source& source);

}  // namespace gauntlet
