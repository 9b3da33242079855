#include <iostream>
#include <random>
#include <string>

int main(int, char** argv) {
  std::mt19937 random(std::stoi(argv[1]));
  int n = 1 + random() % 20;
  std::cout << n << '\n';
  for (int i = 1; i <= n; i++) std::cout << int(random() % 201) - 100 << (i < n ? ' ' : '\n');
}
