// Tries every pair.
#include <cmath>
#include <cstdio>

double x[50000], y[50000];

int main() {
  int n;
  scanf("%d", &n);
  double best = 1e18;
  for (int i = 0; i < n; i++) {
    scanf("%lf %lf", &x[i], &y[i]);
    for (int j = 0; j < i; j++) best = std::fmin(best, std::hypot(x[i] - x[j], y[i] - y[j]));
  }
  printf("%.9f\n", best);
}
