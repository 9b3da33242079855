#pragma once

#include <string>
#include <string_view>

#include "gen/grammar/grammar.h"

namespace gauntlet::gen {

// A grammar's values and expressions in the words of a statement: Markdown, with TeX between $
// signs.
class Prose {
 public:
  explicit Prose(const Grammar& grammar) : grammar_(grammar) {}

  const Variable& operator[](VarId id) const { return grammar_[id]; }

  // These two give TeX without the $ signs. Constants stand for their numbers.
  std::string tex(std::string_view expression) const;
  static std::string symbol(std::string_view name);

  std::string name(VarId id) const;
  // "$n$", or "$1$ to $n$" for a range.
  std::string size(VarId extent) const;
  // "$n$ lines".
  std::string count(VarId extent, std::string_view noun) const;
  // What one of its values is: "integer", "word".
  std::string noun(VarId id) const;
  // "$a_1, \dots, a_n$" for the elements of a sequence.
  std::string elements(VarId id) const;

  // "a", "a and b", "a, b and c".
  static std::string listed(const std::vector<std::string>& parts, std::string_view last = "and");
  // A code span that shows any text as it is.
  static std::string code(std::string_view text);
  // "`a`-`z` and `_`".
  static std::string letters(std::string alphabet);

 private:
  std::string tex(const Syntax& syntax, int least_binding) const;
  std::string call(const Syntax& syntax) const;

  const Grammar& grammar_;
};

}  // namespace gauntlet::gen
