"""Any proper divisor is accepted, and scores its share of the largest one."""
import sys

n, best = (int(open(name).read()) for name in sys.argv[1:3])
worth = float(sys.argv[4]) if len(sys.argv) > 4 else 0
words = sys.stdin.read().split()
if len(words) != 1 or words[0] not in [str(d) for d in range(1, n) if n % d == 0]:
    print("not a proper divisor", file=open(sys.argv[3] + "judgemessage.txt", "w"))
    sys.exit(43)
print(worth * int(words[0]) / best, file=open(sys.argv[3] + "score.txt", "w"))
sys.exit(42)
