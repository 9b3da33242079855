#pragma once

// The helper's plumbing. It uses nothing of core/base, whose libraries would add their size to the
// memory reported for every run.

#include <unistd.h>

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gauntlet::helper {

constexpr int kSocket = 0;  // to the library

// Throws "cannot OPERATION: REASON" from errno.
[[noreturn]] void fail(const std::string& operation);

template <typename Result>
Result check(Result result, std::string_view operation) {
  if (result < 0) fail(std::string(operation));
  return result;
}

class Descriptor {
 public:
  explicit Descriptor(long fd = -1) : fd_(static_cast<int>(fd)) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() {
    if (fd_ >= 0) ::close(fd_);
  }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  std::string path() const { return "/proc/self/fd/" + std::to_string(fd_); }

 private:
  int fd_;
};

// These give an empty result for what cannot be read, since processes vanish at any time.
std::string read_file(const std::string& path);
std::string read_link(const std::string& path);
std::vector<std::string> list_folder(int folder,
                                     std::size_t most = std::numeric_limits<std::size_t>::max());
std::vector<std::string> list_folder(const std::string& path);

bool write_file(const std::string& path, std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);  // without empty parts

// Whether `path` is `folder` or lies below it. Both are absolute and normal.
bool is_within(std::string_view path, std::string_view folder);

std::int64_t now_us();
std::uint64_t machine_memory_bytes();  // with swap

}  // namespace gauntlet::helper
