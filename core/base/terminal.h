#pragma once

#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/units.h"

namespace gauntlet {

// Whether `stream` is a terminal and NO_COLOR is not set.
bool use_colour(std::FILE* stream);

enum class Colour { kPlain, kBold, kDim, kRed, kGreen, kYellow, kBlue, kMagenta, kCyan };

std::string painted(std::string_view text, Colour colour, bool enabled);

// The columns that printable text takes on a terminal; Korean letters take two.
std::size_t display_width(std::string_view text);

struct Cell {
  std::string text;  // any bytes: the table makes them printable
  Colour colour = Colour::kPlain;
  bool right_aligned = false;
};

// Rows in aligned columns.
std::string format_table(const std::vector<std::vector<Cell>>& rows, bool colour);

// A line of diagnostics on stderr, made printable.
void note(std::string_view message);

// A line on stderr that is redrawn as work goes on and erased at the end. It shows only on a
// terminal. Any thread may call it.
class Progress {
 public:
  Progress(std::string label, std::size_t total);
  ~Progress();

  void advance(std::size_t steps = 1);  // a bar with the time remaining
  void show(std::string_view status);   // free text, for work with no known end

 private:
  bool due();
  void draw(std::string_view status);

  const std::string label_;
  const std::size_t total_;
  const bool visible_;
  const Clock::time_point start_ = Clock::now();
  std::mutex mutex_;
  Clock::time_point drawn_ = start_;
  std::size_t done_ = 0;
};

}  // namespace gauntlet
