// Writes or checks a line with a count and a line with that many integers in 1..10^9, the way that
// a setter would with the standard library alone: plain_integers write COUNT, or check < FILE.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string_view>

namespace {

constexpr long kMost = 1'000'000'000;

bool read_strictly(long& value, int end) {
  int c = std::getchar();
  if (c < '1' || c > '9') return false;
  for (value = 0; c >= '0' && c <= '9' && value <= kMost; c = std::getchar()) {
    value = value * 10 + (c - '0');
  }
  return c == end && value <= kMost;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3 && std::string_view(argv[1]) == "write") {
    const long count = std::atol(argv[2]);
    std::mt19937_64 random(1);
    std::uniform_int_distribution<long> values(1, kMost);
    std::printf("%ld\n", count);
    for (long i = 1; i <= count; ++i) std::printf("%ld%c", values(random), i < count ? ' ' : '\n');
    return 0;
  }
  long count = 0;
  long value = 0;
  if (!read_strictly(count, '\n')) return 1;
  for (long i = 1; i <= count; ++i) {
    if (!read_strictly(value, i < count ? ' ' : '\n')) return 1;
  }
  return std::getchar() == EOF ? 0 : 1;
}
