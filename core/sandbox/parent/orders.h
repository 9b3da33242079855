#pragma once

// What the helper and a warm parent say to each other. A parent has two sockets that keep
// message bounds: its bell and its line.
//
//   parent: Note on the line    it is ready
//   helper: a byte on the bell  the parent forks; it never reads the line itself
//   child:  Note on the line    it is born
//   helper: Order on the line
//   child:  Note on the line    it has obeyed, and lets go of the bell and the line
//
// A parent that is started anew has its first line as standard input, and begins at the Order.

#include <sys/types.h>

#include <cstddef>
#include <cstdint>

namespace gauntlet::parent {

// An Order is one of these, then the program's file and its arguments, each after a zero byte. It
// carries the three standard streams, and then:
enum class Role : char {
  kRun = 'r',    // a Landlock ruleset, if there is one
  kParent = 'p'  // its own line and bell
};

constexpr std::size_t kMostOrderBytes = 128 << 10;
constexpr std::size_t kMostOrderFiles = 5;

// A run exits with this when only a cold one can tell how it would end. A program that uses the
// same status for its own reasons is just repeated.
constexpr int kAsksForColdRun = 213;

struct Note {
  pid_t pid;  // 0 if it has failed
  // When ready: what a cold run would have used to come this far.
  std::int64_t cpu_us;
  std::uint64_t memory_bytes;
};

}  // namespace gauntlet::parent
