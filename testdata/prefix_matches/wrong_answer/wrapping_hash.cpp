// Binary search on polynomial hashes that wrap around at 2^64.
#include <cstdio>
#include <cstring>

char s[300001];
unsigned long long prefix[300001], power[300001] = {1};

unsigned long long hash(int start, int length) {
  return prefix[start + length] - prefix[start] * power[length];
}

int main() {
  scanf("%s", s);
  int n = strlen(s);
  for (int i = 0; i < n; i++) {
    prefix[i + 1] = prefix[i] * 131 + s[i];
    power[i + 1] = power[i] * 131;
  }
  long long total = 0;
  for (int i = 0; i < n; i++) {
    int length = 0;
    for (int step = 1 << 18; step > 0; step /= 2)
      if (i + length + step <= n && hash(0, length + step) == hash(i, length + step)) length += step;
    total += length;
  }
  printf("%lld\n", total);
}
