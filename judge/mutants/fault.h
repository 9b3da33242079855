#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/mutants/lexer.h"

namespace gauntlet::judge {

// One small change to a program, of a kind that people make by mistake.
struct Fault {
  struct Edit {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string text;
  };

  int line = 0;
  std::string change;       // "'<' became '<='"
  std::vector<Edit> edits;  // in order, and apart
};

// Every fault that can be planted in the program, in the order of its text: comparisons, constants
// that are off by one, narrower numbers, dropped statements, and loops that run at most once or
// twice. This goes by tokens, so a few of them may not compile.
std::vector<Fault> find_faults(std::string_view program, Syntax syntax);

std::string plant(std::string program, const Fault& fault);

}  // namespace gauntlet::judge
