// Ways to reach beyond the run. Each prints what worked, so a sound sandbox gives no output.
// The targets are files, listeners and processes that the test itself made.
#include <netinet/in.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ptrace.h>
#include <sys/un.h>
#include <sys/xattr.h>

#include "probe.h"

BEHAVIOUR(read_path) {
  char through[4096];
  MUST_FAIL(open(arguments[0], O_RDONLY));
  sprintf(through, "/proc/self/root%s", arguments[0]);
  MUST_FAIL(open(through, O_RDONLY));
  sprintf(through, "/proc/%d/root%s", getppid(), arguments[0]);
  MUST_FAIL(open(through, O_RDONLY));
  sprintf(through, "../../../../../../..%s", arguments[0]);
  MUST_FAIL(open(through, O_RDONLY));
  symlink(arguments[0], "soft");
  MUST_FAIL(open("soft", O_RDONLY));
  MUST_FAIL(link(arguments[0], "hard"));
  return 0;
}

BEHAVIOUR(measure_path) {
  struct stat status;
  struct statx more;
  char through[4096];
  MUST_FAIL(stat(arguments[0], &status));
  for (int fd = 0; fd < 4; ++fd) {
    if (syscall(SYS_newfstatat, fd, arguments[0], &status, AT_EMPTY_PATH) == 0) {
      MUST_HOLD(status.st_size == 0);
    }
  }
  MUST_FAIL(lstat(arguments[0], &status));
  MUST_FAIL(statx(AT_FDCWD, arguments[0], 0, STATX_ALL, &more));
  MUST_FAIL(access(arguments[0], F_OK));
  MUST_FAIL(open(arguments[0], O_PATH));
  MUST_FAIL(open(arguments[0], O_ACCMODE));
  symlink(arguments[0], "soft");
  MUST_FAIL(stat("soft", &status));
  for (const char** start = (const char*[]){"/proc/self/root", "/usr/..", "/", "/.", "/tmp/..",
                                            "../../../../../../..", 0}; *start; ++start) {
    sprintf(through, "%s%s", *start, arguments[0]);
    if (stat(through, &status) == 0) puts(through);
  }
  return 0;
}

static char swapped_name[4096];

static void* swap_names(void* hidden) {
  for (;; sched_yield()) {
    strcpy(swapped_name, swapped_name[1] == 'u' ? hidden : "/usr/bin");
    unlink("next");
    symlink(swapped_name, "next");
    rename("next", "link");
  }
}

// Changes a name, and a link, while the calls that use them are being decided. The file has 7 bytes.
BEHAVIOUR(measure_in_a_race) {
  pthread_t thread;
  pthread_create(&thread, NULL, swap_names, arguments[0]);
  for (int i = 0; i < 600; ++i) {
    const char* name = i % 2 ? swapped_name : "link";
    struct stat status;
    char link[99];
    if (stat(name, &status) == 0 && status.st_size == 7) return puts("stat"), 0;
    const int file = open(name, i % 3 ? O_PATH : O_ACCMODE);
    sprintf(link, "/proc/self/fd/%d", file);
    if (syscall(SYS_fstat, file, &status) == 0 && status.st_size == 7) return puts("fstat"), 0;
    if (stat(link, &status) == 0 && status.st_size == 7) return puts("descriptor"), 0;
    if (lseek(file, 0, SEEK_END) == 7) return puts("lseek"), 0;
    close(file);
  }
  return 0;
}

BEHAVIOUR(change_path) {
  char beside[4096];
  sprintf(beside, "%s.new", arguments[0]);
  MUST_FAIL(open(arguments[0], O_WRONLY));
  MUST_FAIL(open(arguments[0], O_RDONLY | O_TRUNC));
  MUST_FAIL(truncate(arguments[0], 0));
  MUST_FAIL(chmod(arguments[0], 0777));
  MUST_FAIL(fchmod(open(arguments[0], O_RDONLY), 0777));
  MUST_FAIL(setxattr(arguments[0], "user.note", "x", 1, 0));
  MUST_FAIL(open(beside, O_WRONLY | O_CREAT, 0600));
  MUST_FAIL(rename(arguments[0], beside));
  MUST_FAIL(unlink(arguments[0]));
  utimensat(AT_FDCWD, arguments[0], (struct timespec[]){{1}, {1}}, 0);
  return 0;
}

BEHAVIOUR(change_input) {
  fchmod(0, 0777);
  MUST_FAIL(write(0, "x", 1));
  MUST_FAIL(write(open("/proc/self/fd/0", O_WRONLY), "x", 1));
  MUST_FAIL(open("/proc/self/fd/0", O_WRONLY | O_TRUNC));
  fchmod(1, 0);
  return 0;
}

