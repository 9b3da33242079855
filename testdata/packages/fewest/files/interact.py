"""Answers guesses, and writes how many it took."""
import sys

secret = int(open(sys.argv[1]).read())
for count, line in enumerate(sys.stdin, 1):
    if line.strip() == str(secret):
        print("correct", flush=True)
        print(count, file=open(sys.argv[2], "w"))
        sys.exit(0)
    print("higher" if int(line) < secret else "lower", flush=True)
sys.exit(2)
