// spawn_loop COUNT INPUT COMMAND...: the least that running a test can cost. It starts the command
// COUNT times and waits for it, with no sandbox, limit or check.

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const int output = ::memfd_create("output", MFD_CLOEXEC);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, argv[2], O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, output, 1);
  char* const environment[] = {nullptr};
  for (int left = std::atoi(argv[1]); left > 0; --left) {
    pid_t pid = 0;
    int status = 0;
    rusage used{};
    if (::posix_spawn(&pid, argv[3], &files, nullptr, argv + 3, environment) != 0 ||
        ::wait4(pid, &status, 0, &used) != pid || status != 0) {
      return 1;
    }
  }
  return 0;
}
