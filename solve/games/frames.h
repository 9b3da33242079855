#pragma once

#include <string>
#include <vector>

#include "core/base/terminal.h"

namespace gauntlet::solve {

struct Glyph {
  char symbol = '.';
  Colour colour = Colour::kDim;
};

// One picture of a board.
struct Frame {
  std::string title;
  std::vector<std::vector<Glyph>> rows;  // from the top
};

// Frames side by side, in as many strips as an 80-column terminal needs. Each strip ends with a
// blank line.
std::string draw_frames(const std::vector<Frame>& frames, bool colour);

}  // namespace gauntlet::solve
