import helper

print(helper.half(int(input())))
