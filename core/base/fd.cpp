#include "core/base/fd.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/base/error.h"
#include "core/base/units.h"

namespace gauntlet {
namespace {

constexpr std::string_view kOwnDescriptors = "/proc/self/fd/";

Fd open_file(const fs::path& file, int flags, const std::string& verb) {
  Fd fd(::open(file.c_str(), flags | O_CLOEXEC, 0666));
  if (fd) return fd;
  const int code = errno;
  if (code == ENOENT || code == EACCES || code == ENOTDIR || code == EISDIR || code == ELOOP) {
    throw UserError("cannot " + verb + " " + file.string() + ": " +
                    std::generic_category().message(code));
  }
  throw_errno(verb + " " + file.string());
}

}  // namespace

void Fd::close() {
  if (fd_ >= 0) ::close(std::exchange(fd_, -1));
}

Fd open_for_reading(const fs::path& file) { return open_file(file, O_RDONLY, "read"); }

Fd open_for_writing(const fs::path& file) {
  return open_file(file, O_WRONLY | O_CREAT | O_TRUNC, "write");
}

fs::path path_of(const Fd& fd) { return std::string(kOwnDescriptors) + std::to_string(fd.get()); }

Fd open_for_offsets(const fs::path& file) {
  const std::string_view name = file.native();
  const auto number = name.starts_with(kOwnDescriptors)
                          ? parse_count(name.substr(kOwnDescriptors.size()))
                          : std::nullopt;
  if (!number) return open_for_reading(file);
  Fd copy(::fcntl(static_cast<int>(*number), F_DUPFD_CLOEXEC, 0));
  if (!copy) throw_errno("read " + file.string());
  return copy;
}

std::size_t read_some(const Fd& fd, char* buffer, std::size_t size) {
  const ssize_t count = TEMP_FAILURE_RETRY(::read(fd.get(), buffer, size));
  if (count < 0 && errno == EISDIR) throw UserError("expected a file, but found a folder");
  if (count < 0) throw_errno("read a file");
  return count;
}

void write_all(const Fd& fd, std::string_view bytes, const fs::path& file) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(fd.get(), bytes.data(), bytes.size()));
    if (count < 0) throw_errno("write " + file.string());
    bytes.remove_prefix(count);
  }
}

MemoryFile::MemoryFile() : fd_(::memfd_create("gauntlet", MFD_CLOEXEC)) {
  if (!fd_) throw_errno("create a file in memory");
  path_ = path_of(fd_);
}

void MemoryFile::assign(std::string_view bytes) {
  if (::lseek(fd_.get(), 0, SEEK_SET) != 0 ||
      ::ftruncate(fd_.get(), static_cast<off_t>(bytes.size())) != 0) {
    throw_errno("resize a file in memory");
  }
  write_all(fd_, bytes, "a file in memory");
}

}  // namespace gauntlet
