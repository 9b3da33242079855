#pragma once

#include <string>

#include "gen/grammar/compiler.h"

namespace gauntlet::gen {

const Kinds& all_kinds();

// The definitions that the kinds have in configs/schema/problem.schema.json, as its text.
std::string schema_of_kinds();
// The Python that reads them all, to follow judge/export/assets/reader.py.
std::string python_of_kinds();

}  // namespace gauntlet::gen
