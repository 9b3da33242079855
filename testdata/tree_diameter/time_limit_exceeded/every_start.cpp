// Searches from every vertex.
#include <cstdio>
#include <vector>

struct Edge { int to, length; };
std::vector<Edge> edges[50001];
long long best;

void visit(int v, int parent, long long distance) {
  if (distance > best) best = distance;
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
  for (int v = 1; v <= n; v++) visit(v, 0, 0);
  printf("%lld\n", best);
}
