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
  random: {count: 6}

  # The answer is one small number, so a fault shows only where the last link depends on it.
  places: {explore: [level, column], runs: 60000, count: 40}
  top_rows: {explore: [level], runs: 80000, count: 4}
  shapes: {explore: [level, width, answer], runs: 40000, count: 28}
  falls: {explore: [fall, gaps], runs: 40000, count: 32}
  together: {explore: [groups, colours], runs: 30000, count: 24}
  sizes: {explore: [largest], runs: 5000, count: 8}
  lengths: {explore: [answer], runs: 40000, count: 32}
  # In a long chain, every link depends on all before it.
  chains: {maximize: answer, runs: 10^6, count: 12}
