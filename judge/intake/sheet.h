#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/path.h"

namespace gauntlet::judge {

// A table as a spreadsheet saves it: separated by commas, semicolons or tabs, perhaps with a title
// above the header. Cells know their place in the file, so that one can be replaced alone.
struct Sheet {
  struct Cell {
    std::string text;
    std::size_t begin = 0;  // in `bytes`, quotes included
    std::size_t end = 0;
  };
  using Row = std::vector<Cell>;

  fs::path file;
  std::string bytes;
  char separator = ',';
  std::optional<Row> header;
  std::vector<Row> rows;  // those below the header that are not empty, or the totals

  Position position(const Cell& cell) const;
};

// The header is the early row in which `is_heading` accepts the most cells, if any. A file that is
// not UTF-8 text, or has an unclosed quote, is a UserError.
Sheet read_sheet(const fs::path& file, const std::function<bool(const std::string&)>& is_heading);

// Empty where the row is too short.
std::string text_at(const Sheet::Row& row, std::size_t column);

}  // namespace gauntlet::judge
