// Compares each suffix from its start.
#include <cstdio>
#include <cstring>

char s[300001];
int z[300001];

int main() {
  scanf("%s", s);
  int n = strlen(s);
  long long total = n;
  for (int i = 1; i < n; i++) {
    while (s[z[i]] == s[i + z[i]]) z[i]++;
    total += z[i];
  }
  printf("%lld\n", total);
}
