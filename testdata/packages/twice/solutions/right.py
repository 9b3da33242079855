n = int(open("twice.in").read())
print(2 * n, file=open("twice.out", "w"))
