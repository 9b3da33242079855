#include "core/compare/window.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "core/base/error.h"

namespace gauntlet::compare {

Fd temporary_file() {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::tmpfile(), std::fclose);
  Fd file(stream ? ::fcntl(::fileno(stream.get()), F_DUPFD_CLOEXEC, 0) : -1);
  if (!file) throw_errno("create a temporary file");
  return file;
}

std::string_view Window::load(Offset offset) {
  const bool holds_the_rest = size_ < kCapacity && offset - base_ <= size_;
  if (loaded_ && (offset == base_ || holds_the_rest)) {
    return std::string_view(buffer_.data(), size_).substr(offset - base_);
  }
  loaded_ = true;
  base_ = offset;
  for (size_ = 0; size_ < kCapacity;) {
    const ssize_t count = TEMP_FAILURE_RETRY(
        ::pread(fd_, buffer_.data() + size_, kCapacity - size_, static_cast<off_t>(base_ + size_)));
    if (count < 0) throw_errno("read a file to compare");
    if (count == 0) break;
    size_ += count;
  }
  std::memset(buffer_.data() + size_, ' ', 2 * kBlockSize);
  return {buffer_.data(), size_};
}

}  // namespace gauntlet::compare
