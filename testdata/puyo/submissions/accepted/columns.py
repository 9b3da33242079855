"""The field is six lists of puyos, each from the floor up."""


def group_at(columns, start):
    colour = columns[start[0]][start[1]]
    group = {start}
    stack = [start]
    while stack:
        x, y = stack.pop()
        for nx, ny in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
            inside = 0 <= nx < 6 and 0 <= ny < len(columns[nx])
            if inside and columns[nx][ny] == colour and (nx, ny) not in group:
                group.add((nx, ny))
                stack.append((nx, ny))
    return group


def main():
    rows = [input() for _ in range(12)]
    columns = [[row[x] for row in reversed(rows) if row[x] != "."] for x in range(6)]
    links = 0
    while True:
        popped = set()
        for x in range(6):
            for y in range(len(columns[x])):
                if (x, y) not in popped:
                    group = group_at(columns, (x, y))
                    if len(group) >= 4:
                        popped |= group
        if not popped:
            break
        links += 1
        columns = [[puyo for y, puyo in enumerate(columns[x]) if (x, y) not in popped]
                   for x in range(6)]
    print(links)


main()
