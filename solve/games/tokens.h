#pragma once

#include <stdexcept>
#include <string_view>

namespace gauntlet::solve {

class MalformedInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The words of a game's input, after any byte-order mark. Every complaint is a MalformedInput
// that names the line.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  // `what` names the token in a complaint.
  std::string_view word(std::string_view what);
  int integer(std::string_view what, int low, int high);
  void expect_end();

  // Complains about the latest word.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  std::string_view next();  // empty at the end

  std::string_view text_;
  std::size_t position_ = 0;
};

}  // namespace gauntlet::solve
