# Baekjoon Online Judge 20061. The rules and the probes are in docs/games.md.
name: Monominodomino 2
limits: {time: 1s, memory: 512MiB}

input:
  - line: {n: 1..10000}
  - repeat: n
    line: {t: 1..3, x: 0..3-(t==3), y: 0..3-(t==2)}

solution: {game: monominodomino2}
submissions: ../testdata/monominodomino2/submissions

tests:
  sample: {files: ../testdata/monominodomino2/samples, public: true}
  edges: {auto: bounds}
  short: {count: 8, with: {n: 1..60}}

  # A row that is left full or too high goes on the next move, so these games end on such moves.
  green:
    explore: [green_rows, green_top, green_overflow, green_column]
    with: {n: 1..16}
    runs: 10000
    count: 48
  blue:
    explore: [blue_rows, blue_top, blue_overflow, blue_column]
    with: {n: 1..16}
    runs: 10000
    count: 48
  both: {explore: [points, green_overflow, blue_overflow], with: {n: 1..16}, runs: 10000, count: 16}

  # Any other fault changes the rest of the game, so these need only pass through many positions.
  long: {count: 6, with: {n: max}}
  high_score: {maximize: answer, runs: 400}
