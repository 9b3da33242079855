"""The first pass must turn a number into letters, and the second must turn them back."""
import sys

feedback = sys.argv[3]
step = open(sys.argv[1]).read().split()[0]
output = sys.stdin.read().strip()
with open(feedback + "judgemessage.txt", "a") as log:
    log.write(f"{step} gave {output}; ")
if step == "decode":
    sys.exit(42 if output == open(sys.argv[2]).read().strip() else 43)
if not output.isalpha():
    sys.exit(43)
print("decode", output, file=open(feedback + "nextpass.in", "w"))
sys.exit(42)
