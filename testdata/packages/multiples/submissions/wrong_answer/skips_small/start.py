import rule

print(rule.apply(int(input())))
