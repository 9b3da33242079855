#include "solve/games/tokens.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::solve {
namespace {

constexpr std::size_t kShownLength = 20;

bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }

}  // namespace

Tokens::Tokens(std::string_view text) : text_(without_byte_order_mark(text)) {}

std::string_view Tokens::next() {
  std::size_t start = position_;
  while (start < text_.size() && is_space(text_[start])) ++start;
  if (start == text_.size()) return {};
  position_ = start;
  while (position_ < text_.size() && !is_space(text_[position_])) ++position_;
  return text_.substr(start, position_ - start);
}

std::string_view Tokens::word(std::string_view what) {
  const std::string_view token = next();
  if (token.empty()) fail(fmt::format("the input ends before {}", what));
  return token;
}

int Tokens::integer(std::string_view what, int low, int high) {
  const std::string_view token = word(what);
  int value = 0;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
  if (error != std::errc{} || end != token.end() || value < low || value > high) {
    fail(fmt::format("{} must be in {}..{}, not '{}'", what, low, high,
                     printable_line(token, kShownLength)));
  }
  return value;
}

void Tokens::expect_end() {
  const std::string_view token = next();
  if (token.empty()) return;
  fail(fmt::format("'{}' follows the end of the input", printable_line(token, kShownLength)));
}

void Tokens::fail(std::string_view message) const {
  const auto line = 1 + std::ranges::count(text_.substr(0, position_), '\n');
  throw MalformedInput(fmt::format("line {}: {}", line, message));
}

}  // namespace gauntlet::solve
