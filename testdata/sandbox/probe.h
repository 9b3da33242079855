// One program with many behaviours, for testing the sandbox: `probe NAME ARGUMENT...`.
// Each is bounded, and ends by itself even if a guard fails.
#pragma once

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)

void add_behaviour(const char* name, int (*run)(char** arguments));

#define BEHAVIOUR(name)                                   \
  static int run_##name(char** arguments);                \
  __attribute__((constructor)) static void add_##name() { \
    add_behaviour(#name, run_##name);                     \
  }                                                       \
  static int run_##name(char** arguments)

#define NUMBER(index) atol(arguments[index])

// Prints what a guard should have stopped, if it worked.
#define MUST_FAIL(call) \
  if ((long)(call) >= 0) puts(#call)

// Prints what should have worked, if it did not.
#define MUST_HOLD(condition) \
  if (!(condition)) printf("%s: %s\n", #condition, strerror(errno))

void burn_ms(long milliseconds);  // until the process has used that much CPU time
char* touch_mib(long mebibytes);
void fill_mib(int fd, long mebibytes);
void linger(void);  // long enough to be measured on a busy machine
