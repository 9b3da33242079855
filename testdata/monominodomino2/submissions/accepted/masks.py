"""A board is a list of its rows' column masks, from the floor up."""
import sys


def land(board, mask):
    level = len(board)
    while level > 0 and board[level - 1] & mask == 0:
        level -= 1
    if level == len(board):
        board.append(0)
    board[level] |= mask


def play(board, kind, column):
    land(board, (3 if kind == 2 else 1) << column)
    if kind == 3:
        land(board, 1 << column)
    points = board.count(15)
    board[:] = [row for row in board if row != 15][-4:]
    return points


def main():
    numbers = list(map(int, sys.stdin.read().split()))
    green, blue = [], []
    score = 0
    for i in range(numbers[0]):
        t, x, y = numbers[1 + 3 * i:4 + 3 * i]
        score += play(green, t, y) + play(blue, t if t == 1 else 5 - t, x)
    print(score)
    print(sum(bin(row).count("1") for row in green + blue))


main()
