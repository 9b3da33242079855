// Assumes that every vertex can be reached.
#include <cstdio>
#include <queue>
#include <vector>

struct Edge { int to, length; };
std::vector<Edge> edges[100001];
const long long kFar = 1e18;

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int i = 0, u, v, w; i < m; i++) {
    scanf("%d %d %d", &u, &v, &w);
    edges[u].push_back({v, w});
    edges[v].push_back({u, w});
  }
  std::vector<long long> distance(n + 1, kFar);
  distance[1] = 0;
  std::priority_queue<std::pair<long long, int>> open;
  open.push({0, 1});
  while (!open.empty()) {
    auto [negated, v] = open.top();
    open.pop();
    if (-negated > distance[v]) continue;
    for (Edge e : edges[v]) {
      if (distance[v] + e.length >= distance[e.to]) continue;
      distance[e.to] = distance[v] + e.length;
      open.push({-distance[e.to], e.to});
    }
  }
  for (int v = 1; v <= n; v++) printf("%lld\n", distance[v]);
}
