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

// How a simple value is written. Inside, each is an integer: a decimal times 10^places, a
// character's place in its alphabet, a word's place in its list.
struct Notation {
  enum class Form { kInteger, kDecimal, kCharacter, kWord };

  Form form = Form::kInteger;
  int places = 0;
  int least_places = 0;  // that a reader accepts
  std::string alphabet;
  std::array<std::int8_t, 256> letter_of{};  // by byte; -1 if it is not in the alphabet
  std::vector<std::string> words;

  static Notation of_alphabet(std::string alphabet);

  bool is_number() const { return form == Form::kInteger || form == Form::kDecimal; }
  bool has_space() const { return alphabet.find(' ') != std::string::npos; }
  std::string write(Int value) const;
  // Accepts only the plain way to write a value: no plus sign, leading zero or minus zero.
  // Numbers that are too long saturate.
  std::optional<Int> parse(std::string_view token) const;
  std::string expectation() const;  // "an integer", "one of add, remove"
};

// "a-cx" gives "abcx": in the order written, without repeats.
std::string parse_alphabet(const Node& node);

}  // namespace gauntlet::gen
