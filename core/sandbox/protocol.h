#pragma once

// What the library and its helper say to each other, over a socket that keeps message bounds.
// Both come from one build, so a message is a plain struct, then strings, then descriptors.
//
//   Setup -> Stage, Ready  once; Stage carries only descriptors: the stage's, and that of the
//                          folder with the shelf and what is shown, which may be the same
//   Start -> Report        for each run; a Stop in between kills the program
//   Clear -> Cleared       after a run that left files, when the library has taken those it wants
//
// The helper may answer anything with Failure, and then exits. It also exits, leaving nothing
// behind, as soon as the socket closes.

#include <sys/types.h>

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "core/sandbox/kind.h"
#include "core/sandbox/origin.h"

namespace gauntlet::protocol {

constexpr int kMostTasks = 256;  // threads and processes of one run
constexpr int kMostOpenFiles = 1024;
constexpr std::int64_t kMostEntries = 10'000;  // files and folders that one run makes
constexpr std::size_t kErrorExcerpt = 16 << 10;
constexpr std::size_t kMostMessageBytes = 128 << 10;

// The stage is the helper's own folder, which the library fills through a descriptor.
constexpr const char* kShown = "shown";  // read-only for the program; holds "program"
constexpr const char* kShelf = "shelf";  // out of its sight
constexpr const char* kWork = "work";
constexpr const char* kTemp = "tmp";

enum class Type { kSetup, kStage, kReady, kStart, kStop, kReport, kClear, kCleared, kFailure };

// Strings: the folder in which to make the stage, the visible paths, the hidden paths.
struct Setup {
  SandboxKind kind;
  bool may_fork;
  std::size_t visible_count;
  bool needs_private_files;  // some visible path may be readable by root alone
};

// Strings: the shown, work and temporary folders as the program names them, and the stage's
// path if it has one outside.
struct Ready {
  bool dropped_root;  // the programs run as kNobody
};
constexpr uid_t kNobody = 65534;

// What a Start says about a program that may start warm. From the script on, these are the
// arguments with which its interpreter becomes a parent.
enum WarmWord { kWarmProgram, kWarmScript, kWarmLibrary, kWarmWork, kWarmModules, kWarmWords };

// Strings: the arguments, the environment, then the WarmWords if it is `warm`. Descriptors:
// standard input and output.
struct Start {
  std::int64_t cpu_us;
  std::int64_t wall_us;
  std::uint64_t memory_bytes;
  std::uint64_t output_bytes;
  bool output_is_total;
  bool may_write_files;
  bool lightly_watched;
  std::size_t argument_count;
  bool files_given;
  bool files_wanted;  // then files of up to output_bytes are not counted as memory
  bool warm;
  bool harnessed;  // then one parent serves many programs
};

enum class Breach {
  kNone,
  kCpuTime,
  kWallTime,
  kMemory,
  kOutput,
  kTasks,
  kEntries,
  kHiding,
  kWriting
};

// Strings: the start and the end of stderr.
struct Report {
  int exec_error;  // errno, if the program never started
  int status;      // as from wait()
  Breach breach;
  std::int64_t cpu_us;
  std::int64_t wall_us;
  std::uint64_t memory_bytes;
  bool left_files;
  Origin origin;
};

struct Message {
  Type type = Type::kFailure;
  std::vector<std::string> strings;  // the first is the struct, in messages that have one
  std::vector<int> fds;              // at most two; the receiver must close them

  template <typename Body>
  static Message of(Type type, const Body& body) {
    return {type, {std::string(reinterpret_cast<const char*>(&body), sizeof body)}};
  }

  template <typename Body>
  Body peek() const {
    Body body{};
    strings.at(0).copy(reinterpret_cast<char*>(&body), sizeof body);
    return body;
  }

  // Removes the struct, and leaves the other strings.
  template <typename Body>
  Body take() {
    const auto body = peek<Body>();
    strings.erase(strings.begin());
    return body;
  }
};

// False, with errno set, if the other side is gone or the message is too long.
bool send(int socket, const Message& message);
// Waits for a message. Empty if the other side is gone.
std::optional<Message> receive(int socket);

}  // namespace gauntlet::protocol
