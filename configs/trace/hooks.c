// What GCC and Clang call in a program built with -fsanitize-coverage=trace-pc,trace-cmp. When the
// program exits, its trace follows its output; docs/languages.md has the format.
//
// A place in the code is known by its address. Places that lie a multiple of 64 KiB apart share a
// record, which only blurs the guidance. Records are handed out in order, so that a short run
// touches few pages.

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

enum { kSites = 1 << 14, kMostRecords = 1 << 12, kMostCases = 16, kSpareDescriptor = 100 };

struct Record {
  uint64_t count;  // a block's runs, or how often two sides were equal
  uint64_t gap;    // between the closest unequal sides; 0 if there were none
  int64_t left, right;
  uint16_t site;
  uint8_t compares, less, greater;
};

static uint16_t places[2][kSites];
static struct Record records[kMostRecords];  // the first takes what finds no room
static unsigned used = 1;
static int output = -1;

#define HERE (((uintptr_t)__builtin_return_address(0) - (uintptr_t)report) / 4)

__attribute__((constructor(101))) static void keep_output(void) {
  output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, kSpareDescriptor);
}

__attribute__((destructor(101))) static void report(void) {
  fflush(NULL);
  FILE* file = fdopen(output, "w");
  if (file == NULL) return;
  fputs("\n#trace\n", file);
  for (const struct Record* r = records + 1; r < records + used; ++r) {
    if (r->compares) {
      fprintf(file, "c %u %llu %u %u %lld %lld\n", r->site, (unsigned long long)r->count, r->less,
              r->greater, (long long)r->left, (long long)r->right);
    } else {
      fprintf(file, "b %u %llu\n", r->site, (unsigned long long)r->count);
    }
  }
  fputs("#end\n", file);
  fclose(file);
}

static inline struct Record* record_at(uintptr_t address, int compares) {
  const uint16_t site = address % kSites;
  uint16_t* place = &places[compares][site];
  if (__builtin_expect(*place == 0, 0)) {
    const unsigned next = used;  // read once, as threads may race
    if (next == kMostRecords) return records;
    used = next + 1;
    records[next].site = site;
    records[next].compares = compares;
    *place = next;
  }
  return &records[*place];
}

static inline void compare(uintptr_t address, int64_t left, int64_t right) {
  struct Record* record = record_at(address, 1);
  if (left == right) {
    ++record->count;
    return;
  }
  record->less |= left < right;
  record->greater |= left > right;
  const uint64_t gap = left < right ? (uint64_t)right - left : (uint64_t)left - right;
  if (record->gap != 0 && gap >= record->gap) return;
  record->gap = gap;
  record->left = left;
  record->right = right;
}

static inline void compare_reals(uintptr_t address, double left, double right) {
  if (__builtin_fabs(left) < 1e12 && __builtin_fabs(right) < 1e12) {
    compare(address, left * 1e6, right * 1e6);
  }
}

void __sanitizer_cov_trace_pc(void) { ++record_at(HERE, 0)->count; }

#define HOOKS(size, type)                                                            \
  void __sanitizer_cov_trace_cmp##size(u##type a, u##type b) {                       \
    compare(HERE, (type)a, (type)b);                                                 \
  }                                                                                  \
  void __sanitizer_cov_trace_const_cmp##size(u##type a, u##type b) {                 \
    compare(HERE, (type)a, (type)b);                                                 \
  }
HOOKS(1, int8_t)
HOOKS(2, int16_t)
HOOKS(4, int32_t)
HOOKS(8, int64_t)

void __sanitizer_cov_trace_cmpf(float a, float b) { compare_reals(HERE, a, b); }
void __sanitizer_cov_trace_cmpd(double a, double b) { compare_reals(HERE, a, b); }

// `cases` holds their number, their width in bits, and then their values.
void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t* cases) {
  for (uint64_t i = 0; i < cases[0] && i < kMostCases; ++i) {
    compare(HERE + i * 1021, value, cases[2 + i]);
  }
}
