"""The average score, times the argument."""
import sys

results = [line.split() for line in sys.stdin]
failures = [verdict for verdict, _ in results if verdict != "AC"]
average = sum(float(score) for _, score in results) / len(results)
print(failures[0] if failures else "AC", average * float(sys.argv[1]))
