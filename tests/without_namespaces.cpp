// without_namespaces COMMAND...: runs it as a default Docker container would, so with Landlock.

#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>

#include "tests/support/sandbox_rig.h"

int main(int count, char** words) {
  constexpr int kSkipped = 77;
  if (count < 2) return 2;
  if (::syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) <= 0) {
    std::perror("Landlock");
    return kSkipped;
  }
  gauntlet::test::deny_user_namespaces();
  ::execvp(words[1], words + 1);
  std::perror(words[1]);
  return 127;
}
