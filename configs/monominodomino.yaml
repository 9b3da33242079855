# Baekjoon Online Judge 19235. The rules and the probes are in docs/games.md.
name: Monominodomino
limits: {time: 1s, memory: 512MiB}

input:
  - line: {n: 1..10000}
  - repeat: n
    line: {t: 1..3, x: 0..3-(t==3), y: 0..3-(t==2)}

solution: {game: monominodomino}
submissions: ../testdata/monominodomino/submissions

tests:
  sample: {files: ../testdata/monominodomino/samples, public: true}
  edges: {auto: bounds}
  short: {count: 8, with: {n: 1..60}}

  # A fault in a cascade mends itself on the next move, so these games end on every kind of clear.
  green:
    explore: [green_rounds, green_rows, green_top, green_bottom, green_hole]
    with: {n: 1..16}
    runs: 100000
    count: 72
  blue:
    explore: [blue_rounds, blue_rows, blue_top, blue_bottom, blue_hole]
    with: {n: 1..16}
    runs: 100000
    count: 72
  both: {explore: [green_points, blue_points], with: {n: 1..16}, runs: 300000, count: 10}

  # Any other fault changes the rest of the game, so these need only pass through many positions.
  long: {count: 8, with: {n: max}}
  dominoes: {count: 4, with: {n: max, t: 2..3}}
  high_score: {maximize: answer, runs: 1000}
