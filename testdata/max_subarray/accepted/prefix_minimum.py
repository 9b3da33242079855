# The best sum that ends here starts after the lowest prefix sum so far.
import sys

lines = sys.stdin.buffer.read().splitlines()
answers = []
for line in lines[2::2]:
    best, lowest, prefix = -10**18, 0, 0
    for a in map(int, line.split()):
        prefix += a
        if prefix - lowest > best:
            best = prefix - lowest
        if prefix < lowest:
            lowest = prefix
    answers.append(best)
print("\n".join(map(str, answers)))
