#include <stdio.h>
#include <stdlib.h>

int main(int count, char** words) {
  printf("%d %d\n", atoi(words[1]), (int)(strtoull(words[2], NULL, 10) % 1000));
}
