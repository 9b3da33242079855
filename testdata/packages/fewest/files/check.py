"""Scores the number of guesses against the jury's."""
import sys

guesses, fewest = (int(open(name).read()) for name in sys.argv[2:4])
print("points", min(100, 100 * fewest / guesses), file=sys.stderr)
sys.exit(7)
