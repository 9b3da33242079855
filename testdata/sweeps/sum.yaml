name: Sum
limits: {time: 2s}
solution: reference.c
submissions: submissions
tests:
  random: {count: 4, run: [make.c, "{index}", "{seed}"]}
