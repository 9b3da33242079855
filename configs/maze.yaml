# Print the fewest moves from S to E, going up, down, left or right and never onto a wall (#). There
# is always a way.
name: Maze
limits: {time: 1s}

input:
  - line: {n: 1..500, m: 1..500}
  - maze: {grid: [n, m], of: ".#", once: SE, connected: ".SE"}

solution: ../testdata/maze/accepted/breadth_first.cpp
submissions: ../testdata/maze
