# Baekjoon Online Judge 11559. The rules and the probes are in docs/games.md.
name: Puyo Puyo
limits: {time: 1s, memory: 256MiB}

input:
  - field: {grid: [12, 6], of: RGBPY, empty: ".", gravity: down}

solution: {game: puyo}
submissions: ../testdata/puyo/submissions

tests:
  sample: {files: ../testdata/puyo/samples, public: true}
  edges: {auto: bounds}
  random: {count: 20}
