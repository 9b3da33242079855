# Print the length of the longest path in a weighted tree.
name: Tree diameter
limits: {time: 3s}

input:
  - line: {n: 1..5*10^4}
  - edges: {tree: n, weight: 1..10^9}

solution: ../testdata/tree_diameter/accepted/two_searches.cpp
submissions: ../testdata/tree_diameter
