#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/config/node.h"
#include "gen/expression/interval.h"

namespace gauntlet::gen {

// How a value is written on a line that has an `as`, where no space need end it.
struct Spelling {
  int width = 0;                // a number's whole part is filled with zeros to so many digits
  bool fixed = false;           // and never has more
  std::string separator = " ";  // between the elements of an array
};

// How a simple value is written. Inside, each is an integer: a decimal times 10^places, a
// character's place in its alphabet, a word's place in its list.
struct Notation {
  enum class Form { kInteger, kDecimal, kCharacter, kWord };

  Form form = Form::kInteger;
  int places = 0;
  int least_places = 0;     // that a reader accepts
  bool minus_zero = false;  // a reader accepts -0.00 too
  std::string alphabet;
  std::array<std::int8_t, 256> letter_of{};  // by byte; -1 if it is not in the alphabet
  std::vector<std::string> words;
  bool spelled = false;
  Spelling spelling;

  static Notation of_alphabet(std::string alphabet);

  bool is_number() const { return form == Form::kInteger || form == Form::kDecimal; }
  bool has_space() const { return alphabet.find(' ') != std::string::npos; }
  std::string write(Int value) const;
  // Accepts only the plain way to write a value: no plus sign, leading zero or minus zero.
  // Numbers that are too long saturate.
  std::optional<Int> parse(std::string_view token) const;
  // Of a spelled value: whether one can start with this byte, and how many bytes of `text` it
  // takes.
  bool can_start(char byte) const;
  std::size_t length_in(std::string_view text) const;
  std::string expectation() const;  // "an integer", "one of add, remove"
};

// "a-cx" gives "abcx": in the order written, without repeats.
std::string parse_alphabet(const Node& node);

}  // namespace gauntlet::gen
