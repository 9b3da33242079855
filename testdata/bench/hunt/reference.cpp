#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  int n, best = -1000;
  std::cin >> n;
  std::vector<int> a(n);
  for (int& x : a) std::cin >> x;
  for (int first = 0; first < n; first++) {
    for (int last = first, sum = 0; last < n; last++) best = std::max(best, sum += a[last]);
  }
  std::cout << best << '\n';
}
