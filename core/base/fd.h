#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "core/base/path.h"

namespace gauntlet {

// An owned file descriptor. Those that we open are close-on-exec.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_(fd) {}
  Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd() { close(); }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  void close();

 private:
  int fd_ = -1;
};

// A file that is missing, forbidden or a folder is a UserError.
Fd open_for_reading(const fs::path& file);
// Creates or empties the file.
Fd open_for_writing(const fs::path& file);

// A path that opens the descriptor's file anew, in this process.
fs::path path_of(const Fd& fd);
// For reading at offsets only: a path_of() gives a copy of its descriptor, which shares its
// position, as a way through /proc costs more than comparing a short output.
Fd open_for_offsets(const fs::path& file);

// Returns 0 only at the end of the file.
std::size_t read_some(const Fd& fd, char* buffer, std::size_t size);
// `file` names the file in an error.
void write_all(const Fd& fd, std::string_view bytes, const fs::path& file);

// A file in memory with a path that works in this process, for inputs that need no disk.
class MemoryFile {
 public:
  MemoryFile();

  void assign(std::string_view bytes);
  const fs::path& path() const { return path_; }

 private:
  Fd fd_;
  fs::path path_;
};

}  // namespace gauntlet
