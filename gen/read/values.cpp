#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/analysis/primes.h"
#include "gen/read/reader.h"
#include "gen/read/scan.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kBlock = 512;
constexpr std::size_t kMostTokenBytes = 256;

bool ends_token(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

std::int64_t to_64_bits(Int value) {
  return static_cast<std::int64_t>(clamped(value, {INT64_MIN, INT64_MAX}));
}

}  // namespace

void Reader::open(VarId id, const Layout& layout, Int number) {
  record_.forget(id);
  row_ = -1;
  position_ = 0;
  if (sink_ != nullptr) sink_->open(layout, number);
}

void Reader::set_row(Int row) {
  row_ = row;
  position_ = 0;
}

bool Reader::end_line() {
  if (scanner_.peek() != '\n') {
    return unexpected([&] {
      if (!line_open_) return std::string("an empty line");
      if (last_ == kNoVar) return std::string("the end of the line");
      const bool is_element = grammar_[last_].role == Role::kElement;
      if (is_element) --position_;
      return "the end of the line after " + subject(last_);
    });
  }
  scanner_.skip_line(1);
  line_open_ = false;
  matched_ = trying_;
  return !trying_;
}

bool Reader::literal(std::string_view text, Joints joints) {
  const bool spaced = std::exchange(line_open_, false) && joints.before;
  for (const std::string_view part : {std::string_view(spaced ? " " : ""), text}) {
    if (!scanner_.ahead(part.size()).starts_with(part)) {
      return unexpected([&] { return fmt::format("'{}'", printable(part)); });
    }
    scanner_.skip(part.size());
  }
  line_open_ = joints.after;
  last_ = kNoVar;
  return true;
}

bool Reader::separator(VarId id) {
  if (line_open_ && grammar_[id].notation.spelled) {
    if (!literal(grammar_[id].notation.spelling.separator, {})) return false;
  } else if (line_open_) {
    if (scanner_.peek() != ' ') return unexpected([&] { return "a space and " + subject(id); });
    scanner_.skip(1);
  }
  line_open_ = true;
  token_ = place();
  last_ = id;
  return true;
}

bool Reader::token(VarId id, const Notation& notation, Int& value) {
  if (!separator(id)) return false;
  std::string_view rest = scanner_.ahead(kMostTokenBytes);
  std::int64_t number = 0;
  if (notation.form == Notation::Form::kInteger && !notation.spelled) {
    if (const std::size_t length = scan_integer(rest.data(), number); length > 0) {
      scanner_.skip(length);
      value = number;
      return true;
    }
  }
  rest = rest.substr(0, kMostTokenBytes);
  const std::string_view text =
      rest.substr(0, notation.spelled ? notation.length_in(rest)
                                      : std::ranges::find_if(rest, ends_token) - rest.begin());
  const std::optional<Int> parsed = notation.parse(text);
  if (!parsed) {
    return unexpected(
        [&] { return fmt::format("{} for {}", notation.expectation(), subject(id)); });
  }
  scanner_.skip(text.size());
  value = *parsed;
  return true;
}

bool Reader::check(VarId id, Int value) {
  const Variable& variable = grammar_[id];
  Interval bounds = kNothing;
  bool inside = false;
  for (const Range& range : variable.domain.ranges) {
    const Interval part = record_.evaluate(range);
    bounds = hull(bounds, part);
    inside |= part.contains(value);
  }
  if (!inside) return fail([&] { return out_of_domain(id, value); });
  if (variable.prime && !is_prime(value)) {
    return fail([&] { return shown(id, value) + " is not a prime"; });
  }
  if (const Expr* failed = record_.propose(id, value)) {
    const bool is_element = variable.role == Role::kElement;
    return fail([&] { return (is_element ? "at " + subject(id) + ", " : "") + unmet(*failed); });
  }
  record_.keep(id, value);
  if (reach_ != nullptr) reach_->of[id].add(point(value), bounds);
  return true;
}

