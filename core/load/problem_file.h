#pragma once

#include "core/problem/problem.h"

namespace gauntlet {

// Loads one of our own YAML problem files. The description stays uncompiled.
// Its kept finds lie beside it, or beside the `archive` that it was unpacked from.
Problem load_problem_file(const fs::path& file, const fs::path& archive = {});

// A name for `input_file` or `output_file`: one plain file name.
std::string read_file_name(const Node& node);

}  // namespace gauntlet
