# For each suffix of a string, take the length of the longest prefix that it shares with the whole
# string. Print the sum.
name: Prefix matches
limits: {time: 1s}

input:
  - line:
      s: {string: 1..3*10^5, of: a-z}

solution: ../testdata/prefix_matches/accepted/z_algorithm.cpp
submissions: ../testdata/prefix_matches
