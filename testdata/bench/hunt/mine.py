input()
best, ending_here = -1000, 0
for x in map(int, input().split()):
    ending_here = max(ending_here, 0) + x
    best = max(best, ending_here)
print(best)
