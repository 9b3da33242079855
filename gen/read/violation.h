#pragma once

#include <string>

namespace gauntlet::gen {

// Why an input does not fit its description.
struct Violation {
  int line = 0;
  int column = 0;
  std::string message;  // names the variable, its value and the bound
};

}  // namespace gauntlet::gen
