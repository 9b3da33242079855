// Records only strictly lower minima, so popping one of two equal values loses both.
#include <cstdio>

int values[100001], size, minima[100001] = {2000000000}, count = 1;

int main() {
  int q;
  for (scanf("%d", &q); q--;) {
    char op[5];
    scanf("%s", op);
    if (op[1] == 'u') {
      scanf("%d", &values[size]);
      if (values[size] < minima[count - 1]) minima[count++] = values[size];
      size++;
    } else if (op[1] == 'o') {
      if (values[--size] == minima[count - 1]) count--;
    } else {
      printf("%d\n", minima[count - 1]);
    }
  }
}
