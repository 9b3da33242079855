#pragma once

#include <cstdint>
#include <vector>

#include "core/sandbox/helper/stage.h"
#include "core/sandbox/helper/view.h"

namespace gauntlet::helper {

// Confines a program's files where we cannot mount. Each run gets rules of its own, because they
// name its own folder in /proc.
class Landlock {
 public:
  // Throws if the kernel has no Landlock.
  explicit Landlock(const View& view);

  void allow_stage(const Stage& stage);

  // Confines the calling process, without allocating. False, with errno set, on failure.
  bool enforce() const;

 private:
  struct Rule {
    Descriptor path;
    std::uint64_t access;
  };

  void allow(const std::string& path, std::uint64_t access);
  void allow_reading(const std::string& path, const std::vector<std::string>& hidden);

  long version_;
  std::uint64_t handled_;
  std::vector<Rule> rules_;
};

}  // namespace gauntlet::helper
