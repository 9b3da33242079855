# Assumes that no wall forces a detour.
import sys

n, m, *rows = sys.stdin.read().split()
start, end = (divmod("".join(rows).index(mark), int(m)) for mark in "SE")
print(abs(start[0] - end[0]) + abs(start[1] - end[1]))
