// Bellman-Ford with a queue: fast on random graphs, but quadratic at worst.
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
  std::vector<char> queued(n + 1);
  std::queue<int> open;
  open.push(1);
  while (!open.empty()) {
    int v = open.front();
    open.pop();
    queued[v] = false;
    for (Edge e : edges[v]) {
      if (distance[v] + e.length >= distance[e.to]) continue;
      distance[e.to] = distance[v] + e.length;
      if (!queued[e.to]) queued[e.to] = true, open.push(e.to);
    }
  }
  for (int v = 1; v <= n; v++) printf("%lld\n", distance[v] == kFar ? -1 : distance[v]);
}
