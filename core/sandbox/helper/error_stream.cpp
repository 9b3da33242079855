#include "core/sandbox/helper/error_stream.h"

#include <fcntl.h>
#include <sys/syscall.h>

#include <algorithm>

#include "core/sandbox/protocol.h"

namespace gauntlet::helper {
namespace {

using protocol::kErrorExcerpt;
constexpr ssize_t kCapacity = 256 << 10;

}  // namespace

ErrorStream::ErrorStream(const Pass& pass) : pass_(pass) {
  int ends[2];
  check(::pipe2(ends, O_CLOEXEC), "create a pipe");
  read_end_ = Descriptor(ends[0]);
  write_end_ = Descriptor(ends[1]);
  check(::fcntl(read_end(), F_SETFL, O_NONBLOCK), "set up a pipe");
}

bool ErrorStream::drain() {
  char block[kErrorExcerpt];
  ssize_t total = 0;
  for (ssize_t size = 0; total < kCapacity; total += size) {
    size = ::read(read_end(), block, sizeof block);
    if (size <= 0) break;
    if (head_.empty()) pass_.call(SYS_fcntl, read_end(), F_SETPIPE_SZ, kCapacity);
    head_.append(block, std::min<std::size_t>(size, kErrorExcerpt - head_.size()));
    if (tail_.size() >= 2 * kErrorExcerpt) tail_.erase(0, tail_.size() - kErrorExcerpt);
    tail_.append(block, size);
  }
  size_ += total;
  return total >= kCapacity / 8;
}

std::string ErrorStream::tail() const {
  return tail_.substr(tail_.size() - std::min(tail_.size(), kErrorExcerpt));
}

}  // namespace gauntlet::helper