bool Reader::simple(VarId id, Int& value) {
  return quick_integer(id, value) || (token(id, grammar_[id].notation, value) && check(id, value));
}

bool Reader::scalar(VarId id) {
  Int value = 0;
  if (!simple(id, value)) return false;
  if (sink_ != nullptr) sink_->scalar(id, value);
  return true;
}

// Takes a valid integer that has only its one range to meet. Anything else it leaves unread.
bool Reader::quick_integer(VarId id, Int& value) {
  const Variable& variable = grammar_[id];
  if (variable.notation.form != Notation::Form::kInteger || variable.notation.spelled ||
      variable.prime || variable.domain.ranges.size() != 1 || !variable.conditions.empty() ||
      variable.pooled)
    return false;
  const char* const at = scanner_.ahead(kMostTokenBytes).data();
  const std::size_t space = line_open_ ? 1 : 0;
  std::int64_t number = 0;
  const std::size_t length = line_open_ && *at != ' ' ? 0 : scan_integer(at + space, number);
  if (length == 0) return false;
  const Interval bounds = record_.evaluate(variable.domain.ranges[0]);
  if (!bounds.contains(number)) return false;
  scanner_.skip(space);
  token_ = place();
  scanner_.skip(length);
  line_open_ = true;
  last_ = id;
  value = number;
  record_.keep(id, value);
  if (reach_ != nullptr) reach_->of[id].add(point(value), bounds);
  return true;
}

bool Reader::element(VarId id, Int& value) {
  if (!simple(id, value)) return false;
  ++position_;
  if (sink_ != nullptr) sink_->items({&value, 1});
  return true;
}

bool Reader::vertex(VarId graph, Interval labels, Int& value) {
  if (!token(graph, grammar_[graph].notation, value)) return false;
  if (sink_ != nullptr) sink_->items({&value, 1});
  return labels.contains(value) || fail([&] {
           return fmt::format("{} is {}, outside {}..{}", subject(graph), value, labels.low,
                              labels.high);
         });
}

bool Reader::minus_sign() {
  const std::string_view start = line_open_ ? " -" : "-";
  signed_ = scanner_.ahead(start.size()).starts_with(start);
  if (signed_) scanner_.skip(start.size());
  line_open_ |= signed_;
  return signed_;
}

bool Reader::letter(VarId id, Int& value) {
  if (position_ == 0 && !std::exchange(signed_, false) && !separator(id)) return false;
  const Notation& notation = grammar_[id].notation;
  const int byte = scanner_.peek();
  if (byte == Scanner::kEnd || notation.letter_of[byte] < 0) {
    return unexpected(
        [&] { return fmt::format("{} for {}", notation.expectation(), subject(id)); });
  }
  token_ = place();
  last_ = id;
  scanner_.skip(1);
  value = static_cast<unsigned char>(notation.letter_of[byte]);
  return check(id, value);
}

bool Reader::is_at_end_of(VarId id, bool spaced) {
  if (const Notation& notation = grammar_[id].notation; notation.spelled) {
    return !goes_on(spaced && position_ > 0 ? std::string_view(notation.spelling.separator) : "",
                    [&](char next) { return notation.can_start(next); });
  }
  const std::string_view rest = scanner_.ahead(2);
  if (rest.empty() || rest[0] == '\n' || rest[0] == '\r') return true;
  if (rest[0] != ' ' || grammar_[id].notation.has_space()) return false;
  return (!spaced && position_ > 0) || rest.size() == 1 || rest[1] == '\n' || rest[1] == '\r';
}

bool Reader::deliver(VarId id, std::span<const Int> block, const Inspect& inspect,
                     const std::function<Scanner::Place(std::size_t)>& place_of) {
  if (const std::optional<Complaint> complaint = inspect ? inspect(block) : std::nullopt) {
    position_ += complaint->place;
    return fail(place_of(complaint->place),
                [&] { return shown(id, block[complaint->place]) + " " + complaint->message; });
  }
  if (sink_ != nullptr) sink_->items(block);
  position_ += block.size();
  return true;
}

