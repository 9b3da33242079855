n = int(open("twice.in").read())
assert n < 1000
print(2 * n, file=open("twice.out", "w"))
