// Each entry of the stack holds the minimum up to it.
#include <cstdio>

int lowest[100001], size;

int main() {
  int q;
  for (scanf("%d", &q); q--;) {
    char op[5];
    scanf("%s", op);
    if (op[1] == 'u') {
      int x;
      scanf("%d", &x);
      lowest[size] = size > 0 && lowest[size - 1] < x ? lowest[size - 1] : x;
      size++;
    } else if (op[1] == 'o') {
      size--;
    } else {
      printf("%d\n", lowest[size - 1]);
    }
  }
}
