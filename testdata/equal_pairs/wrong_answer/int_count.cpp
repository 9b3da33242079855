// Keeps the count in 32 bits.
#include <algorithm>
#include <cstdio>

int a[300000];

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  std::sort(a, a + n);
  int pairs = 0;
  for (int i = 1, earlier = 0; i < n; i++) {
    earlier = a[i] == a[i - 1] ? earlier + 1 : 0;
    pairs += earlier;
  }
  printf("%d\n", pairs);
}
