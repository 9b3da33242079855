# Recurses once for each level of the tree, and Python stops at 1000.
import sys


def farthest(v, parent):
    best = (0, v)
    for to, length in edges[v]:
        if to != parent:
            distance, end = farthest(to, v)
            best = max(best, (distance + length, end))
    return best


n, *rest = map(int, sys.stdin.buffer.read().split())
edges = [[] for _ in range(n + 1)]
for u, v, w in zip(rest[0::3], rest[1::3], rest[2::3]):
    edges[u].append((v, w))
    edges[v].append((u, w))
print(farthest(farthest(1, 0)[1], 0)[0])
