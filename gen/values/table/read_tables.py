"""Matrices and grids, for an exported validator."""

from __future__ import annotations

from reader import Reader, Variable, reached, require


def read_matrix(reader: Reader, variable: Variable, height: Variable, width: Variable, *,
                symmetric: bool, diagonal: Variable | None) -> None:
    variable.elements = []
    rows: list[list[int]] = []
    for y in range(height.value):
        rows.append(reader.elements(variable, width, True) if diagonal is None else
                    [reader.simple(diagonal if x == y else variable) for x in range(width.value)])
        require(not symmetric or all(rows[y][x] == rows[x][y] for x in range(y)),
                f"{variable.name} is not symmetric")
        reader.end_line()


def read_grid(reader: Reader, variable: Variable, height: Variable, width: Variable, *,
              spaced: bool, common: int, once: list[int], border: int, passable: list[int],
              gravity: bool) -> None:
    """Letters below `common` may stand anywhere. With gravity, letter 0 is the empty cell.

    A border of -1 is none.
    """
    name, size = variable.name, width.value
    variable.elements = []
    cells: list[int] = []
    singles: list[int] = []
    for y in range(height.value):
        for x, letter in enumerate(reader.elements(variable, width, spaced)):
            if border >= 0 and (y in (0, height.value - 1) or x in (0, size - 1)):
                require(letter == border, f"the border of {name} is broken")
            elif letter >= common:
                require(letter in once and letter not in singles, f"{name} has a stray letter")
                singles.append(letter)
            if gravity and y > 0 and letter == 0:
                require(cells[-size] == 0, f"{name} has an empty cell below a full one")
            cells.append(letter)
        reader.end_line()
    require(len(singles) == len(once), f"{name} lacks a letter that must appear once")
    ends = [letter for letter in once if letter in passable]
    targets = [cell for cell, letter in enumerate(cells)
               if letter in (ends if len(ends) > 1 else passable)]

    def neighbours(cell: int) -> list[int]:
        near = [cell - size, cell + size]
        near += [cell + step for step in (-1, 1) if 0 <= cell % size + step < size]
        return [other for other in near if 0 <= other < len(cells) and cells[other] in passable]

    require(not targets or reached(neighbours, targets[0]).issuperset(targets),
            f"{name} is not connected")
