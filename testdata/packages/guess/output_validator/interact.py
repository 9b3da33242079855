import sys


def reject(reason):
    print(reason, file=open(sys.argv[3] + "judgemessage.txt", "w"))
    sys.exit(43)


secret = int(open(sys.argv[1]).read())
for _ in range(7):
    line = sys.stdin.readline().strip()
    if not line.isdigit():
        reject("expected a guess")
    if int(line) == secret:
        print("correct", flush=True)
        sys.exit(42)
    print("higher" if int(line) < secret else "lower", flush=True)
reject("too many guesses")
