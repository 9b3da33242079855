import os
import sys

extra = open("extra.txt").read() if os.path.exists("extra.txt") else "0"
print(int(input()) * {{factor}} + int(extra) + sum(map(int, sys.argv[1:])))