// Takes as many plain elements as the fast scan will, perhaps none.
bool Reader::bulk(VarId id, std::size_t most, bool spaced, const Inspect& inspect) {
  const Variable& variable = grammar_[id];
  const Interval bounds = record_.evaluate(variable.domain.ranges[0]);
  if (is_empty(overlap(bounds, {INT64_MIN, INT64_MAX}))) return true;
  const std::string_view text = scanner_.ahead(kMostTokenBytes);
  std::array<std::int64_t, kBlock> numbers;
  Scanned scanned;
  if (spaced) {
    scanned = scan_integers(text, to_64_bits(bounds.low), to_64_bits(bounds.high),
                            std::span(numbers).first(most));
  } else {
    for (const char byte : text.substr(0, most)) {
      const std::int8_t found = variable.notation.letter_of[static_cast<unsigned char>(byte)];
      if (found < 0) break;
      numbers[scanned.values++] = static_cast<std::uint8_t>(found);
    }
    scanned.bytes = scanned.values;
  }
  if (scanned.values == 0) return true;
  const std::span<const std::int64_t> found = std::span(numbers).first(scanned.values);
  if (reach_ != nullptr && !(reach_->of[id].at_low && reach_->of[id].at_high)) {
    std::int64_t least = INT64_MAX;
    std::int64_t greatest = INT64_MIN;
    for (const std::int64_t number : found) {
      least = std::min(least, number);
      greatest = std::max(greatest, number);
    }
    reach_->of[id].add({least, greatest}, bounds);
  }
  const Scanner::Place start = place();
  scanner_.skip(scanned.bytes);
  if (!inspect && sink_ == nullptr) {
    position_ += found.size();
    return true;
  }
  std::array<Int, kBlock> block;
  std::ranges::copy(found, block.begin());
  return deliver(id, std::span(block).first(found.size()), inspect, [&](std::size_t item) {
    std::size_t bytes = spaced ? 1 : item;
    for (; spaced && item > 0; --item) bytes = text.find(' ', bytes) + 1;
    return Scanner::Place{start.offset + bytes, start.line, start.line_start};
  });
}

bool Reader::elements(VarId id, VarId extent, bool spaced, const Inspect& inspect) {
  const Variable& variable = grammar_[id];
  const bool stated = grammar_[extent].domain.is_exact();
  const Int count = stated ? record_[extent] : kInfinity;
  const bool plain = variable.is_plain() && variable.domain.ranges.size() == 1 && !variable.prime &&
                     (!spaced || (variable.notation.form == Notation::Form::kInteger &&
                                  !variable.notation.spelled));
  Scanner::Place start = place();
  while (position_ < count) {
    if (is_at_end_of(id, spaced)) {
      if (!stated) break;
      if (position_ > 0 && scanner_.peek() != '\r') {
        return fail(place(), [&] {
          const std::string& size = grammar_[extent].domain.text;
          return fmt::format(
              "{}{} ends after {}, but needs {}{}", row_ < 0 ? "" : "this row of ", variable.name,
              counted(static_cast<std::size_t>(position_), spaced ? "value" : "character"),
              size == fmt::format("{}", count) ? "" : size + " = ", count);
        });
      }
    }
    if (variable.index != kNoVar) record_.set(variable.index, variable.start + position_);
    Int value = 0;
    if (!(spaced ? simple(id, value) : letter(id, value))) return false;
    if (position_ == 0) start = token_;
    if (!deliver(id, {&value, 1}, inspect, [&](std::size_t) { return token_; })) return false;
    const auto most = static_cast<std::size_t>(std::min<Int>(count - position_, kBlock));
    if (plain && most > 0 && !bulk(id, most, spaced, inspect)) return false;
  }
  token_ = start;
  return stated || check(extent, position_);
}

}  // namespace gauntlet::gen
