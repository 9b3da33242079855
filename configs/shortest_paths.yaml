# Print the distance from vertex 1 to each vertex of an undirected graph, or -1 where there is no
# path.
name: Shortest paths
limits: {time: 1s}

input:
  - line: {n: 1..60000, m: 0..120000}
  - roads: {graph: [n, m], weight: 1..10^9}

solution: ../testdata/shortest_paths/accepted/dijkstra.cpp
submissions: ../testdata/shortest_paths
