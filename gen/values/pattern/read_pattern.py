"""Patterns, for an exported validator."""

from reader import Reader, Variable, require


def read_pattern(reader: Reader, variable: Variable, length: Variable, *, classes: list[int],
                 steps: list[int], accepting: list[int]) -> None:
    """`steps` has, for each state of an automaton, where each class of letters leads."""
    variable.elements = []
    width = max(classes) + 1
    state = 0
    for letter in reader.elements(variable, length, False):
        state = steps[state * width + classes[letter]]
        if state < 0:
            break
    require(state in accepting, f"{variable.name} does not match its pattern")
