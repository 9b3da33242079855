import sys

group = sys.argv[sys.argv.index("--group") + 1]
sys.exit(0 if 1 <= int(input()) <= (1000 if group == "2" else 100) else 3)
