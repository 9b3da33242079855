#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gauntlet::judge {

// The two ways in which an input can be too much for a brute force.
struct Bulk {
  std::uint64_t values = 0;
  std::uint64_t digits = 0;  // of its longest number
};

std::uint64_t longest_number(std::string_view text);

// Learns from the reference's timeouts which inputs are not worth its time.
class Ceiling {
 public:
  void solved(Bulk bulk);
  void timed_out(Bulk bulk);

  bool allows(Bulk bulk) const;

 private:
  Bulk most_solved_;
  std::vector<Bulk> limits_;  // an input that reaches both figures of one is left out
};

}  // namespace gauntlet::judge
