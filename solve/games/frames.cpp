#include "solve/games/frames.h"

#include <algorithm>

namespace gauntlet::solve {
namespace {

constexpr std::size_t kFrameWidth = 15;
constexpr std::size_t kFramesInStrip = 5;

std::string draw_row(const std::vector<Glyph>& row, bool colour) {
  std::string text;
  for (const Glyph& glyph : row) text += painted({&glyph.symbol, 1}, glyph.colour, colour) + ' ';
  return text.append(kFrameWidth - 2 * row.size(), ' ');
}

void end_line(std::string& text) {
  while (text.ends_with(' ')) text.pop_back();
  text += '\n';
}

}  // namespace

std::string draw_frames(const std::vector<Frame>& frames, bool colour) {
  std::string text;
  for (std::size_t first = 0; first < frames.size(); first += kFramesInStrip) {
    const std::size_t end = std::min(first + kFramesInStrip, frames.size());
    std::size_t height = 0;
    for (std::size_t i = first; i < end; ++i) {
      std::string title = frames[i].title;
      title.resize(kFrameWidth, ' ');
      text += title;
      height = std::max(height, frames[i].rows.size());
    }
    end_line(text);
    for (std::size_t row = 0; row < height; ++row) {
      for (std::size_t i = first; i < end; ++i) {
        const auto& rows = frames[i].rows;
        text += row < rows.size() ? draw_row(rows[row], colour) : draw_row({}, colour);
      }
      end_line(text);
    }
    text += '\n';
  }
  return text;
}

}  // namespace gauntlet::solve
