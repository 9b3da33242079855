#include "judge/intake/worksheet.h"

#include <algorithm>
#include <span>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kFirstMaximum = 3;  // after the identifier, the status and the grade
constexpr std::size_t kLeastAfterMaximum = 2;

bool is_figure(const std::string& text) {
  return !text.empty() && is_digit(text[0]) &&
         text.find_first_not_of("0123456789.,e+E") == text.npos;
}

// Every row has the same number there, or a scale's items on a line each, and then a word such as
// "Yes". That word tells the maximum from a grade.
bool holds_maximum(std::span<const Sheet::Row> rows, std::size_t column) {
  const std::string text = text_at(rows[0], column);
  const bool is_scale = text.find('\n') != text.npos;
  return (is_scale || is_figure(text)) && std::ranges::all_of(rows, [&](const Sheet::Row& row) {
           const std::string grade = text_at(row, column - 1);
           const std::string next = text_at(row, column + 1);
           return text_at(row, column) == text && !next.empty() && !is_figure(next) &&
                  (is_scale || grade.empty() || is_figure(grade));
         });
}

}  // namespace

std::optional<Worksheet> read_worksheet(Sheet& sheet) {
  const std::size_t skipped = sheet.header ? 0 : 1;
  if (sheet.rows.size() <= skipped) return std::nullopt;
  const std::span rows = std::span(sheet.rows).subspan(skipped);
  const std::string first = text_at(rows[0], 0);
  const std::string participant = first.substr(0, first.find_last_not_of(kDigits) + 1);
  const auto is_participant = [&](const Sheet::Row& row) {
    const std::string& text = row[0].text;
    return text.starts_with(participant) && is_number(text.substr(participant.size())) &&
           text[participant.size()] != '0';
  };
  const bool is_word = participant.size() >= 5 && (participant[0] < 'a' || participant[0] > 'z');
  if (!is_word || !std::ranges::all_of(rows, is_participant)) return std::nullopt;
  for (std::size_t column = kFirstMaximum; column + kLeastAfterMaximum < rows[0].size(); ++column) {
    if (!holds_maximum(rows, column)) continue;
    if (!sheet.header) {
      sheet.header = sheet.rows.front();
      sheet.rows.erase(sheet.rows.begin());
    }
    return Worksheet{participant, column - 1};
  }
  return std::nullopt;
}

}  // namespace gauntlet::judge
