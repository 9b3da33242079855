#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace gauntlet::judge {

enum class Syntax { kCpp, kPython };

struct Token {
  enum class Kind { kWord, kNumber, kQuoted, kSymbol, kLineEnd, kNothing };

  Kind kind = Kind::kNothing;
  std::string_view text;
  std::size_t offset = 0;
  int line = 0;

  std::size_t end() const { return offset + text.size(); }
  bool is_word() const { return kind == Kind::kWord; }
  bool is(std::string_view other) const { return text == other; }
  bool is_any(std::initializer_list<std::string_view> others) const;
};

// A program's tokens, without comments and preprocessor lines. Python has a kLineEnd after each
// logical line. Any text is accepted, and must outlive this object.
class Code {
 public:
  Code(std::string_view text, Syntax syntax);

  std::size_t size() const { return tokens_.size(); }
  // Past either end there are tokens of kind kNothing, so `code[i - 1]` is always safe.
  const Token& operator[](std::size_t i) const { return i < size() ? tokens_[i] : nothing_; }

  // The first token from `start` on that is `text` and lies outside any bracket opened since.
  // size() if there is none before an enclosing bracket or the logical line ends.
  std::size_t find(std::size_t start, std::string_view text) const;

 private:
  std::vector<Token> tokens_;
  Token nothing_;
};

}  // namespace gauntlet::judge
