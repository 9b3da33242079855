#pragma once

#include <span>

namespace gauntlet::helper {

// A system call that names a file, with the places of its arguments.
struct PathCall {
  static constexpr int kNone = -1;

  enum class Kind {
    kOpen,
    kStat,
    kStatx,
    kChmod,
    kChdir,
    kUnlink,
    kRename,
    kLink,
    kReadLink,
    kExec,
    kOther
  };
  struct Name {
    int folder = kNone;  // then it is the current one
    int path = kNone;    // then the call is about `folder` itself
  };

  int number;  // negative if this processor lacks it
  Kind kind;
  Name name;
  bool follows;       // a link at the end of the name, unless its flags say otherwise
  int flags = kNone;  // O_... for kOpen, and AT_... for the rest
  int value = kNone;  // the mode for kChmod, and where a status or a link's target goes
  Name second = {};
};

// All that the filter allows, but for those that do nothing.
std::span<const PathCall> path_calls();
const PathCall* find_path_call(long number);  // may be null

}  // namespace gauntlet::helper
