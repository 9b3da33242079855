#include <algorithm>
#include <iostream>

int main() {
  int n, best = -1000, ending_here = 0;
  std::cin >> n;
  for (int x; n-- > 0 && std::cin >> x;) {
    ending_here = std::max(ending_here, 0) + x;
    best = std::max(best, ending_here);
  }
  std::cout << best << '\n';
}
