#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "core/sandbox/helper/system.h"

namespace gauntlet::helper {

// A thread of a program. Its other threads can change its memory and descriptors at any time, so
// what is read here may guide a call, but never be the reason why the kernel may carry one out.
class Caller {
 public:
  explicit Caller(pid_t thread) : thread_(thread) {}

  pid_t thread() const { return thread_; }
  pid_t process() const { return status_number("Tgid"); }
  pid_t parent() const { return status_number("PPid"); }

  std::string file(const std::string& name) const;  // in its folder of /proc
  std::string descriptor(int fd) const;             // the link there; AT_FDCWD works too

  bool read(std::uint64_t address, void* into, std::size_t size) const;
  bool write(std::uint64_t address, const void* from, std::size_t size) const;
  // Empty, with errno set, if the kernel would not take it as a path either.
  std::optional<std::string> read_path(std::uint64_t address) const;

 private:
  pid_t status_number(const std::string& name) const;

  pid_t thread_;
};

// False where Yama keeps a process from the memory of its own children.
bool can_inspect_callers();

}  // namespace gauntlet::helper
