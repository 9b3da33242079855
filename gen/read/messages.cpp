#include <climits>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/read/reader.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kShownBytes = 40;

// The cause, if the trouble at the start of `rest` is one of layout alone.
std::string_view layout_fault(std::string_view rest, bool at_line_start) {
  const std::size_t after_blanks = rest.find_first_not_of(" \t");
  if (rest.empty()) return "";
  if (rest.starts_with("\r\n")) return "CRLF line ends";
  if (rest[0] == '\r') return "a carriage return";
  if (after_blanks == 0) return "";
  if (after_blanks == std::string_view::npos || rest[after_blanks] == '\n' ||
      rest[after_blanks] == '\r') {
    return "white space at the end of the line";
  }
  if (at_line_start) return "white space at the start of the line";
  return rest[0] == '\t' ? "a tab instead of a space" : "";
}

std::string next_thing(std::string_view rest, bool at_line_start) {
  if (rest.empty()) return "the end of the file";
  if (rest[0] == '\n') return at_line_start ? "an empty line" : "the end of the line";
  rest = rest.substr(0, kShownBytes * 2);
  rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
  return "'" + printable_line(rest.substr(0, rest.find_first_of(" \r\n")), kShownBytes) + "'";
}

}  // namespace

void Reader::set_violation(Scanner::Place at, std::string message) {
  const auto fitted = [](std::uint64_t n) {
    return static_cast<int>(std::min<std::uint64_t>(n, INT_MAX));
  };
  violation_ = {fitted(at.line), fitted(at.offset - at.line_start + 1), std::move(message)};
}

bool Reader::unexpected(const std::function<std::string()>& expected) {
  return fail(place(), [&]() -> std::string {
    const std::string_view rest = scanner_.ahead(2 * kShownBytes);
    const bool at_line_start = place().offset == place().line_start;
    const bool after_separator = !at_line_start && token_.offset == place().offset;
    if (const std::string_view fault = layout_fault(rest, at_line_start); !fault.empty()) {
      return std::string(fault);
    }
    if (after_separator && rest.starts_with(' ')) return "more than one space between values";
    const std::string wanted = expected();
    if (rest.empty() && wanted.starts_with("the end of the line")) {
      return "the last line has no line feed";
    }
    return fmt::format("expected {}, but found {}", wanted, next_thing(rest, at_line_start));
  });
}

std::string Reader::subject(VarId id) const {
  const Variable& variable = grammar_[id];
  if (variable.role == Role::kStructure) return "a vertex of " + variable.name;
  const bool of_edge = variable.length == kNoVar && row_ < 0;
  if (variable.role != Role::kElement || of_edge) return variable.name;
  const std::string row = row_ < 0 ? "" : fmt::format("[{}]", variable.start + row_);
  return fmt::format("{}{}[{}]", variable.name, row, variable.start + position_);
}

std::string Reader::shown(VarId id, Int value) const {
  if (magnitude(value) == kInfinity) return subject(id) + ", a very long number,";
  const Notation& notation = grammar_[id].notation;
  const char* quote = notation.is_number() ? "" : "'";
  return fmt::format("{} = {}{}{}", subject(id), quote, notation.write(value), quote);
}

std::string Reader::out_of_domain(VarId id, Int value) const {
  const Variable& variable = grammar_[id];
  const Domain& domain = variable.domain;
  if (domain.ranges.size() > 1)
    return fmt::format("{} is not in {}", shown(id, value), domain.text);
  const Range& range = domain.ranges[0];
  const bool below = value < record_.evaluate(range.low);
  const Expr& bound = below ? range.low : range.high;
  const std::string number = variable.notation.write(record_.evaluate(bound));
  return fmt::format(
      "{} {} {}{}", shown(id, value),
      range.exact ? "should be"
      : below     ? "is below its lower bound"
                  : "is above its upper bound",
      bound.text == number || !variable.notation.is_number() ? "" : bound.text + " = ", number);
}

std::string Reader::unmet(const Expr& condition) const {
  const bool is_absent = condition.evaluate(record_.memory()) == kAbsent;
  std::vector<std::string> places;
  for (const Term* term = &condition.terms.back(); term->op == Op::kAll;
       term = &condition.terms[term->c]) {
    const auto number = static_cast<std::size_t>(term->number);
    places.push_back(
        fmt::format("{} = {}", condition.bound_names[number], record_.memory().bound[number]));
  }
  const std::string where = places.empty() ? "" : " for " + join(places, ", ");
  if (is_absent && condition.has_quantifier()) {
    return fmt::format("'{}' reads an element that does not exist{} (at {})",
                       printable_line(condition.text), where, condition.at.to_string());
  }
  if (is_absent) {
    return fmt::format("'{}' reads a row whose branch has no such value (at {})",
                       printable_line(condition.text), condition.at.to_string());
  }
  const std::string values = record_.describe(condition);
  return fmt::format("'{}' does not hold{}{}{} (required at {})", printable_line(condition.text),
                     where, values.empty() ? "" : ": ", values, condition.at.to_string());
}

}  // namespace gauntlet::gen
