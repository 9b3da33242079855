print(500, file=open("4", "w"))
print(1000, file=open("5", "w"))
