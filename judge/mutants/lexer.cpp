#include "judge/mutants/lexer.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/base/text.h"

namespace gauntlet::judge {
namespace {

// Longest first.
constexpr std::array<std::string_view, 28> kLongSymbols{
    "<<=", ">>=", "<=>", "**=", "//=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
    "--",  "+=",  "-=",  "*=",  "/=",  "%=", "&=", "|=", "^=", "->", "::", ":=", "**", "//"};

bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

// Each function gives the length of one kind of thing at the start of `rest`.

std::size_t through(std::string_view rest, std::size_t from, std::string_view closer) {
  const std::size_t at = rest.find(closer, from);
  return at == std::string_view::npos ? rest.size() : at + closer.size();
}

std::size_t continued_line(std::string_view rest) {
  std::size_t length = through(rest, 0, "\n");
  while (length < rest.size() && rest.substr(0, length).ends_with("\\\n")) {
    length = through(rest, length, "\n");
  }
  return length;
}

std::size_t ignored(std::string_view rest, Syntax syntax) {
  if (rest.starts_with("\\\n")) return 2;
  if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r' || rest[0] == '\f') return 1;
  if (syntax == Syntax::kPython) return rest[0] == '#' ? std::min(rest.find('\n'), rest.size()) : 0;
  if (rest[0] == '#' || rest.starts_with("//")) return continued_line(rest);
  return rest.starts_with("/*") ? through(rest, 2, "*/") : 0;
}

std::size_t quoted(std::string_view rest, Syntax syntax) {
  const bool triple = syntax == Syntax::kPython && rest.starts_with(std::string(3, rest[0]));
  const std::string_view quote = rest.substr(0, triple ? 3 : 1);
  for (std::size_t i = quote.size(); i < rest.size(); i += rest[i] == '\\' ? 2 : 1) {
    if (rest.substr(i).starts_with(quote)) return i + quote.size();
  }
  return rest.size();
}

std::size_t raw_string(std::string_view rest) {
  const std::string_view tag = rest.substr(2, rest.find('(') - 2);
  return through(rest, 2, ')' + std::string(tag) + '"');
}

std::size_t word(std::string_view rest) {
  return std::ranges::find_if(rest, [](char c) { return !is_letter(c) && !is_digit(c); }) -
         rest.begin();
}

std::size_t number(std::string_view rest) {
  std::size_t i = 1;
  for (; i < rest.size(); ++i) {
    const char c = rest[i];
    const bool exponent_sign = (c == '-' || c == '+') && (rest[i - 1] == 'e' || rest[i - 1] == 'E');
    const bool separator = c == '\'' && i + 1 < rest.size() && is_digit(rest[i + 1]);
    if (!is_letter(c) && !is_digit(c) && c != '.' && !exponent_sign && !separator) break;
  }
  return i;
}

std::pair<Token::Kind, std::size_t> next_token(std::string_view rest, Syntax syntax) {
  using enum Token::Kind;
  if (rest[0] == '\n') return {kLineEnd, 1};
  if (syntax == Syntax::kCpp && rest.starts_with("R\"")) return {kQuoted, raw_string(rest)};
  if (rest[0] == '"' || rest[0] == '\'') return {kQuoted, quoted(rest, syntax)};
  if (is_letter(rest[0])) return {kWord, word(rest)};
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    return {kNumber, number(rest)};
  }
  for (const std::string_view symbol : kLongSymbols) {
    if (rest.starts_with(symbol)) return {kSymbol, symbol.size()};
  }
  return {kSymbol, 1};
}

int depth_change(const Token& token) {
  if (token.is_any({"(", "[", "{"})) return 1;
  return token.is_any({")", "]", "}"}) ? -1 : 0;
}

}  // namespace

bool Token::is_any(std::initializer_list<std::string_view> others) const {
  return std::ranges::find(others, text) != others.end();
}

Code::Code(std::string_view text, Syntax syntax) {
  int line = 1;
  int depth = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::string_view rest = text.substr(offset);
    std::size_t length = ignored(rest, syntax);
    if (length == 0) {
      const auto [kind, size] = next_token(rest, syntax);
      length = size;
      const Token token{kind, rest.substr(0, length), offset, line};
      depth += depth_change(token);
      const bool ends_statement = syntax == Syntax::kPython && depth <= 0;
      if (kind != Token::Kind::kLineEnd || ends_statement) tokens_.push_back(token);
    }
    line += static_cast<int>(std::ranges::count(rest.substr(0, length), '\n'));
    offset += length;
  }
  if (syntax == Syntax::kPython)
    tokens_.push_back({Token::Kind::kLineEnd, "\n", text.size(), line});
}

std::size_t Code::find(std::size_t start, std::string_view text) const {
  int depth = 0;
  for (std::size_t i = start; i < size() && depth >= 0; ++i) {
    if (depth == 0 && tokens_[i].is(text)) return i;
    if (tokens_[i].kind == Token::Kind::kLineEnd) break;
    depth += depth_change(tokens_[i]);
  }
  return size();
}

}  // namespace gauntlet::judge
