"""Polygons and sets of points, for an exported validator."""

from math import gcd

from reader import Reader, Variable, require


def turn(a: tuple[int, int], b: tuple[int, int], c: tuple[int, int]) -> int:
    area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (area > 0) - (area < 0)


def read_spots(reader: Reader, count: Variable, x: Variable, y: Variable) -> list[tuple[int, int]]:
    x.elements, y.elements = [], []
    spots = []
    for _ in range(count.value):
        spots.append((reader.simple(x), reader.simple(y)))
        reader.end_line()
    return spots


def read_points(reader: Reader, figure: Variable, count: Variable, *, x: Variable, y: Variable,
                collinear: bool, distinct: bool) -> None:
    spots = read_spots(reader, count, x, y)
    require(not distinct or len(set(spots)) == len(spots), f"{figure.name} repeats a point")
    spots.sort()
    for i, (right, top) in enumerate([] if collinear else spots):
        ways = {((right - u) // (parts := gcd(right - u, top - v)), (top - v) // parts)
                for u, v in spots[:i]}
        require(len(ways) == i, f"{figure.name} has three points on a line")


def is_simple(corners: list[tuple[int, int]]) -> bool:
    """Sweeps over distinct corners, and compares the sides that become neighbours."""
    sides = [(min(a, b), max(a, b)) for a, b in zip(corners, corners[1:] + corners[:1])]
    passing: list[int] = []  # from below

    def meet(below: int) -> bool:
        if not 0 <= below < len(passing) - 1:
            return False
        (a, b), (c, d) = sides[passing[below]], sides[passing[below + 1]]
        if turn(a, b, c) == turn(a, b, d) == 0:
            return max(a, c) < min(b, d)
        return len({a, b, c, d}) == 4 and (
            turn(a, b, c) != turn(a, b, d) and turn(c, d, a) != turn(c, d, b))

    for i in sorted(range(len(corners)), key=corners.__getitem__):
        corner, own = corners[i], [(i - 1) % len(corners), i]
        low, high = 0, len(passing)
        while low < high:
            middle = (low + high) // 2
            if turn(*sides[passing[middle]], corner) > 0:
                low = middle + 1
            else:
                high = middle
        while high < len(passing) and turn(*sides[passing[high]], corner) == 0:
            if passing[high] not in own:
                return False
            high += 1
        starting = [side for side in own if sides[side][0] == corner]
        if len(starting) == 2 and turn(corner, sides[own[0]][1], sides[own[1]][1]) < 0:
            starting.reverse()
        passing[low:high] = starting
        if any(meet(low - 1 + step) for step in range(len(starting) + 1)):
            return False
    return True


def read_polygon(reader: Reader, figure: Variable, count: Variable, *, x: Variable, y: Variable,
                 collinear: bool, convex: bool, way: int) -> None:
    """`way` is 1 for counter-clockwise, -1 for clockwise and 0 for either."""
    corners = read_spots(reader, count, x, y)
    require(len(set(corners)) == len(corners) and is_simple(corners),
            f"{figure.name} is not a simple polygon")
    turns = [turn(corners[i - 1], corner, corners[(i + 1) % len(corners)])
             for i, corner in enumerate(corners)]
    own = turns[corners.index(min(corners))]
    require(collinear or 0 not in turns, f"{figure.name} has a corner that does not turn")
    require(not convex or -own not in turns, f"{figure.name} is not convex")
    require(way in (0, own), f"{figure.name} runs the wrong way round")
