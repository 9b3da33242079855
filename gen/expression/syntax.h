#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "gen/expression/expr.h"

namespace gauntlet::gen {

// An expression as written, with its names not yet looked up.
struct Syntax {
  Op op = Op::kConstant;
  Int number = 0;  // of a constant, times 10^places; of a quantifier and its name, its number
  int places = 0;
  std::string
      name;  // of a variable, array or function, or the one that a quantifier binds; or quoted text
  std::vector<Syntax> operands;
  std::string text;  // the source
};

// "low..high", or one expression for both.
struct RangeSyntax {
  Syntax low;
  std::optional<Syntax> high;
};

inline constexpr std::size_t kMostExpressionDepth = 64;
inline constexpr std::size_t kMostExpressionTerms = 512;
inline constexpr int kMostPlaces = 18;

// Mistakes, and expressions past the limits above, are UserErrors at `at`.
Syntax parse_expression(std::string_view text, const Position& at);
RangeSyntax parse_range(std::string_view text, const Position& at);

}  // namespace gauntlet::gen
