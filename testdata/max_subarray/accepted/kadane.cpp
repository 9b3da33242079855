// Kadane's algorithm.
#include <cstdio>

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    long long best = -1e18, ending_here = 0;
    for (int i = 0, a; i < n; i++) {
      scanf("%d", &a);
      ending_here = ending_here > 0 ? ending_here + a : a;
      if (ending_here > best) best = ending_here;
    }
    printf("%lld\n", best);
  }
}
