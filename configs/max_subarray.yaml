# For each of t arrays, print the largest sum of one or more neighbouring elements.
name: Maximum subarray
limits: {time: 1s}

input:
  - line: {t: 1..10^5}
  - repeat: t
    do:
      - line: {n: 1..2*10^5}
      - line:
          a: {array: n, of: -10^9..10^9}
  - require: sum(n) <= 2*10^5

solution: ../testdata/max_subarray/accepted/kadane.cpp
submissions: ../testdata/max_subarray
