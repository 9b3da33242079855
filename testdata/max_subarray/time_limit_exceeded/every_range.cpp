// Tries every range.
#include <cstdio>

int a[200000];

int main() {
  int t, n;
  for (scanf("%d", &t); t--;) {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    long long best = a[0];
    for (int left = 0; left < n; left++) {
      long long sum = 0;
      for (int right = left; right < n; right++)
        if ((sum += a[right]) > best) best = sum;
    }
    printf("%lld\n", best);
  }
}
