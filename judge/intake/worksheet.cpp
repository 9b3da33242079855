#include "judge/intake/worksheet.h"

#include <algorithm>
#include <set>
#include <span>

#include "core/base/text.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kFirstMaximum = 3;  // after the identifier, the status and the grade
constexpr std::size_t kLeastAfterMaximum = 2;

bool is_figure(const std::string& text) {
  return !text.empty() && is_digit(text[0]) &&
         text.find_first_not_of("0123456789.,e+E") == text.npos;
}

using Rows = std::span<const Sheet::Row>;

// Every row has the same number there, or a scale's items on a line each.
bool holds_maximum(Rows rows, std::size_t column) {
  const std::string text = text_at(rows[0], column);
  return (text.find('\n') != text.npos || is_figure(text)) &&
         std::ranges::all_of(rows,
                             [&](const Sheet::Row& row) { return text_at(row, column) == text; });
}

// A word such as "Yes" follows the maximum, which tells it from a grade.
bool lies_as_maximum(Rows rows, std::size_t column) {
  return std::ranges::all_of(rows, [&](const Sheet::Row& row) {
    const std::string grade = text_at(row, column - 1);
    const std::string next = text_at(row, column + 1);
    return !next.empty() && !is_figure(next) &&
           (!is_figure(text_at(row, column)) || grade.empty() || is_figure(grade));
  });
}

bool is_distinct(Rows rows, std::size_t column) {
  std::set<std::string> seen;
  return std::ranges::all_of(
      rows, [&](const Sheet::Row& row) { return seen.insert(text_at(row, column)).second; });
}

// The word before each row's number, if that is all that the column holds.
std::optional<std::string> participant_in(Rows rows, std::size_t column) {
  const std::string first = text_at(rows[0], column);
  std::string word = first.substr(0, first.find_last_not_of(kDigits) + 1);
  const auto is_participant = [&](const Sheet::Row& row) {
    const std::string text = text_at(row, column);
    return text.starts_with(word) && is_number(text.substr(word.size())) &&
           text[word.size()] != '0';
  };
  const bool is_word = word.size() >= 5 && (word[0] < 'a' || word[0] > 'z');
  if (!is_word || !std::ranges::all_of(rows, is_participant)) return std::nullopt;
  return word;
}

// Nothing if no column is such, or several are.
template <typename Is>
std::optional<std::size_t> only_column(const Sheet::Row& header, Is is) {
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (!is(column)) continue;
    if (found) return std::nullopt;
    found = column;
  }
  return found;
}

std::optional<Worksheet> as_downloaded(Rows rows) {
  const std::optional<std::string> participant = participant_in(rows, 0);
  if (!participant) return std::nullopt;
  for (std::size_t column = kFirstMaximum; column + kLeastAfterMaximum < rows[0].size(); ++column) {
    if (!holds_maximum(rows, column) || !lies_as_maximum(rows, column)) continue;
    Worksheet worksheet{*participant, 0, column - 1, column, {}, column - 2};
    if (column > kFirstMaximum) worksheet.name = 1;
    return worksheet;
  }
  return std::nullopt;
}

std::optional<std::size_t> named_grade(const Sheet::Row& header) {
  return only_column(header, [&](std::size_t column) {
    const std::vector<std::string> words = name_words(header[column].text);
    return !words.empty() && std::ranges::any_of(header, [&](const Sheet::Cell& other) {
      const std::size_t bracket = other.text.rfind('(');
      return bracket != std::string::npos && name_words(other.text.substr(bracket)) == words;
    });
  });
}

std::optional<Worksheet> reordered(const Sheet::Row& header, Rows rows, std::size_t grade) {
  const auto identifier = only_column(header, [&](std::size_t column) {
    return participant_in(rows, column) && is_distinct(rows, column);
  });
  const auto maximum = only_column(
      header, [&](std::size_t column) { return column != grade && holds_maximum(rows, column); });
  if (!identifier || !maximum) return std::nullopt;
  const auto name = only_column(header, [&](std::size_t column) {
    return is_distinct(rows, column) && std::ranges::all_of(rows, [&](const Sheet::Row& row) {
             const std::string text = text_at(row, column);
             return !name_words(text).empty() && text.find_first_of("@0123456789") == text.npos;
           });
  });
  return Worksheet{*participant_in(rows, *identifier), *identifier, grade, *maximum, name};
}

}  // namespace

std::optional<Worksheet> read_worksheet(Sheet& sheet) {
  const std::size_t skipped = sheet.header ? 0 : 1;
  if (sheet.rows.size() <= skipped) return std::nullopt;
  const Sheet::Row& header = sheet.header ? *sheet.header : sheet.rows.front();
  const Rows rows = std::span(sheet.rows).subspan(skipped);
  std::optional<Worksheet> worksheet = as_downloaded(rows);
  const std::optional<std::size_t> grade = named_grade(header);
  if (grade && (!worksheet || worksheet->grade != *grade))
    worksheet = reordered(header, rows, *grade);
  if (worksheet && !sheet.header) {
    sheet.header = sheet.rows.front();
    sheet.rows.erase(sheet.rows.begin());
  }
  return worksheet;
}

}  // namespace gauntlet::judge
