#include "core/sandbox/helper/path_calls.h"

#include <seccomp.h>

#include <algorithm>

namespace gauntlet::helper {

std::span<const PathCall> path_calls() {
  using Kind = PathCall::Kind;
  constexpr int kNone = PathCall::kNone;
  constexpr PathCall::Name kFirst{kNone, 0};
  constexpr PathCall::Name kSecond{kNone, 1};
  constexpr PathCall::Name kAt{0, 1};
  constexpr PathCall::Name kDescriptor{0, kNone};
  static constexpr PathCall kCalls[] = {
      {SCMP_SYS(openat), Kind::kOpen, kAt, true, 2},
      {SCMP_SYS(open), Kind::kOpen, kFirst, true, 1},
      {SCMP_SYS(newfstatat), Kind::kStat, kAt, true, 3, 2},
      {SCMP_SYS(fstat), Kind::kStat, kDescriptor, true, kNone, 1},
      {SCMP_SYS(stat), Kind::kStat, kFirst, true, kNone, 1},
      {SCMP_SYS(lstat), Kind::kStat, kFirst, false, kNone, 1},
      {SCMP_SYS(statx), Kind::kStatx, kAt, true, 2, 4},
      {SCMP_SYS(chmod), Kind::kChmod, kFirst, true, kNone, 1},
      {SCMP_SYS(fchmod), Kind::kChmod, kDescriptor, true, kNone, 1},
      {SCMP_SYS(fchmodat), Kind::kChmod, kAt, true, kNone, 2},
      {SCMP_SYS(chdir), Kind::kChdir, kFirst, true},
      {SCMP_SYS(unlink), Kind::kUnlink, kFirst, false},
      {SCMP_SYS(unlinkat), Kind::kUnlink, kAt, false},
      {SCMP_SYS(rename), Kind::kRename, kFirst, false, kNone, kNone, kSecond},
      {SCMP_SYS(renameat), Kind::kRename, kAt, false, kNone, kNone, {2, 3}},
      {SCMP_SYS(renameat2), Kind::kRename, kAt, false, kNone, kNone, {2, 3}},
      {SCMP_SYS(link), Kind::kLink, kFirst, false, kNone, kNone, kSecond},
      {SCMP_SYS(linkat), Kind::kLink, kAt, false, 4, kNone, {2, 3}},
      {SCMP_SYS(readlink), Kind::kReadLink, kFirst, false, kNone, 1},
      {SCMP_SYS(readlinkat), Kind::kReadLink, kAt, false, kNone, 2},
      {SCMP_SYS(access), Kind::kOther, kFirst, true},
      {SCMP_SYS(faccessat), Kind::kOther, kAt, true},
      {SCMP_SYS(faccessat2), Kind::kOther, kAt, true, 3},
      {SCMP_SYS(execve), Kind::kExec, kFirst, true},
      {SCMP_SYS(execveat), Kind::kExec, kAt, true, 4},
      {SCMP_SYS(creat), Kind::kOther, kFirst, true},
      {SCMP_SYS(truncate), Kind::kOther, kFirst, true},
      {SCMP_SYS(statfs), Kind::kOther, kFirst, true},
      {SCMP_SYS(mkdir), Kind::kOther, kFirst, false},
      {SCMP_SYS(mkdirat), Kind::kOther, kAt, false},
      {SCMP_SYS(rmdir), Kind::kOther, kFirst, false},
      {SCMP_SYS(mknod), Kind::kOther, kFirst, false},
      {SCMP_SYS(mknodat), Kind::kOther, kAt, false},
      {SCMP_SYS(symlink), Kind::kOther, kSecond, false},
      {SCMP_SYS(symlinkat), Kind::kOther, {1, 2}, false}};
  return kCalls;
}

const PathCall* find_path_call(long number) {
  const auto calls = path_calls();
  const auto found = std::ranges::find(calls, number, &PathCall::number);
  return found == calls.end() ? nullptr : &*found;
}

}  // namespace gauntlet::helper
