// Reads "MILLISECONDS MEBIBYTES", touches that much memory, and runs until its own clock shows that
// much CPU time.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  long milliseconds, mebibytes;
  if (scanf("%ld %ld", &milliseconds, &mebibytes) != 2) return 1;
  volatile char* memory = malloc(mebibytes << 20);
  for (long at = 0; at < mebibytes << 20; at += 4096) memory[at] = 1;
  for (struct timespec used = {0}; used.tv_sec * 1000 + used.tv_nsec / 1000000 < milliseconds;) {
    for (volatile int i = 0; i < 10000; ++i) continue;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  }
  puts("done");
  return 0;
}
