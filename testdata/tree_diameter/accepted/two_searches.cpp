// The farthest vertex from anywhere is one end of a longest path.
#include <cstdio>
#include <vector>

struct Edge { int to, length; };
std::vector<Edge> edges[50001];
long long best;
int farthest;

void visit(int v, int parent, long long distance) {
  if (distance > best) best = distance, farthest = v;
  for (Edge e : edges[v])
    if (e.to != parent) visit(e.to, v, distance + e.length);
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 1, u, v, w; i < n; i++) {
    scanf("%d %d %d", &u, &v, &w);
    edges[u].push_back({v, w});
    edges[v].push_back({u, w});
  }
  best = -1;
  visit(1, 0, 0);
  visit(farthest, 0, 0);
  printf("%lld\n", best);
}
