# Print the least distance between two of n different points, to within 10^-6.
name: Closest pair
limits: {time: 1s}

input:
  - line: {n: 2..5*10^4}
  - repeat: n
    distinct: true
    line:
      x: {decimal: -10000..10000, places: 3}
      y: {decimal: -10000..10000, places: 3}

solution: ../testdata/closest_pair/accepted/divide_and_conquer.cpp
checker: float
submissions: ../testdata/closest_pair
