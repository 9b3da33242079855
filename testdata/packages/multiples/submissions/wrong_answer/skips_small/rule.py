def apply(n):
    return n * 3 if n > 9 else 0
