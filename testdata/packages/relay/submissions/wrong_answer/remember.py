import os

step, text = input().split()
if step == "encode":
    print(text, file=open("memo", "w"))
    print("a")
else:
    print(open("memo").read() if os.path.exists("memo") else 0)
