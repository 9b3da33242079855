#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/compare/window.h"

namespace gauntlet::compare {

// A token, valid until the next is read. One that does not fit a Window arrives in pieces of
// Window::kCapacity bytes and then a shorter piece, which may be empty.
struct Token {
  std::string_view text;  // null at the end of the file
  Offset offset = 0;

  explicit operator bool() const { return text.data() != nullptr; }
  bool goes_on() const { return text.size() == Window::kCapacity; }
  Offset end() const { return offset + text.size(); }
};

// Splits a text at white space. Each load of the window is scanned once into a bit for every byte
// at which a token starts or ends, so reading a token only takes two bits off a word.
class TokenReader {
 public:
  TokenReader(const Text& text, bool only_blanks);

  Token next() {
    const std::size_t start = next_edge();
    const std::size_t end = next_edge();
    if (end < view_.size()) return {{view_.data() + start, end - start}, base_ + start};
    return next_at_window_end(start);
  }

 private:
  std::size_t next_edge() {
    while (bits_ == 0) {
      if (block_ + 1 >= blocks_) return view_.size();
      bits_ = edges_[++block_];
    }
    const std::size_t edge = block_ * kBlockSize + std::countr_zero(bits_);
    bits_ &= bits_ - 1;
    return edge;
  }

  Token next_at_window_end(std::size_t start);
  void load(Offset offset);

  Window window_;
  const bool only_blanks_;
  std::string_view view_;
  Offset base_ = 0;
  std::size_t block_ = 0;
  std::size_t blocks_ = 0;
  std::uint64_t bits_ = 0;
  bool inside_token_ = false;
  std::array<std::uint64_t, Window::kCapacity / kBlockSize + 1> edges_;
};

}  // namespace gauntlet::compare
