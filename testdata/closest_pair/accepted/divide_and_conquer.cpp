// Divide and conquer, merging by y on the way back.
#include <algorithm>
#include <cmath>
#include <cstdio>

struct Point { double x, y; } points[50000], strip[50000];
double best = 1e18;

void search(Point* begin, Point* end) {
  if (end - begin < 2) return;
  Point* middle = begin + (end - begin) / 2;
  double line = middle->x;
  search(begin, middle);
  search(middle, end);
  std::inplace_merge(begin, middle, end, [](Point a, Point b) { return a.y < b.y; });
  int size = 0;
  for (Point* p = begin; p != end; p++) {
    if (std::fabs(p->x - line) >= best) continue;
    for (int i = size - 1; i >= 0 && p->y - strip[i].y < best; i--)
      best = std::min(best, std::hypot(p->x - strip[i].x, p->y - strip[i].y));
    strip[size++] = *p;
  }
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%lf %lf", &points[i].x, &points[i].y);
  std::sort(points, points + n, [](Point a, Point b) { return a.x < b.x; });
  search(points, points + n);
  printf("%.9f\n", best);
}
