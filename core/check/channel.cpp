#include "core/check/channel.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "core/base/error.h"

namespace gauntlet {
namespace {

constexpr int kPipeBytes = 1 << 20;

void make_pipe(Fd& read_end, Fd& write_end) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("create a pipe");
  read_end = Fd(ends[0]);
  write_end = Fd(ends[1]);
  ::fcntl(ends[0], F_SETPIPE_SZ, kPipeBytes);  // where that is not allowed, the default serves
}

}  // namespace

Channel::Channel(Transcript* transcript, Transcript::Direction direction)
    : transcript_(transcript), direction_(direction) {
  if (transcript_ == nullptr) {
    make_pipe(receiver_, sender_);
    return;
  }
  make_pipe(tap_in_, sender_);
  make_pipe(receiver_, tap_out_);
  if (::fcntl(tap_out_.get(), F_SETFL, O_NONBLOCK) != 0) throw_errno("set up a pipe");
}

bool Channel::hung_up() const {
  pollfd fd{source().get(), 0, 0};
  return ::poll(&fd, 1, 0) > 0 && (fd.revents & POLLHUP) != 0;
}

pollfd Channel::awaited() const {
  if (!dropping_ && !pending_.empty()) return {tap_out_.get(), POLLOUT, 0};
  const bool reading = !exhausted_ && (dropping_ || transcript_ != nullptr);
  return {reading ? source().get() : -1, POLLIN, 0};
}

void Channel::pump() {
  if (dropping_ || pending_.empty()) {
    std::array<char, 1 << 16> block;
    pending_.assign(block.data(), read_some(source(), block.data(), block.size()));
    if (transcript_ != nullptr) transcript_->add(direction_, pending_);
    exhausted_ = pending_.empty();
    if (exhausted_) tap_out_.close();
  }
  if (dropping_ || pending_.empty()) return;
  const ssize_t count = ::write(tap_out_.get(), pending_.data(), pending_.size());
  if (count < 0 && errno != EAGAIN && errno != EINTR) throw_errno("write to a pipe");
  if (count > 0) pending_.erase(0, count);
}

}  // namespace gauntlet
