#pragma once

#include <string>
#include <string_view>

namespace gauntlet {

// A character of UTF-8 text. A stray byte is one of the kind kOther.
struct Character {
  enum class Kind { kLetter, kPunctuation, kSpace, kOther };  // digits and accents are letters

  Kind kind = Kind::kOther;
  std::size_t size = 1;
};

// `text` is not empty.
Character first_character(std::string_view text);

// The length of the longest start of `text` that is UTF-8.
std::size_t utf8_length(std::string_view text);

// One spelling for all that differ in letter case, or in whether their accents are composed. A text
// that is not UTF-8 stays as it is.
std::string folded(std::string_view text);

// The ASCII that an East Asian keyboard writes in full width, as in "７.５". A text with other
// characters beyond ASCII stays as it is.
std::string narrowed(std::string_view text);

}  // namespace gauntlet
