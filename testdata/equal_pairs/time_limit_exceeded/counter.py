# Counts in a dict, whose hash of an integer is the integer itself.
from collections import Counter

input()
counts = Counter(map(int, input().split()))
print(sum(count * (count - 1) // 2 for count in counts.values()))
