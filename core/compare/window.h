#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/fd.h"
#include "core/compare/scan.h"

namespace gauntlet::compare {

using Offset = std::uint64_t;

// The text of an open, seekable file: all of it from `start`, which lies after any byte-order mark.
struct Text {
  int fd = -1;
  Offset start = 0;
};

// A nameless file for a text that is made from another.
Fd temporary_file();

// A fixed buffer that slides over a file. Several may look at one file at once.
class Window {
 public:
  static constexpr std::size_t kCapacity = 1 << 16;
  static constexpr int kEnd = -1;

  explicit Window(int fd) : fd_(fd) {}
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // The next kCapacity bytes, or fewer at the end of the file. Two blocks of spaces follow them.
  std::string_view load(Offset offset);

  // The byte at `offset`, or kEnd.
  int at(Offset offset) {
    if (offset - base_ >= size_ && load(offset).empty()) return kEnd;
    return static_cast<unsigned char>(buffer_[offset - base_]);
  }

  // Up to `most` bytes from `offset`, stopping before `stop`.
  template <typename Predicate>
  std::string take_until(Offset offset, std::size_t most, Predicate stop) {
    std::string text;
    for (int c = 0; text.size() < most && (c = at(offset++)) != kEnd && !stop(c);) {
      text += static_cast<char>(c);
    }
    return text;
  }

 private:
  int fd_;
  bool loaded_ = false;
  Offset base_ = 0;
  std::size_t size_ = 0;
  alignas(kBlockSize) std::array<char, kCapacity + 2 * kBlockSize> buffer_;  // left uninitialized
};

}  // namespace gauntlet::compare
