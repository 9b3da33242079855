// Ways to use more than the limits allow without being counted.
#include <sys/shm.h>
#include <sys/uio.h>

#include "probe.h"

BEHAVIOUR(burn_deaf) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, NULL);
  return burn_ms(NUMBER(0)), 0;
}

BEHAVIOUR(print_deaf) {
  signal(SIGXFSZ, SIG_IGN);
  return fill_mib(1, NUMBER(0)), 0;
}

// Children use CPU time in slices too short to be seen, and nobody waits for them.
BEHAVIOUR(burn_in_children) {
  if (strcmp(arguments[0], "ignored") == 0) signal(SIGCHLD, SIG_IGN);
  if (strcmp(arguments[0], "nowait") == 0) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_flags = SA_NOCLDWAIT}, NULL);
  }
  for (long used = 0; used < NUMBER(1); used += 4) {
    int done[2];
    pipe(done);
    if (fork() == 0) {
      if (strcmp(arguments[0], "orphaned") != 0 || fork() == 0) burn_ms(4);
      _exit(0);
    }
    close(done[1]);
    read(done[0], done + 1, 1);
    close(done[0]);
  }
  return 0;
}

BEHAVIOUR(touch_in_children) {
  for (int i = 0; i < 4; ++i) {
    if (fork() == 0) return touch_mib(NUMBER(0)), linger(), 0;
  }
  return linger(), 0;
}

static void* touch_later(void* mebibytes) {
  usleep(20000);
  return touch_mib((long)mebibytes), linger(), NULL;
}

BEHAVIOUR(touch_after_main) {
  pthread_t thread;
  pthread_create(&thread, NULL, touch_later, (void*)NUMBER(0));
  pthread_exit(NULL);
}

BEHAVIOUR(touch_and_linger) { return touch_mib(NUMBER(0)), burn_ms(5000), linger(), 0; }

BEHAVIOUR(touch_unreadably) {
  static char image[4 * MIB];
  const int copy = open("copy", O_WRONLY | O_CREAT, 0111);
  write(copy, image, read(open("/proc/self/exe", O_RDONLY), image, sizeof image));
  close(copy);
  return execl("./copy", "copy", "touch_and_linger", arguments[0], NULL);
}

BEHAVIOUR(allocate_untouched) {
  if (malloc(NUMBER(0) * MIB) == NULL) abort();
  return 0;
}

static void* sleep_in_thread(void* unused) { return linger(), NULL; }

BEHAVIOUR(many_tasks) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 16);
  for (long i = 0; i < NUMBER(1); ++i) {
    pthread_t thread;
    if (strcmp(arguments[0], "threads") == 0) {
      if (pthread_create(&thread, &small, sleep_in_thread, NULL) != 0) return 1;
    } else {
      const int child = fork();
      if (child < 0) return 1;
      if (child == 0) return linger(), 0;
    }
  }
  return linger(), 0;
}

BEHAVIOUR(hide_in_buffers) {
  const int sockets = strcmp(arguments[0], "sockets") == 0;
  for (int i = 0; i < 400; ++i) {
    int ends[2];
    if (sockets ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) return 1;
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    fill_mib(ends[1], 1);
    close(ends[1]);
  }
  return linger(), 0;
}

BEHAVIOUR(hide_in_files) {
  for (long i = 0; i < NUMBER(1); ++i) {
    char name[4096];
    sprintf(name, "%s/%ld", i % 2 ? "." : getenv("TMPDIR"), i);
    const int file = open(name, O_RDWR | O_CREAT, 0600);
    fill_mib(file, 1);
    if (strcmp(arguments[0], "named") != 0) unlink(name);
    if (strcmp(arguments[0], "mapped") == 0) mmap(0, 4096, PROT_READ, MAP_SHARED, file, 0);
    if (strcmp(arguments[0], "open") != 0) close(file);
  }
  return linger(), 0;
}

BEHAVIOUR(hide_in_page_tables) {
  const long span = 2 * MIB, count = NUMBER(0) * 256;
  volatile char* area = mmap(0, span * count, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise((void*)area, span * count, MADV_NOHUGEPAGE);
  for (long i = 0; i < count; ++i) area[i * span];
  return linger(), 0;
}

BEHAVIOUR(hide_elsewhere) {
  int ends[2], pair[2], size = MIB;
  pipe(ends);
  socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
  struct iovec page = {&size, 1};
  const int shared = MAP_SHARED, both = PROT_READ | PROT_WRITE;
  MUST_FAIL(memfd_create("x", 0));
  MUST_FAIL(shmget(IPC_PRIVATE, 4096, 0600));
  MUST_FAIL(mmap(0, MIB, both, shared | MAP_ANONYMOUS, -1, 0));
  MUST_FAIL(mmap(0, MIB, both, shared, open("/dev/zero", O_RDWR), 0));
  MUST_FAIL(fcntl(ends[0], F_SETPIPE_SZ, MIB));
  MUST_FAIL(vmsplice(ends[1], &page, 1, 0));
  MUST_FAIL(setsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &size, sizeof size));
  MUST_FAIL(sendmsg(pair[0], &(struct msghdr){.msg_iov = &page, .msg_iovlen = 1}, 0));
  MUST_FAIL(fallocate(1, FALLOC_FL_KEEP_SIZE, 0, MIB));
  MUST_FAIL(syscall(SYS_io_uring_setup, 1, calloc(1, 256)));
  return 0;
}

BEHAVIOUR(deep_tree) {
  for (long i = 0; i < NUMBER(0); ++i) {
    if (mkdir("folder", 0700) != 0 || chdir("folder") != 0) return 1;
  }
  return 0;
}
