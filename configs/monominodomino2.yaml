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
  short: {count: 20, with: {n: 1..40}}
  long: {count: 3, with: {n: max}}
