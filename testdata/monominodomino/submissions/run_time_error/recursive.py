# Fault: one call for each move passes the recursion limit in a long game.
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
        rest = [row for row in board if sum(row) != 15]
        if len(rest) == len(board):
            break
        points += len(board) - len(rest)
        board.clear()
        for row in rest:
            for mask in row:
                land(board, mask)
    del board[:-4]
    return points


def play_from(i, numbers, green, blue):
    if i == numbers[0]:
        return 0
    t, x, y = numbers[1 + 3 * i:4 + 3 * i]
    points = play(green, t, y) + play(blue, t if t == 1 else 5 - t, x)
    return points + play_from(i + 1, numbers, green, blue)


def main():
    numbers = list(map(int, sys.stdin.read().split()))
    green, blue = [], []
    print(play_from(0, numbers, green, blue))
    print(sum(bin(sum(row)).count("1") for row in green + blue))


main()
