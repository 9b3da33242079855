#include "judge/intake/sheet.h"

#include <csv.h>
#include <re2/re2.h>

#include <algorithm>
#include <memory>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/base/units.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

constexpr Bytes kLargestSheet = mebibytes(8);
constexpr std::size_t kHeadBytes = 1 << 16;  // in which the header must lie
constexpr std::size_t kHeadRows = 20;

// libcsv reports a cell on reading the byte that ends it, so feeding it one byte at a time tells
// where each cell lies.
struct Parse {
  std::vector<Sheet::Row> rows;
  std::optional<std::size_t> open_quote;

  Parse(std::string_view bytes, char separator) {
    csv_parser state{};
    csv_init(&state, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> parser(&state, csv_free);
    csv_set_delim(parser.get(), separator);
    begin_ = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    for (at_ = begin_; at_ < bytes.size(); ++at_) {
      csv_parse(parser.get(), &bytes[at_], 1, end_cell, end_row, this);
    }
    csv_set_opts(parser.get(), CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(parser.get(), end_cell, end_row, this) != 0) open_quote = begin_;
  }

 private:
  static void end_cell(void* text, std::size_t size, void* context) {
    Parse& self = *static_cast<Parse*>(context);
    const std::string cell = size == 0 ? "" : std::string(static_cast<const char*>(text), size);
    self.row_.push_back(
        {std::string(trim(narrowed(replace_all(cell, "\u00a0", " ")))), self.begin_, self.at_});
    self.begin_ = self.at_ + 1;
  }

  static void end_row(int /*terminator*/, void* context) {
    Parse& self = *static_cast<Parse*>(context);
    // A table that was copied from a page may bring its Markdown fences along.
    const bool is_fence = self.row_.size() == 1 && self.row_[0].text.starts_with("```");
    if (!is_fence && std::ranges::any_of(
                         self.row_, [](const Sheet::Cell& cell) { return !cell.text.empty(); })) {
      self.rows.push_back(std::move(self.row_));
    }
    self.row_.clear();
    self.begin_ = self.at_ + 1;
  }

  Sheet::Row row_;
  std::size_t begin_ = 0;
  std::size_t at_ = 0;
};

void require_utf8(const Sheet& sheet) {
  const std::string& bytes = sheet.bytes;
  const auto refuse = [&](const Position& at, std::string_view what) {
    throw UserError(at, fmt::format("{}; save it as \"CSV UTF-8\"", what));
  };
  const Position whole{sheet.file.string()};
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    refuse(whole, "this is a workbook");
  }
  if (has_utf16_mark(bytes)) {
    refuse(whole, "the file is UTF-16");
  }
  if (bytes.find('\0') != std::string::npos)
    refuse(whole, "the file holds NUL bytes, as UTF-16 does");
  if (const std::size_t length = utf8_length(bytes); length < bytes.size()) {
    refuse(sheet.position({.begin = length}), "the file's encoding is not UTF-8");
  }
}

// A spreadsheet writes all its dates in one order, so 31/01/2026 tells how to read 01/02/2026.
void settle_dates(std::vector<Sheet::Row>& rows) {
  static const RE2 kDate(R"(^(\d\d?)/(\d\d?)/(\d{4})\b)");
  constexpr int kMonths = 12;
  bool day_first = false;
  bool month_first = false;
  std::vector<Sheet::Cell*> unclear;
  for (Sheet::Row& row : rows) {
    for (Sheet::Cell& cell : row) {
      int first = 0;
      int second = 0;
      if (!RE2::PartialMatch(cell.text, kDate, &first, &second)) continue;
      day_first |= first > kMonths;
      month_first |= second > kMonths;
      if (std::max(first, second) <= kMonths) unclear.push_back(&cell);
    }
  }
  if (day_first == month_first) return;
  for (Sheet::Cell* cell : unclear)
    RE2::Replace(&cell->text, kDate, day_first ? R"(\3-\2-\1)" : R"(\3-\1-\2)");
}

void drop_totals(Sheet& sheet) {
  if (sheet.rows.size() < 2) return;
  const Sheet::Cell& label = sheet.rows.back()[0];
  if (!is_one_of(lower_case(label.text), "total totals average")) return;
  note(fmt::format("{}: left out the row '{}'", sheet.position(label).to_string(), label.text));
  sheet.rows.pop_back();
}

}  // namespace

Position Sheet::position(const Cell& cell) const {
  return {file.string(),
          1 + static_cast<int>(std::count(bytes.begin(), bytes.begin() + cell.begin, '\n'))};
}

Sheet read_sheet(const fs::path& file, const std::function<bool(const std::string&)>& is_heading) {
  Sheet sheet{file, read_file(file, kLargestSheet.count + 1)};
  if (sheet.bytes.size() > kLargestSheet.count) {
    throw UserError(Position{file.string()},
                    "the file is larger than the limit of " + to_string(kLargestSheet));
  }
  require_utf8(sheet);

  std::optional<std::size_t> header;
  std::pair<std::size_t, std::size_t> best;  // headings, then cells
  for (const char separator : {',', ';', '\t'}) {
    const Parse head(std::string_view(sheet.bytes).substr(0, kHeadBytes), separator);
    for (std::size_t i = 0; i < std::min(head.rows.size(), kHeadRows); ++i) {
      const Sheet::Row& row = head.rows[i];
      const std::size_t headings = std::ranges::count_if(row, is_heading, &Sheet::Cell::text);
      if (std::pair(headings, row.size()) <= best) continue;
      best = {headings, row.size()};
      sheet.separator = separator;
      if (headings > 0) header = i;
    }
  }

  Parse whole(sheet.bytes, sheet.separator);
  if (whole.open_quote) {
    throw UserError(sheet.position({.begin = *whole.open_quote}), "a quote is never closed");
  }
  sheet.rows = std::move(whole.rows);
  if (header) {
    sheet.header = sheet.rows[*header];
    sheet.rows.erase(sheet.rows.begin(), sheet.rows.begin() + *header + 1);
    drop_totals(sheet);
  }
  settle_dates(sheet.rows);
  return sheet;
}

std::string text_at(const Sheet::Row& row, std::size_t column) {
  return column < row.size() ? row[column].text : "";
}

}  // namespace gauntlet::judge
