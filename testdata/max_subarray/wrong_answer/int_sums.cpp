// Keeps the sums in 32 bits.
#include <cstdio>

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n;
    scanf("%d", &n);
    int best = -2e9, ending_here = 0;
    for (int i = 0, a; i < n; i++) {
      scanf("%d", &a);
      ending_here = ending_here > 0 ? ending_here + a : a;
      if (ending_here > best) best = ending_here;
    }
    printf("%d\n", best);
  }
}
