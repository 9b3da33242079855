// Counts in a hash table whose hash is the value itself.
#include <cstdio>
#include <unordered_map>

int main() {
  int n;
  scanf("%d", &n);
  std::unordered_map<int, int> seen;
  long long pairs = 0;
  for (int i = 0, a; i < n; i++) {
    scanf("%d", &a);
    pairs += seen[a]++;
  }
  printf("%lld\n", pairs);
}
