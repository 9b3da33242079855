// Keeps the total in 32 bits.
#include <cstdio>
#include <cstring>

char s[300001];
int z[300001];

int main() {
  scanf("%s", s);
  int n = strlen(s);
  int total = n;
  for (int i = 1, left = 0, right = 0; i < n; i++) {
    if (i < right) z[i] = z[i - left] < right - i ? z[i - left] : right - i;
    while (s[z[i]] == s[i + z[i]]) z[i]++;
    if (i + z[i] > right) left = i, right = i + z[i];
    total += z[i];
  }
  printf("%d\n", total);
}
