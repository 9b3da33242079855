"""Arrays, permutations, strings and big integers, for an exported validator."""

from reader import Reader, Variable, require


def read_sequence(reader: Reader, variable: Variable, length: Variable, *, spaced: bool,
                  distinct: bool, direction: int) -> None:
    variable.elements = []
    values = reader.elements(variable, length, spaced)
    require(not distinct or len(set(values)) == len(values), f"{variable.name} repeats a value")
    require(not direction or values == sorted(values, reverse=direction < 0),
            f"{variable.name} is not sorted")


def read_brackets(reader: Reader, variable: Variable, length: Variable) -> None:
    variable.elements = []
    opened: list[int] = []
    for letter in reader.elements(variable, length, False):
        if letter % 2 == 0:
            opened.append(letter)
        else:
            require(opened and opened.pop() == letter - 1, f"{variable.name} is not balanced")
    require(not opened, f"{variable.name} is not balanced")


def read_digits(reader: Reader, variable: Variable, length: Variable, *, signed: bool,
                zero: bool) -> None:
    variable.elements = []
    minus = " -" if reader.line_open else "-"
    negative = signed and reader.peek(len(minus)) == minus
    if negative:
        reader.at += len(minus)
        reader.line_open = True
    values = reader.elements(variable, length, False, negative)
    if negative:
        variable.elements.append(-1)
    require(values[:1] != [0] or (values == [0] and zero and not negative),
            f"{variable.name} starts with 0")
