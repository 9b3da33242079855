#include "gen/read/scanner.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace gauntlet::gen {

Scanner::Scanner(Source source, std::size_t capacity)
    : source_(std::move(source)), buffer_(capacity + 2 * kMargin) {}

Scanner::Scanner(std::string_view text)
    : Scanner(
          [text](char* buffer, std::size_t size) mutable {
            const std::size_t taken = text.copy(buffer, size);
            text.remove_prefix(taken);
            return taken;
          },
          std::min(kUsualCapacity, text.size() + 8 * kMargin)) {}

void Scanner::rewind(Place back, bool unpin) {
  at_ -= offset() - back.offset;
  line_ = back.line;
  line_start_ = back.line_start;
  if (unpin) pinned_.reset();
}

void Scanner::refill(std::size_t least) {
  if (exhausted_) return;
  const std::size_t keep = pinned_ ? at_ - (offset() - pinned_->offset) : at_;
  std::memmove(buffer_.data() + kMargin, buffer_.data() + keep, end_ - keep);
  dropped_ += keep - kMargin;
  at_ -= keep - kMargin;
  end_ -= keep - kMargin;
  if (at_ + least + kMargin > buffer_.size()) buffer_.resize(2 * (at_ + least) + kMargin);
  while (end_ - at_ < least && !exhausted_) {
    const std::size_t got = source_(buffer_.data() + end_, buffer_.size() - kMargin - end_);
    exhausted_ = got == 0;
    end_ += got;
  }
  std::memset(buffer_.data() + end_, 0, kMargin);
}

}  // namespace gauntlet::gen
