#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/problem/problem.h"

// What the loaders of other judges' formats have in common.
namespace gauntlet {

class Cache;

// A package may come from a stranger, and reports show its data. So a link must lead to something
// in the package, or in the contest around it; any other is a UserError.
void check_link(const fs::path& path, const fs::path& package);

// The file that a package names at `at`. One that is missing or lies outside is a UserError.
fs::path package_file(const fs::path& package, const fs::path& relative, const Position& at);

// A checker, generator or validator, with the files around it that it names.
Source jury_program(const fs::path& path);

// For a program that its judge starts in `folder` of the package: gives it the files there that its
// arguments name.
void add_argument_files(const fs::path& package, const fs::path& folder, const Position& at,
                        Invocation& call);

// A file in the cache with this content.
fs::path stored_file(std::string_view content, Cache& cache);

// The words of a command, with quotes and backslashes as a shell takes them.
std::vector<std::string> command_words(std::string_view line, const Position& at);

// Whether the file holds any of the texts.
bool file_mentions(const fs::path& file, const std::vector<std::string_view>& texts);

// A key's value; null if the key is missing or has none.
const Node* value_of(const Node& map, std::string_view key);

// A positive number of seconds, or of MiB.
Duration read_seconds(const Node& node);
Bytes read_mebibytes(const Node& node);

}  // namespace gauntlet
