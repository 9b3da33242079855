#include "core/sandbox/helper/caller.h"

#include <fcntl.h>
#include <sys/uio.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

namespace gauntlet::helper {
namespace {

iovec foreign(std::uint64_t address, std::size_t size) {
  return {reinterpret_cast<void*>(address), size};  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

std::string Caller::file(const std::string& name) const {
  return "/proc/" + std::to_string(thread_) + "/" + name;
}

std::string Caller::descriptor(int fd) const {
  return file(fd == AT_FDCWD ? "cwd" : "fd/" + std::to_string(fd));
}

pid_t Caller::status_number(const std::string& name) const {
  const std::string status = read_file(file("status"));
  const std::size_t at = status.find("\n" + name + ":");
  return at == std::string::npos ? 0 : std::atoi(&status[at + name.size() + 2]);
}

// The file in /proc is slower, but some containers allow nothing else, and it can grow a stack.
bool Caller::read(std::uint64_t address, void* into, std::size_t size) const {
  const iovec ours{into, size};
  const iovec theirs = foreign(address, size);
  const auto all = static_cast<ssize_t>(size);
  if (::process_vm_readv(thread_, &ours, 1, &theirs, 1, 0) == all) return true;
  const Descriptor memory(::open(file("mem").c_str(), O_RDONLY | O_CLOEXEC));
  return ::pread(memory.get(), into, size, static_cast<off_t>(address)) == all;
}

bool Caller::write(std::uint64_t address, const void* from, std::size_t size) const {
  const iovec ours{const_cast<void*>(from), size};
  const iovec theirs = foreign(address, size);
  const auto all = static_cast<ssize_t>(size);
  if (::process_vm_writev(thread_, &ours, 1, &theirs, 1, 0) == all) return true;
  const Descriptor memory(::open(file("mem").c_str(), O_WRONLY | O_CLOEXEC));
  return ::pwrite(memory.get(), from, size, static_cast<off_t>(address)) == all;
}

std::optional<std::string> Caller::read_path(std::uint64_t address) const {
  constexpr std::size_t kPiece = 1024;  // divides a page, and the next page may not be there
  std::string path;
  while (path.size() < PATH_MAX) {
    char piece[kPiece];
    const std::size_t size = kPiece - (address + path.size()) % kPiece;
    if (!read(address + path.size(), piece, size)) {
      errno = EFAULT;
      return std::nullopt;
    }
    const std::size_t length = ::strnlen(piece, size);
    path.append(piece, length);
    if (length < size && path.size() < PATH_MAX) return path;
  }
  errno = ENAMETOOLONG;
  return std::nullopt;
}

bool can_inspect_callers() {
  return std::atoi(read_file("/proc/sys/kernel/yama/ptrace_scope").c_str()) < 2;
}

}  // namespace gauntlet::helper
