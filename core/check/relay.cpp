#include "core/check/relay.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "core/base/error.h"
#include "core/base/fd.h"

namespace gauntlet {
namespace {

// Empty if it is for writing and the pipe has no reader yet.
Fd reopened(const Fd& pipe, int mode) {
  Fd end(::open(path_of(pipe).c_str(), mode | O_NONBLOCK | O_CLOEXEC));
  if (!end && errno != ENXIO) throw_errno("open a pipe");
  return end;
}

}  // namespace

Relay::Relay(const Fd& from, Fd to, Transcript* transcript, Transcript::Direction direction)
    : transcript_(transcript),
      direction_(direction),
      source_(reopened(from, O_RDONLY)),
      door_(std::move(to)) {}

pollfd Relay::awaited() const {
  if (pending_.empty() || dropping_) return {source_.get(), POLLIN, 0};
  return {sink_.get(), POLLOUT, 0};
}

// Nothing tells of a reader's arrival, or of a writer that never came.
bool Relay::is_restless() const {
  return !dropping_ && (door_ || (sender_ended_ && source_ && pending_.empty()));
}

void Relay::connect() {
  sink_ = reopened(door_, O_WRONLY);
  if (!sink_) return;
  reader_ = reopened(door_, O_RDONLY);
  door_.close();
}

bool Relay::pump(bool ready) {
  if (dropping_) pending_.clear();
  if (door_ && !dropping_) connect();
  bool moved = false;
  if (pending_.empty() && source_ && (ready || sender_ended_)) {
    std::array<char, 1 << 16> block;
    const ssize_t count = ::read(source_.get(), block.data(), block.size());
    if (count < 0 && errno != EAGAIN && errno != EINTR) throw_errno("read from a pipe");
    if (count == 0) source_.close();
    if (count > 0) pending_.assign(block.data(), count);
    if (transcript_ != nullptr) transcript_->add(direction_, pending_);
    moved = count > 0;
  }
  if (!pending_.empty() && sink_ && !dropping_) {
    const ssize_t count = ::write(sink_.get(), pending_.data(), pending_.size());
    if (count < 0 && errno != EAGAIN && errno != EINTR) throw_errno("write to a pipe");
    if (count > 0) pending_.erase(0, count);
    moved = moved || count > 0;
  }
  if (may_end_ && !source_ && pending_.empty()) sink_.close();
  return moved;
}

}  // namespace gauntlet
