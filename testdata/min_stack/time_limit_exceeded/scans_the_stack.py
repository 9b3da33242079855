# Looks through the whole stack for each minimum.
import sys

stack = []
for line in sys.stdin.readlines()[1:]:
    op, *x = line.split()
    if op == "push":
        stack.append(int(x[0]))
    elif op == "pop":
        stack.pop()
    else:
        print(min(stack))
