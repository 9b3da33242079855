#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace gauntlet::gen {

struct Scanned {
  std::size_t values = 0;
  std::size_t bytes = 0;
};

// One plainly written integer that fits in 63 bits and is followed by a space or line feed: its
// length, or 0 if there is none. It may look at the 32 bytes from `at`.
std::size_t scan_integer(const char* at, std::int64_t& value);

// As many such integers in low .. high, each after one space, as fit into `out`. It stops before
// anything else, for a slower reader to look at. `text` needs a Scanner's margins.
Scanned scan_integers(std::string_view text, std::int64_t low, std::int64_t high,
                      std::span<std::int64_t> out);
// The same without vector instructions.
Scanned scan_integers_portably(std::string_view text, std::int64_t low, std::int64_t high,
                               std::span<std::int64_t> out);

}  // namespace gauntlet::gen
