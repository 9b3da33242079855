#include "solve/games/puyo.h"

#include <algorithm>

#include <fmt/core.h>

#include "solve/games/frames.h"
#include "solve/games/puyo_field.h"

namespace gauntlet::solve::puyo {
namespace {

Frame draw_field(std::string title, const Field& field, Cells popping, int height) {
  constexpr std::array kInks{Colour::kRed, Colour::kGreen, Colour::kBlue, Colour::kMagenta,
                             Colour::kYellow};
  Frame frame{std::move(title)};
  for (int level = height - 1; level >= 0; --level) {
    std::vector<Glyph>& row = frame.rows.emplace_back(kWidth);
    for (int column = 0; column < kWidth; ++column) {
      const char symbol = field.at(level, column);
      if (symbol == '.') continue;
      const bool pops = (popping & cell_at(level, column)) != 0;
      row[column] = {pops ? static_cast<char>(symbol - 'A' + 'a') : symbol,
                     kInks[kColours.find(symbol)]};
    }
  }
  return frame;
}

}  // namespace

Answer solve(std::string_view input) {
  Field field(input);
  const int height = field.height();
  int links = 0;
  Link most;
  Link last;
  Link cause;  // the link before the last, whose fall set that off
  for (Link link = field.pop(); link.groups > 0; link = field.pop()) {
    ++links;
    most.groups = std::max(most.groups, link.groups);
    most.colours = std::max(most.colours, link.colours);
    most.largest = std::max(most.largest, link.largest);
    cause = last;
    last = link;
  }
  // With a fifth puyo, the link would not depend on where each of them is.
  const Extent place = extent_of(count(last.popped) == 4 ? last.popped : 0);
  const Descent descent = descent_between(cause, last);
  return {.text = std::to_string(links) + '\n',
          .probes = {{"answer", links},
                     {"near_answer", field.contacts()},
                     {"height", height},
                     {"left", field.puyos()},
                     {"groups", most.groups},
                     {"colours", most.colours},
                     {"largest", most.largest},
                     {"level", place.bottom},
                     {"column", place.left},
                     {"width", place.left == 0 ? 0 : place.right - place.left + 1},
                     {"fall", descent.fall},
                     {"gaps", descent.gaps}}};
}

std::string trace(std::string_view input, bool colour) {
  Field field(input);
  const int height = std::max(field.height(), 1);
  std::vector<Frame> frames;
  while (true) {
    const Field before = field;
    const Link link = field.pop();
    if (link.groups == 0) break;
    frames.push_back(
        draw_field(fmt::format("link {}", frames.size() + 1), before, link.popped, height));
  }
  frames.push_back(draw_field("nothing pops", field, 0, height));
  return draw_frames(frames, colour);
}

}  // namespace gauntlet::solve::puyo
