#pragma once

#include <string_view>
#include <vector>

#include "core/problem/problem.h"

namespace gauntlet {

struct Host;

// Another judge's way to lay out a problem in a folder.
struct Format {
  std::string_view name;
  std::vector<std::string_view> main_files;  // by which a user may name the folder too
  bool (*holds)(const fs::path& folder);
  // Whatever could change a verdict and is not supported is a UserError that names it.
  Problem (*load)(const fs::path& folder, Host& host);
};

// Null if the folder is in no other judge's format. One that we only recognise has a `load` too,
// which stops the run.
const Format* format_of(const fs::path& folder);

// Whether the file is one of the `main_files` of the format that its folder is in.
bool is_main_file(const fs::path& file);

}  // namespace gauntlet
