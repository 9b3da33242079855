#pragma once

#include <string>

namespace gauntlet::judge {

// The kind of machine, as far as it decides how long a program takes: "x86_64 AMD EPYC 7543".
std::string machine_kind();

}  // namespace gauntlet::judge
