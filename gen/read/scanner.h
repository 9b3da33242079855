#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace gauntlet::gen {

// A window onto an input's bytes, with line and column. It holds little more than was asked for.
class Scanner {
 public:
  // So many bytes before and after the window may be read; those after it are zero.
  static constexpr std::size_t kMargin = 64;
  static constexpr std::size_t kUsualCapacity = 128 << 10;
  static constexpr int kEnd = -1;

  // Fills a buffer and says how far; 0 at the end.
  using Source = std::function<std::size_t(char*, std::size_t)>;

  struct Place {
    std::uint64_t offset = 0;
    std::uint64_t line = 1;
    std::uint64_t line_start = 0;
  };

  explicit Scanner(Source source, std::size_t capacity = kUsualCapacity);
  explicit Scanner(std::string_view text);

  // The bytes from here on: at least `least`, unless the input ends first.
  std::string_view ahead(std::size_t least) {
    if (end_ - at_ < least) refill(least);
    return {buffer_.data() + at_, end_ - at_};
  }
  int peek() {
    const std::string_view rest = ahead(1);
    return rest.empty() ? kEnd : static_cast<unsigned char>(rest[0]);
  }
  void skip(std::size_t bytes) { at_ += bytes; }
  void skip_line(std::size_t bytes) {
    at_ += bytes;
    ++line_;
    line_start_ = offset();
  }

  Place place() const { return {offset(), line_, line_start_}; }
  // Keeps all from here on, so that rewind() can come back to any of it.
  void pin() { pinned_ = place(); }
  void rewind(Place back, bool unpin);

 private:
  std::uint64_t offset() const { return dropped_ + at_ - kMargin; }
  void refill(std::size_t least);

  Source source_;
  std::vector<char> buffer_;
  std::size_t at_ = kMargin;
  std::size_t end_ = kMargin;
  std::uint64_t dropped_ = 0;
  std::uint64_t line_ = 1;
  std::uint64_t line_start_ = 0;
  std::optional<Place> pinned_;
  bool exhausted_ = false;
};

}  // namespace gauntlet::gen
