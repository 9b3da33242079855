// The textbook quicksorts. The argument names the pivot: first, last, middle or median.
#include <cstdio>
#include <string>
#include <utility>

int a[200000];

void hoare(int left, int right, bool first) {
  if (left >= right) return;
  int pivot = a[first ? left : (left + right) / 2], i = left, j = right;
  while (i <= j) {
    while (a[i] < pivot) i++;
    while (a[j] > pivot) j--;
    if (i <= j) std::swap(a[i++], a[j--]);
  }
  hoare(left, j, first);
  hoare(i, right, first);
}

void lomuto(int left, int right, bool median) {
  if (left >= right) return;
  if (median) {
    int middle = left + (right - left) / 2;
    if (a[middle] < a[left]) std::swap(a[left], a[middle]);
    if (a[right] < a[left]) std::swap(a[left], a[right]);
    if (a[middle] < a[right]) std::swap(a[middle], a[right]);
  }
  int store = left;
  for (int i = left; i < right; i++)
    if (a[i] < a[right]) std::swap(a[i], a[store++]);
  std::swap(a[store], a[right]);
  lomuto(left, store - 1, median);
  lomuto(store + 1, right, median);
}

int main(int, char** argv) {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  std::string pivot = argv[1];
  if (pivot == "first" || pivot == "middle") hoare(0, n - 1, pivot == "first");
  else lomuto(0, n - 1, pivot == "median");
  printf("%d\n", a[n / 2]);
}
