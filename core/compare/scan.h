#pragma once

#include <cstddef>
#include <cstdint>

namespace gauntlet::compare {

constexpr std::size_t kBlockSize = 64;

// Space, tab, CR and LF; and form feed and vertical tab unless `only_blanks`.
constexpr bool is_space(char c, bool only_blanks = false) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r' ||
         (!only_blanks && (c == '\v' || c == '\f'));
}

// Writes a mask for each block of kBlockSize bytes, in which bit i is set if byte i is white space.
using SpaceScanner = void (*)(const char* text, std::size_t blocks, bool only_blanks,
                              std::uint64_t* masks);

void scan_spaces_portably(const char* text, std::size_t blocks, bool only_blanks,
                          std::uint64_t* masks);

// The fastest scanner that this processor can run.
SpaceScanner best_space_scanner();

}  // namespace gauntlet::compare
