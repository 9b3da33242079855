# Recurses once for each distance, and Python stops at 1000.
import sys

n, m, *rows = sys.stdin.read().split()
width = int(m) + 1
cells = list("#" * width + "#".join(rows) + "#" * (width + 1))


def moves_from(frontier):
    reached = []
    for at in frontier:
        for to in (at - 1, at + 1, at - width, at + width):
            if cells[to] == "E":
                return 1
            if cells[to] == ".":
                cells[to] = "#"
                reached.append(to)
    return 1 + moves_from(reached)


print(moves_from([cells.index("S")]))
