# Makes a table of the largest size for each array, however short that is.
import sys

lines = sys.stdin.buffer.read().splitlines()
for line in lines[2::2]:
    a = list(map(int, line.split()))
    ending = [0] * 200001
    for i, value in enumerate(a):
        ending[i + 1] = max(ending[i], 0) + value
    print(max(ending[1:len(a) + 1]))
