#pragma once

#include <string>

namespace gauntlet {
struct Host;
}

namespace gauntlet::judge {

// The kind of machine, as far as it decides how long a program takes: "x86_64 AMD EPYC 7543".
std::string machine_kind();

// All that a stored result depends on, beyond its run and its test.
std::string setting_of(Host& host);

}  // namespace gauntlet::judge
