// Sorts with its own quicksort, whose pivot is the median of three.
#include <algorithm>
#include <cstdio>

int a[300000];

void quicksort(int left, int right) {
  if (left >= right) return;
  int x = a[left], y = a[(left + right) / 2], z = a[right];
  int pivot = std::max(std::min(x, y), std::min(std::max(x, y), z));
  int i = left, j = right;
  while (i <= j) {
    while (a[i] < pivot) i++;
    while (a[j] > pivot) j--;
    if (i <= j) std::swap(a[i++], a[j--]);
  }
  quicksort(left, j);
  quicksort(i, right);
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  quicksort(0, n - 1);
  long long pairs = 0;
  for (int i = 1, earlier = 0; i < n; i++) {
    earlier = a[i] == a[i - 1] ? earlier + 1 : 0;
    pairs += earlier;
  }
  printf("%lld\n", pairs);
}
