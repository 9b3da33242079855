#include "core/sandbox/helper/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <ctime>
#include <stdexcept>

namespace gauntlet::helper {

void fail(const std::string& operation) {
  throw std::runtime_error("cannot " + operation + ": " + std::strerror(errno));
}

std::string read_file(const std::string& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  char block[4096];
  for (ssize_t size = 0; (size = ::read(file.get(), block, sizeof block)) > 0;) {
    text.append(block, size);
  }
  return text;
}

std::string read_link(const std::string& path) {
  char target[PATH_MAX];
  return {target, std::size_t(std::max(0L, ::readlink(path.c_str(), target, sizeof target)))};
}

std::vector<std::string> list_folder(int folder, std::size_t most) {
  std::vector<std::string> names;
  alignas(dirent64) char block[4096];
  ::lseek(folder, 0, SEEK_SET);
  while (names.size() < most) {
    const ssize_t size = ::getdents64(folder, block, sizeof block);
    if (size <= 0) break;
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(block + at);
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") names.emplace_back(name);
      at += entry->d_reclen;
    }
  }
  return names;
}

std::vector<std::string> list_folder(const std::string& path) {
  return list_folder(Descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)).get());
}

bool write_file(const std::string& path, std::string_view text) {
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  return file && ::write(file.get(), text.data(), text.size()) >= 0;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find(separator, at), text.size());
    if (end > at) parts.emplace_back(text.substr(at, end - at));
    at = end + 1;
  }
  return parts;
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || path[folder.size()] == '/' || folder == "/");
}

std::uint64_t machine_memory_bytes() {
  struct sysinfo machine {};
  check(::sysinfo(&machine), "ask for the size of memory");
  return (machine.totalram + machine.totalswap) * machine.mem_unit;
}

std::int64_t now_us() {
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1'000'000 + now.tv_nsec / 1000;
}

}  // namespace gauntlet::helper
