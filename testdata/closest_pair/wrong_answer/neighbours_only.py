# Compares only the points that are next to each other from left to right.
import math
import sys

numbers = list(map(float, sys.stdin.read().split()[1:]))
points = sorted(zip(numbers[0::2], numbers[1::2]))
print(f"{min(map(math.dist, points, points[1:])):.9f}")
