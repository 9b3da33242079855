name: Sum
limits: {time: 2s, memory: 256MiB}
constants: {most: 100}
input:
  - line: {a: 1..most, b: 1..most}
solution: reference.sh
submissions: submissions
checker: tokens
tests:
  sample: {files: samples, public: true, points: 0}
  random: {count: 3, points: 60}
  large: {with: {a: max}, points: 40, score: all}
