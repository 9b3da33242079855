#pragma once

#include <stdexcept>

namespace gauntlet::toolchain {

// These unwind a build to Toolchains::build(), which hands them on as results.

// The author's fault: CE.
class Rejected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// This machine cannot build the program, or not now: JE.
class Unbuildable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// We may not read one of its files: JE.
class Unreadable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gauntlet::toolchain
