#pragma once

#include <string>
#include <string_view>

#include "core/toolchain/language.h"

// Finding the paths that settings, commands and programs name.
namespace gauntlet::toolchain {

// The value of an environment variable; empty if it is not set.
std::string variable(const std::string& name);
// Fills in a leading ~ or $VARIABLE.
std::string expand_start(const std::string& path);
Words paths_matching(const std::string& pattern);

// Whether `path` is `folder` or lies below it, going by their spelling.
bool is_within(std::string_view path, std::string_view folder);
bool is_within_any(std::string_view path, const Words& folders);
// Whether it is a part of the system, which every sandbox shows.
bool is_system_path(std::string_view path);

// The absolute paths in arguments and settings: -I/a, -Wl,-rpath,/b, PYTHONPATH=/c:/d, /e/*.
Words paths_in_command(const Words& words);
// The paths in a program's text that lead outside its folder, but for those that it redirects
// output to.
Words paths_in_text(std::string_view text);

// Where a path may lead from a sandbox's work folder. That is nowhere unless it is absolute or
// starts with "..".
Words outside_paths(const std::string& path);

}  // namespace gauntlet::toolchain
