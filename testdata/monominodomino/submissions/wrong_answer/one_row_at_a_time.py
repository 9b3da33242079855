# Fault: lets pieces fall after each full row, not after all of them.
"""A board is a list of rows from the floor up; a row is a list of its pieces' column masks."""
import sys


def land(board, mask):
    level = len(board)
    while level > 0 and sum(board[level - 1]) & mask == 0:
        level -= 1
    if level == len(board):
        board.append([])
    board[level].append(mask)


def play(board, kind, column):
    land(board, (3 if kind == 2 else 1) << column)
    if kind == 3:
        land(board, 1 << column)
    points = 0
    while True:
        full = [level for level, row in enumerate(board) if sum(row) == 15]
        if not full:
            break
        rest = board[:full[0]] + board[full[0] + 1:]
        points += 1
        board.clear()
        for row in rest:
            for mask in row:
                land(board, mask)
    del board[:-4]
    return points


def main():
    numbers = list(map(int, sys.stdin.read().split()))
    green, blue = [], []
    score = 0
    for i in range(numbers[0]):
        t, x, y = numbers[1 + 3 * i:4 + 3 * i]
        score += play(green, t, y) + play(blue, t if t == 1 else 5 - t, x)
    print(score)
    print(sum(bin(sum(row)).count("1") for row in green + blue))


main()
