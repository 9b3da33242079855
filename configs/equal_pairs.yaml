# Print the number of pairs i < j with a[i] = a[j].
name: Equal pairs
limits: {time: 1s}

input:
  - line: {n: 1..3*10^5}
  - line:
      a: {array: n, of: 1..10^9}

solution: ../testdata/equal_pairs/accepted/sorting.cpp
submissions: ../testdata/equal_pairs
