// What honest programs do that the two sandboxes provide in different ways. Each prints what failed.
#include <semaphore.h>
#include <sys/statfs.h>
#include <sys/time.h>

#include "probe.h"

static int holds(const char* path, const char* text) {
  char found[99] = "";
  const int file = open(path, O_RDONLY);
  read(file, found, sizeof found - 1);
  return close(file) == 0 && strcmp(found, text) == 0;
}

static int put(const char* path, const char* text) {
  FILE* file = fopen(path, "w");
  return file != NULL && fputs(text, file) >= 0 && fclose(file) == 0;
}

static int count_entries(const char* path) {
  DIR* folder = opendir(path);
  if (folder == NULL) return -1;
  int count = 0;
  for (struct dirent* entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
  return closedir(folder), count;
}

BEHAVIOUR(use_temporary_folders) {
  char file[] = "/tmp/fileXXXXXX", folder[] = "/tmp/folderXXXXXX", text[4096] = "";
  struct stat status;
  struct statfs disk;
  MUST_HOLD(count_entries("/tmp") == 0 && count_entries("/dev/shm/") == 0);
  MUST_HOLD(put("/tmp/a", "one") && holds("/tmp/a", "one") && holds("//tmp/./a", "one"));
  MUST_HOLD(stat("/tmp/a", &status) == 0 && status.st_size == 3 && statfs("/tmp", &disk) == 0);
  MUST_HOLD(stat("/tmp/a/", &status) != 0 && errno == ENOTDIR);
  MUST_HOLD(open("/tmp/a", O_CREAT | O_EXCL, 0600) < 0 && errno == EEXIST);
  MUST_HOLD(open("/tmp/none/a", O_CREAT, 0600) < 0 && errno == ENOENT);
  MUST_HOLD(mkdir("/tmp", 0700) != 0 && errno == EEXIST && access("/tmp", W_OK) == 0);
  MUST_HOLD(mkstemp(file) >= 0 && stat(file, &status) == 0 && status.st_mode == 0100600);
  MUST_HOLD(mkdtemp(folder) != NULL && count_entries("/tmp") == 3 && rmdir(folder) == 0);
  MUST_HOLD(rename("/tmp/a", "/tmp/b") == 0 && link("/tmp/b", "/tmp/c") == 0);
  MUST_HOLD(rename("/tmp/b", "b") != 0 && errno == EXDEV);
  MUST_HOLD(truncate("/tmp/c", 2) == 0 && chmod("/tmp/c", 0400) == 0 && holds("/tmp/b", "on"));
  MUST_HOLD(symlink("/tmp/b", "link") == 0 && holds("link", "on") && stat("link", &status) == 0);
  MUST_HOLD(symlink("b", "/tmp/d") == 0 && readlink("/tmp/d", text, 9) == 1);
  MUST_HOLD(realpath("/tmp/d", text) != NULL && strcmp(text, "/tmp/b") == 0);
  MUST_HOLD(holds("/usr/../tmp/b", "on") && holds("/tmp/../tmp/b", "on"));
  sprintf(text, "%s/b", getenv("TMPDIR"));
  MUST_HOLD(holds(text, "on") && faccessat(open("/tmp", O_PATH), "b", R_OK, 0) == 0);
  MUST_HOLD(unlink("/tmp/c") == 0 && access("/tmp/c", F_OK) != 0 && errno == ENOENT);
  MUST_HOLD(chdir("/tmp") == 0 && holds("b", "on") && strcmp(getcwd(text, 99), "/tmp") == 0);
  MUST_HOLD(chdir("/") == 0 && holds("tmp/b", "on"));

  sem_t* counter = sem_open("/counter", O_CREAT | O_EXCL, 0600, 1);
  MUST_HOLD(counter != SEM_FAILED && sem_unlink("/counter") == 0 && sem_wait(counter) == 0);
  const int shared = shm_open("/shared", O_CREAT | O_RDWR, 0600);
  MUST_HOLD(ftruncate(shared, 3) == 0 && strcpy(mmap(0, 3, PROT_WRITE, MAP_SHARED, shared, 0), "ok"));
  MUST_HOLD(holds("/dev/shm/shared", "ok") && close(shared) == 0 && shm_unlink("/shared") == 0);
  return usleep(30000);  // to be measured
}

static void* look_at_self(void* unused) {
  char text[4096] = "";
  struct stat status;
  MUST_HOLD(read(open("/proc/self/stat", O_RDONLY), text, 99) > 0 && atoi(text) == getpid());
  MUST_HOLD(read(open("/proc/thread-self/stat", O_RDONLY), text, 99) > 0 && atoi(text) == gettid());
  sprintf(text, "/proc/%d/status", getpid());
  MUST_HOLD(stat(text, &status) == 0 && open(text, O_RDONLY) >= 0);
  MUST_HOLD(count_entries("/proc/self/fd") >= 3 && count_entries("/dev/fd") >= 3);
  MUST_HOLD(count_entries("/proc/self/task") >= 1 && open("/proc/self/exe", O_RDONLY) >= 0);
  MUST_HOLD(stat("/dev/stdin", &status) == 0 && status.st_size == 4 && holds("/dev/fd/0", "1 2\n"));
  MUST_HOLD(stat("/dev/stderr", &status) == 0 && S_ISFIFO(status.st_mode));
  MUST_HOLD(fstat(999, &status) != 0 && errno == EBADF);
  MUST_HOLD(stat("/dev/null", &status) == 0 && S_ISCHR(status.st_mode));
  MUST_HOLD(realpath(".", text) != NULL && stat(text, &status) == 0 && stat("/", &status) == 0);
  MUST_HOLD(open("/etc/passwd", O_RDONLY) < 0 && errno == ENOENT);
  MUST_HOLD(open("/proc/uptime", O_RDONLY) >= 0 && open("/proc/loadavg", O_RDONLY) >= 0);
  MUST_HOLD(open("/proc/mounts", O_RDONLY) >= 0 && chmod("/dev/stderr", 0600) == 0);
  memset(text, 0, sizeof text);
  MUST_HOLD(readlink("/proc/self/exe", text, 4095) > 0 && strcmp(text, program_invocation_name) == 0);
  return fflush(stdout), NULL;
}

BEHAVIOUR(look_at_self_from_everywhere) {
  pthread_t thread;
  look_at_self(NULL);
  pthread_create(&thread, NULL, look_at_self, NULL);
  pthread_join(thread, NULL);
  if (fork() == 0) return look_at_self(NULL), 0;
  return wait(NULL) < 0;
}

static volatile long ticks, raised;
static void tick(int signal) { ++*(signal == SIGALRM ? &ticks : &raised); }
static void* do_nothing(void* unused) { return NULL; }

static void* call_while_ticking(void* unused) {
  struct stat status;
  pthread_t thread;
  for (long round = 0, until = ticks + 100; round < 100 || ticks < until; ++round) {
    const long before = raised;
    MUST_HOLD(raise(SIGUSR1) == 0 && raised == before + 1 && kill(getpid(), 0) == 0);
    MUST_HOLD(put("a", "one") && stat("a", &status) == 0 && fstat(0, &status) == 0);
    MUST_HOLD(mkdir("/tmp/d", 0700) == 0 && rmdir("/tmp/d") == 0);
    MUST_HOLD(pthread_create(&thread, NULL, do_nothing, NULL) == 0 && !pthread_join(thread, NULL));
  }
  return NULL;
}

// Its handlers do not ask for calls to be restarted.
BEHAVIOUR(call_under_a_timer) {
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, NULL);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = tick}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
  call_while_ticking(NULL);
  int ends[2];
  char byte;
  MUST_HOLD(pipe(ends) == 0 && read(ends[0], &byte, 1) < 0 && errno == EINTR);

  pthread_t thread;
  sigset_t timer;
  pthread_create(&thread, NULL, call_while_ticking, NULL);
  sigemptyset(&timer);
  sigaddset(&timer, SIGALRM);
  sigprocmask(SIG_BLOCK, &timer, NULL);
  pthread_join(thread, NULL);
  return pthread_create(&thread, NULL, (void* (*)(void*))linger, NULL);  // it ends with the program
}

static void* await_closing(void* fd) { return (void*)read((long)fd, &fd, 1); }

// Twice, how many threads there were when one more was refused.
BEHAVIOUR(count_threads) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 16);
  for (int round = 0; round < 2; ++round) {
    pthread_t threads[300];
    int ends[2], count = 0;
    pipe(ends);
    void* const fd = (void*)(long)ends[0];
    while (count < 300 && pthread_create(&threads[count], &small, await_closing, fd) == 0) ++count;
    printf(round == 0 ? "%d " : "%d\n", count + 1);
    usleep(30000);
    close(ends[1]);
    while (count > 0) pthread_join(threads[--count], NULL);
    while (count_entries("/proc/self/task") > 1) usleep(1000);
  }
  return 0;
}
