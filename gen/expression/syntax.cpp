#include "gen/expression/syntax.h"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace gauntlet::gen {
namespace {

constexpr std::size_t kMostCharacters = 8192;

bool starts_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}
bool continues_name(char c) { return starts_name(c) || is_digit(c); }

std::size_t count_terms(const Syntax& syntax) {
  std::size_t terms = 1;
  for (const Syntax& operand : syntax.operands) terms += count_terms(operand);
  return terms;
}

class Parser {
 public:
  // What is pasted from a statement often has no-break spaces.
  Parser(std::string_view text, const Position& at)
      : plain_(replace_all(std::string(text), "\u00a0", " ")), text_(plain_), position_(at) {
    if (text.size() > kMostCharacters) {
      fail(fmt::format("an expression is limited to {} characters", kMostCharacters));
    }
  }

  Syntax expression() {
    const std::size_t start = skip_spaces();
    Syntax left = conjunction();
    while (accept("||") || accept("or")) left = binary(Op::kOr, start, left, conjunction());
    return left;
  }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!text_.substr(at_).starts_with(token)) return false;
    if (starts_name(token[0]) && continues_name(peek(token.size()))) return false;
    at_ += token.size();
    return true;
  }

  void finish() {
    if (skip_spaces() == text_.size()) return;
    if (peek() == '=') fail("write == to compare");
    if (peek() == ',') fail("a number takes no commas; write 200000 or 200_000");
    if (peek() == '.' && peek(1) == '.') fail("a range does not fit here");
    const bool lacks_operator = continues_name(peek()) || peek() == '(';
    fail(fmt::format("unexpected '{}'{}", printable_line(text_.substr(at_), 20),
                     lacks_operator ? "; is an operator such as * missing?" : ""));
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw UserError(position_, fmt::format("in '{}': {}", printable_line(text_, 60), cause));
  }

  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  std::size_t skip_spaces() {
    while (peek() == ' ' || peek() == '\t' || peek() == '\n') ++at_;
    return at_;
  }

  void expect(std::string_view token) {
    if (!accept(token)) fail(fmt::format("a '{}' is missing", token));
  }

  void charge(std::size_t terms) {
    terms_ += terms;
    if (terms_ > kMostExpressionTerms) {
      fail(fmt::format("an expression is limited to {} terms", kMostExpressionTerms));
    }
  }

  Syntax done(Syntax syntax, std::size_t start) {
    charge(1);
    syntax.text = trim(text_.substr(start, at_ - start));
    return syntax;
  }

  // Takes over `left`.
  Syntax binary(Op op, std::size_t start, Syntax& left, Syntax right) {
    Syntax syntax{.op = op};
    syntax.operands.push_back(std::exchange(left, {}));
    syntax.operands.push_back(std::move(right));
    return done(std::move(syntax), start);
  }

  Syntax nested(Syntax (Parser::*rule)()) {
    if (++depth_ > kMostExpressionDepth) {
      fail(fmt::format("an expression is limited to a depth of {}", kMostExpressionDepth));
    }
    Syntax syntax = (this->*rule)();
    --depth_;
    return syntax;
  }

  Syntax conjunction() {
    const std::size_t start = skip_spaces();
    Syntax left = negation();
    while (accept("&&") || accept("and")) left = binary(Op::kAnd, start, left, negation());
    return left;
  }

  Syntax negation() {
    const std::size_t start = skip_spaces();
    if (!accept("not") && !accept("!")) return comparison();
    return done({.op = Op::kNot, .operands = {nested(&Parser::negation)}}, start);
  }

  // a < b < c becomes a < b and b < c, and a > b becomes b < a.
  Syntax comparison() {
    struct Relation {
      std::string_view token;
      Op op;
      bool swapped;
    };
    static constexpr std::array<Relation, 6> kRelations = {{{"<=", Op::kAtMost, false},
                                                            {">=", Op::kAtMost, true},
                                                            {"==", Op::kEqual, false},
                                                            {"!=", Op::kUnequal, false},
                                                            {"<", Op::kLess, false},
                                                            {">", Op::kLess, true}}};
    const std::size_t start = skip_spaces();
    std::size_t left_start = start;
    Syntax left = sum();
    std::optional<Syntax> chain;
    for (;;) {
      const auto relation = std::ranges::find_if(
          kRelations, [&](const Relation& candidate) { return accept(candidate.token); });
      if (relation == kRelations.end()) return chain ? *chain : left;
      if (chain) charge(count_terms(left));
      const std::size_t right_start = skip_spaces();
      Syntax right = sum();
      Syntax link = binary(relation->op, left_start, left, right);
      if (relation->swapped) std::swap(link.operands[0], link.operands[1]);
      chain = chain ? binary(Op::kAnd, start, *chain, std::move(link)) : std::move(link);
      left = std::move(right);
      left_start = right_start;
    }
  }

  Syntax sum() {
    const std::size_t start = skip_spaces();
    Syntax left = product();
    while (accept("+") || accept("-")) {
      const Op op = text_[at_ - 1] == '+' ? Op::kAdd : Op::kSubtract;
      left = binary(op, start, left, product());
    }
    return left;
  }

  Syntax product() {
    const std::size_t start = skip_spaces();
    Syntax left = signed_power();
    while (accept("*") || accept("/") || accept("%")) {
      const char sign = text_[at_ - 1];
      if (sign == '*' && peek() == '*') fail("write ^ for a power");
      const Op op = sign == '*' ? Op::kMultiply : sign == '/' ? Op::kDivide : Op::kModulo;
      left = binary(op, start, left, signed_power());
    }
    return left;
  }

  Syntax signed_power() {
    const std::size_t start = skip_spaces();
    if (accept("+")) return nested(&Parser::signed_power);
    if (accept("-")) {
      return done({.op = Op::kNegate, .operands = {nested(&Parser::signed_power)}}, start);
    }
    Syntax base = atom();
    return accept("^") ? binary(Op::kPower, start, base, nested(&Parser::signed_power)) : base;
  }

  Syntax atom() {
    const std::size_t start = skip_spaces();
    if (is_digit(peek())) return done(number(), start);
    if (starts_name(peek())) return done(named(), start);
    if (peek() == '\'' || peek() == '"') {
      const std::size_t end = text_.find(peek(), at_ + 1);
      if (end == std::string_view::npos) fail("a closing quote is missing");
      at_ = end + 1;
      return done({.op = Op::kText, .name = std::string(text_.substr(start + 1, end - start - 1))},
                  start);
    }
    if (!accept("(")) {
      fail(at_ == text_.size() ? "a number or name is missing at the end"
                               : fmt::format("expected a number or name at '{}'",
                                             printable_line(text_.substr(at_), 20)));
    }
    Syntax inner = nested(&Parser::expression);
    expect(")");
    return inner;
  }

  // Appends digits to `value` and counts them.
  int digits(Int& value) {
    int count = 0;
    for (; is_digit(peek()) || (peek() == '_' && is_digit(peek(1))); ++at_) {
      if (peek() == '_') continue;
      value = saturated(times(value, 10) + (peek() - '0'));
      ++count;
    }
    return count;
  }

  Syntax number() {
    Syntax syntax;
    digits(syntax.number);
    Int places = 0;
    if (peek() == '.' && is_digit(peek(1))) {
      ++at_;
      places = digits(syntax.number);
    }
    const bool has_sign = peek(1) == '-' || peek(1) == '+';
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(has_sign ? 2 : 1))) {
      const bool negative = peek(1) == '-';
      at_ += has_sign ? 2 : 1;
      Int exponent = 0;
      digits(exponent);
      places += negative ? exponent : -exponent;
    }
    if (places < 0) syntax.number = times(syntax.number, power(10, -places));
    if (places > kMostPlaces) fail(fmt::format("a decimal is limited to {} places", kMostPlaces));
    if (syntax.number == kInfinity) fail(kTooLarge);
    syntax.places = static_cast<int>(std::max<Int>(places, 0));
    return syntax;
  }

  Syntax named() {
    const std::size_t start = at_;
    while (continues_name(peek()) || (peek() == '.' && starts_name(peek(1)))) ++at_;
    Syntax syntax{.op = Op::kVariable, .name = std::string(text_.substr(start, at_ - start))};
    if (accept("[")) {
      syntax.op = Op::kElement;
      do {
        syntax.operands.push_back(nested(&Parser::expression));
        if (accept(",")) fail(fmt::format("write {}[i][j] for a cell", syntax.name));
        expect("]");
      } while (accept("["));
    } else if (accept("(")) {
      syntax.op = Op::kCall;
      do {
        syntax.operands.push_back(nested(&Parser::expression));
      } while (accept(","));
      if (syntax.operands.size() == 1 && skip_spaces() == text_.size())
        fail("a ')' is missing; inside [ ] or { }, YAML needs quotes around a value with a comma");
      expect(")");
      make_quantifier(syntax);
    }
    return syntax;
  }

  // all(i, 1, n, c) keeps 1, n and c as its operands, and each i in c becomes its own.
  void make_quantifier(Syntax& call) {
    constexpr std::array<std::string_view, 4> kNames = {"all", "any", "count", "sum"};
    const auto* found = std::ranges::find(kNames, call.name);
    if (found == kNames.end() || (call.name == "sum" && call.operands.size() != 4)) return;
    if (call.operands.size() != 4 || call.operands[0].op != Op::kVariable) {
      fail(fmt::format("write {}(NAME, FIRST, LAST, {})", call.name,
                       call.name == "sum" ? "VALUE" : "CONDITION"));
    }
    if (quantifiers_ == kMostQuantifiers)
      fail(fmt::format("an expression is limited to {} quantifiers", kMostQuantifiers));
    call.op = static_cast<Op>(static_cast<int>(Op::kAll) + (found - kNames.begin()));
    call.name = call.operands[0].name;
    call.number = quantifiers_++;
    call.operands.erase(call.operands.begin());
    const auto bind = [&](const auto& self, Syntax& part) -> void {
      if (part.op == Op::kVariable && part.name == call.name) {
        part.op = Op::kBound;
        part.number = call.number;
      }
      for (Syntax& operand : part.operands) self(self, operand);
    };
    bind(bind, call.operands[2]);
  }

  const std::string plain_;
  std::string_view text_;
  const Position& position_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  std::size_t terms_ = 0;
  std::size_t quantifiers_ = 0;
};

}  // namespace

Syntax parse_expression(std::string_view text, const Position& at) {
  Parser parser(text, at);
  Syntax syntax = parser.expression();
  parser.finish();
  return syntax;
}

RangeSyntax parse_range(std::string_view text, const Position& at) {
  Parser parser(text, at);
  RangeSyntax range{.low = parser.expression()};
  if (parser.accept("..")) range.high = parser.expression();
  parser.finish();
  return range;
}

}  // namespace gauntlet::gen
