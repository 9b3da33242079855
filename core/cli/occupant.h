#pragma once

#include <optional>
#include <string>

#include "core/base/path.h"

// What an existing file is, judged by its name and its first bytes.
namespace gauntlet {

// Whether it starts as a report of ours does.
bool is_our_report(const fs::path& file);
// Whether it is a table with the first headings of `model`, as a filled-in gradebook is.
bool is_copy_of(const fs::path& file, const fs::path& model);

// What it seems to be, such as "a program", if it cannot be an earlier report; or an earlier find.
std::optional<std::string> not_a_report(const fs::path& file);
std::optional<std::string> not_a_found_input(const fs::path& file);

}  // namespace gauntlet
