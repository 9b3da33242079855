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
  short: {count: 4, with: {n: 1..60}}

  # A fault in a cascade mends itself on the next move, so these games end on every kind of clear.
  green:
    explore: [green_rounds, green_rows, green_top, green_bottom, green_hole]
    with: {n: 1..14}
    runs: 60000
    count: 68
  blue:
    explore: [blue_rounds, blue_rows, blue_top, blue_bottom, blue_hole]
    with: {n: 1..14}
    runs: 60000
    count: 68
  both: {explore: [green_points, blue_points], with: {n: 1..14}, runs: 15000, count: 6}
  best_move: {maximize: points, with: {n: 1..12}, runs: 400000, count: 2}

  # Other faults change the rest of the game, so these go on after the rarest moves, or for long.
  green_after: {explore: [green_earlier, green_rounds], with: {n: 1..20}, runs: 30000, count: 8}
  blue_after: {explore: [blue_earlier, blue_rounds], with: {n: 1..20}, runs: 30000, count: 8}
  long: {count: 18, with: {n: max}}
  high_score: {maximize: answer, runs: 1600}
