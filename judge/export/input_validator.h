#pragma once

#include <map>
#include <string>

#include "gen/description/description.h"

namespace gauntlet::judge::exporting {

// A Python program that accepts exactly the inputs that a description does. `groups` has one for
// each value of its --group option, and under "" the one for any other.
std::string input_validator(const std::map<std::string, gen::Description>& groups);

}  // namespace gauntlet::judge::exporting