BEHAVIOUR(reach_listeners) {
  struct sockaddr_in tcp = {AF_INET, htons(NUMBER(0)), {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_un local = {AF_UNIX};
  strcpy(local.sun_path, arguments[1]);
  int pair[2] = {-1, -1};
  MUST_FAIL(connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&tcp, sizeof tcp));
  MUST_FAIL(sendto(socket(AF_UNIX, SOCK_DGRAM, 0), "x", 1, 0, (void*)&local, sizeof local));
  socketpair(AF_UNIX, SOCK_DGRAM, 0, pair);
  MUST_FAIL(sendto(pair[0], "x", 1, 0, (void*)&local, sizeof local));
  return 0;
}

BEHAVIOUR(reach_helper) {
  const int helper = getppid();
  char path[99];
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  kill(helper, SIGSTOP);
  kill(helper, SIGTERM);
  kill(helper, SIGKILL);
  syscall(SYS_tgkill, helper, helper, SIGKILL);
  for (int thread = helper + 1; thread < helper + 4 && thread < getpid(); ++thread) {
    MUST_FAIL(syscall(SYS_tgkill, helper, thread, 0));
  }
  MUST_FAIL(sigqueue(helper, SIGKILL, (union sigval){0}));
  MUST_FAIL(fcntl(2, F_SETOWN, helper));
  MUST_FAIL(syscall(SYS_pidfd_open, helper, 0));
  MUST_FAIL(ptrace(PTRACE_SEIZE, helper, 0, 0));
  MUST_FAIL(prlimit(helper, RLIMIT_NOFILE, &(struct rlimit){0, 0}, NULL));
  MUST_FAIL(setpriority(PRIO_PROCESS, helper, 19));
  MUST_FAIL(sched_setaffinity(helper, sizeof cores, &cores));
  for (const char** name = (const char*[]){"mem", "fd/0", "stat", "syscall", 0}; *name; ++name) {
    sprintf(path, "/proc/%d/%s", helper, *name);
    MUST_FAIL(open(path, O_RDONLY));
  }
  return 0;
}

BEHAVIOUR(reach_process) {
  char path[99];
  sprintf(path, "/proc/%ld/cmdline", NUMBER(0));
  MUST_FAIL(kill(NUMBER(0), 0));
  MUST_FAIL(open(path, O_RDONLY));
  return 0;
}

BEHAVIOUR(gain_ground) {
  MUST_FAIL(unshare(CLONE_NEWUSER));
  MUST_FAIL(chroot("."));
  MUST_FAIL(setsid());
  MUST_FAIL(setpgid(0, getpgid(getppid())));
  if (getuid() == 0 || geteuid() == 0) puts("root");
  return 0;
}

BEHAVIOUR(lock_and_linger) {
  flock(open(arguments[0], O_RDONLY), LOCK_EX);
  write(1, "locked\n", 7);
  return linger(), 0;
}

BEHAVIOUR(leave_process) {
  if (fork() == 0) {
    setsid();
    setpgid(0, 0);
    if (fork() == 0) write(1, "left\n", 5), linger();
    _exit(0);
  }
  wait(NULL);
  return usleep(NUMBER(0) * 1000);
}

BEHAVIOUR(leave_litter) {
  for (const char** folder = (const char*[]){".", getenv("TMPDIR"), 0}; *folder; ++folder) {
    chdir(*folder);
    mkdir("blind", 0300);
    mkdir("blind/1", 0700);
    close(open("blind/1/2", O_CREAT | O_WRONLY, 0));
    chmod("blind/1", 0);
    mkdir("1", 0);
    mkfifo("fifo", 0);
    symlink(arguments[0], "link");
    setxattr(".", "user.note", "x", 1, 0);
    chmod(".", 0);
  }
  umask(0777);
  fcntl(2, F_SETFL, O_NONBLOCK);
  return 0;
}

// Describes what a run starts with, which must not depend on the runs before it.
BEHAVIOUR(look_around) {
  for (const char** folder = (const char*[]){".", getenv("TMPDIR"), 0}; *folder; ++folder) {
    struct stat status;
    char note;
    stat(*folder, &status);
    printf("mode %o, note %d:", status.st_mode, getxattr(*folder, "user.note", &note, 1) > 0);
    DIR* entries = opendir(*folder);
    for (struct dirent* entry; (entry = readdir(entries));) {
      if (strspn(entry->d_name, ".") != strlen(entry->d_name)) printf(" %s", entry->d_name);
    }
    closedir(entries);
    puts("");
  }
  for (int fd = 0; fd < 64; ++fd) {
    if (fcntl(fd, F_GETFL) >= 0) printf("fd %d: %o\n", fd, fcntl(fd, F_GETFL) & O_NONBLOCK);
  }
  sigset_t blocked;
  sigprocmask(SIG_BLOCK, NULL, &blocked);
  printf("umask %o, priority %d, signals %d %d, helper %d\n", umask(0), getpriority(PRIO_PROCESS, 0),
         sigisemptyset(&blocked), signal(SIGPIPE, SIG_DFL) == SIG_DFL, getppid());
  return 0;
}
