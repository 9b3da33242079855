#pragma once

#include <string>
#include <string_view>

namespace gauntlet {

// What a program was sent and what it wrote, in the notation of Kattis's .interaction files.
// It stops growing at a fixed size.
class Transcript {
 public:
  enum Direction : char { kToProgram = '<', kFromProgram = '>' };

  static constexpr std::size_t kMostBytes = 4 << 20;

  void add(Direction direction, std::string_view bytes);
  void start_next_pass();
  std::string text() const;

 private:
  void end_line();

  std::string text_;
  Direction direction_ = kToProgram;
};

}  // namespace gauntlet
