# Given an array, handle "1 i v" (set a[i] to v) and "2 l r" (print a[l] + ... + a[r]).
name: Range sums
limits: {time: 1s}
constants: {MAX: 10^5}

input:
  - line: {n: 1..MAX, q: 1..MAX}
  - line:
      a: {array: n, of: -10^9..10^9}
  - repeat: q
    one_of:
      update:
        - line: {t: 1, i: 1..n, v: -10^9..10^9}
      query:
        - line: {t: 2, l: 1..n, r: l..n}

solution: ../testdata/range_sums/accepted/fenwick.cpp
submissions: ../testdata/range_sums
