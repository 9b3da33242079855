#include "probe.h"

static struct {
  const char* name;
  int (*run)(char**);
} behaviours[128];
static int count;

void add_behaviour(const char* name, int (*run)(char**)) {
  behaviours[count].name = name;
  behaviours[count++].run = run;
}

void burn_ms(long milliseconds) {
  for (struct timespec used = {0}; used.tv_sec * 1000 + used.tv_nsec / 1000000 < milliseconds;) {
    for (volatile int i = 0; i < 10000; ++i) continue;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  }
}

char* touch_mib(long mebibytes) { return memset(malloc(mebibytes * MIB), 1, mebibytes * MIB); }

void fill_mib(int fd, long mebibytes) {
  static char block[1 << 16];
  memset(block, 'x', sizeof block);
  for (long i = 0; i < mebibytes * 16; ++i) write(fd, block, sizeof block);
}

void linger(void) { sleep(10); }

int main(int argc, char** argv) {
  alarm(60);
  for (int i = 0; i < count; ++i) {
    if (argc > 1 && strcmp(argv[1], behaviours[i].name) == 0) return behaviours[i].run(argv + 2);
  }
  return 99;
}
