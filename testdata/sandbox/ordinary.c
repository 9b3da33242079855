// What honest programs do.
#include "probe.h"

BEHAVIOUR(exit) { return NUMBER(0); }
BEHAVIOUR(raise) { return raise(NUMBER(0)); }
BEHAVIOUR(burn) { return burn_ms(NUMBER(0)), 0; }
BEHAVIOUR(touch) { return touch_mib(NUMBER(0)), 0; }
BEHAVIOUR(sleep) { return usleep(NUMBER(0) * 1000); }
BEHAVIOUR(print) { return fill_mib(NUMBER(0), NUMBER(1)), 0; }

BEHAVIOUR(count_input) {
  static char block[1 << 16];
  long total = 0;
  for (long size; (size = read(0, block, sizeof block)) > 0;) total += size;
  printf("%ld\n", total);
  return 0;
}

BEHAVIOUR(read_every_way) {
  struct stat input;
  fstat(0, &input);
  FILE* out = fopen("/dev/stdout", "w");
  fwrite(mmap(0, input.st_size, PROT_READ, MAP_SHARED, 0, 0), 1, input.st_size, out);
  fwrite(mmap(0, input.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0), 1, input.st_size, out);
  char line[99];
  fputs(fgets(line, sizeof line, fopen("/dev/stdin", "r")), out);
  fputs("note", fopen("/dev/stderr", "w"));
  return 0;
}

static void* burn_in_thread(void* milliseconds) { return burn_ms((long)milliseconds), NULL; }

BEHAVIOUR(conveniences) {
  pthread_t thread;
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = stack.rlim_max;
  char name[4096];
  sprintf(name, "%s/fileXXXXXX", getenv("TMPDIR"));
  int pair[2];
  if (pthread_create(&thread, NULL, burn_in_thread, 0) || pthread_join(thread, NULL)) puts("thread");
  if (setrlimit(RLIMIT_STACK, &stack) != 0) puts("setrlimit");
  if (tmpfile() == NULL) puts("tmpfile");
  if (mkstemp(name) < 0 || chmod(name, 0700) != 0 || access(name, X_OK) != 0) puts("mkstemp");
  if (fopen("/proc/self/maps", "r") == NULL) puts("maps");
  if (fopen("/dev/urandom", "r") == NULL || fopen("/dev/null", "w") == NULL) puts("devices");
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0) puts("socketpair");
  // Sanitizers and managed runtimes reserve far more than they use.
  const int private = MAP_PRIVATE | MAP_ANONYMOUS;
  if (mmap(0, 1L << 38, PROT_NONE, private, -1, 0) == MAP_FAILED) puts("reserve");
  if (mmap(0, 1L << 37, PROT_WRITE, private | MAP_NORESERVE, -1, 0) == MAP_FAILED) puts("shadow");
  return 0;
}

static long recurse(long kibibytes) {
  volatile char frame[1000];
  frame[0] = 1;
  return kibibytes == 0 ? 0 : recurse(kibibytes - 1) + frame[0];
}

BEHAVIOUR(recurse) { return recurse(NUMBER(0) * 1024) < 0; }

BEHAVIOUR(burn_in_threads) {
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i) pthread_create(&threads[i], NULL, burn_in_thread, (void*)NUMBER(0));
  for (int i = 0; i < 4; ++i) pthread_join(threads[i], NULL);
  return 0;
}

BEHAVIOUR(burn_in_threads_then_sleep) {
  run_burn_in_threads(arguments);
  return usleep(NUMBER(1) * 1000);
}

BEHAVIOUR(map_own_files) {
  for (int i = 0; i < NUMBER(0); ++i) {
    const char name[] = {'a' + i, 0}, *way = arguments[1];
    const int fd = strcmp(way, "nameless") == 0 ? open("/tmp", O_TMPFILE | O_RDWR, 0600)
                                                : open(name, O_RDWR | O_CREAT, 0600);
    if (ftruncate(fd, 4 * MIB) != 0) return 1;
    char* pages = mmap(NULL, 4 * MIB, PROT_WRITE, MAP_SHARED, fd, 0);
    if (strcmp(way, "open") == 0 || strcmp(way, "unlinked") == 0) unlink(name);
    if (strcmp(way, "replaced") == 0) close(creat("new", 0600)), rename("new", name);
    if (strcmp(way, "open") != 0) close(fd);
    memset(pages, 1, 4 * MIB);
  }
  return usleep(100000);
}

BEHAVIOUR(touch_sparsely) {
  char* all = malloc(NUMBER(0) * MIB);
  madvise((void*)((long)all & -4096), NUMBER(0) * MIB, MADV_HUGEPAGE);
  for (long i = 0; i < NUMBER(0); ++i) ((volatile char*)all)[i * MIB] = 1;
  return 0;
}

BEHAVIOUR(ask_for_locks) {
  struct flock lock = {.l_type = F_WRLCK};
  return fcntl(open("a", O_RDWR | O_CREAT, 0600), F_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

// Children that only read their parent's memory share it.
BEHAVIOUR(share_with_children) {
  touch_mib(NUMBER(0));
  for (int i = 0; i < 3; ++i) {
    if (fork() == 0) return usleep(100000);
  }
  while (wait(NULL) > 0) continue;
  return 0;
}
