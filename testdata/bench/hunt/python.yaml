name: Largest sum of a subarray
input:
  - line: {n: 1..20}
  - line:
      a: {array: n, of: -100..100}
solution: reference.py
