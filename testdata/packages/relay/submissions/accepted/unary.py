step, text = input().split()
print("a" * int(text) if step == "encode" else len(text))
