#pragma once

#include <string>
#include <string_view>

namespace gauntlet::compare {

// A word, a number or a symbol of a text that is meant for people.
struct Item {
  enum class Kind { kEnd, kWord, kNumber, kSymbol };

  Kind kind = Kind::kEnd;
  std::string_view text;
  std::string_view gap;  // the white space and idle punctuation before it

  // Equal for all spellings of one word or one number. Numbers are exact at any length.
  std::string meaning() const;
};

// Splits a text into items. Punctuation is idle only where it cannot carry the answer: a sign, a
// decimal point, an operator, the brackets of a formula and all of a line without letters or digits
// are items.
class Prose {
 public:
  explicit Prose(std::string_view text) : text_(text) {}

  Item next();
  // Keeps only the first `size` bytes of the item that was just taken.
  void give_back(Item& item, std::size_t size) {
    at_ -= item.text.size() - size;
    item.text = item.text.substr(0, size);
  }
  std::size_t offset() const { return at_; }
  void skip_to(std::size_t offset) {
    at_ = offset;
    survey_line();  // Otherwise every copy that looks ahead would.
  }

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\n'; }
  bool is_letter(std::size_t offset) const;
  bool follows_letter() const;
  std::size_t end_of_digits(std::size_t from) const;
  std::size_t end_of_word(std::size_t from) const;
  std::size_t end_of_number(std::size_t from) const;
  bool is_idle();
  void survey_line();

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t line_end_ = 0;  // of the line that the next two describe
  bool has_letters_ = false;
  bool is_formula_ = false;
};

}  // namespace gauntlet::compare
