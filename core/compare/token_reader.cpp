#include "core/compare/token_reader.h"

#include <utility>

namespace gauntlet::compare {

TokenReader::TokenReader(const Text& text, bool only_blanks)
    : window_(text.fd), only_blanks_(only_blanks) {
  load(text.start);
}

void TokenReader::load(Offset offset) {
  base_ = offset;
  view_ = window_.load(offset);
  blocks_ = view_.size() / kBlockSize + 1;
  best_space_scanner()(view_.data(), blocks_, only_blanks_, edges_.data());
  std::uint64_t space_before = 1;
  for (std::size_t i = 0; i < blocks_; ++i) {
    const std::uint64_t spaces = edges_[i];
    edges_[i] = spaces ^ (spaces << 1 | space_before);
    space_before = spaces >> 63;
  }
  block_ = 0;
  bits_ = edges_[0];
}

Token TokenReader::next_at_window_end(std::size_t start) {
  for (;;) {
    const std::string_view rest = view_.substr(start);
    if (view_.size() < Window::kCapacity) {
      return {rest.empty() ? std::string_view() : rest, base_ + start};
    }
    if (start == 0) {
      inside_token_ = true;
      return {rest, base_};
    }
    load(base_ + start);
    if (std::exchange(inside_token_, false) && is_space(view_.data()[0], only_blanks_)) {
      return {view_.substr(0, 0), base_};
    }
    start = next_edge();
    const std::size_t end = next_edge();
    if (end < view_.size()) return {view_.substr(start, end - start), base_ + start};
  }
}

}  // namespace gauntlet::compare
