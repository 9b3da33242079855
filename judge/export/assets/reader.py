#!/usr/bin/env python3
"""An input validator: exits with 42 if standard input is valid, and with 43 if it is not.

First comes what all inputs share, then a reader for each kind of value, then this problem's input.
Every simple value is held as an integer: a decimal times 10^places, a character's place in its
alphabet, a word's place in its list.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from math import gcd as gcd
from typing import NamedTuple

HUGE = 2**126
ABSENT = -HUGE - 1  # the value of a variable in a row that took another branch
TOKEN = re.compile(r"[^ \t\r\n]{0,256}")
NUMBER = re.compile(r"(-?)([0-9]+)(?:\.([0-9]+))?")
WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


class Invalid(Exception):
    pass


class FirstLineRead(Exception):
    """Ends the trial of a branch."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Invalid(fault)


def power(base: int, exponent: int) -> int:
    """Rounds down, as division does."""
    if exponent < 0 and abs(base) > 1:
        return -1 if base < 0 and exponent % 2 else 0
    require(abs(base) <= 1 or exponent <= 126, "a power is too large")
    return int(base ** abs(exponent))


def is_prime(n: int) -> bool:
    """Miller and Rabin's test, which these witnesses make exact below 2^64."""
    if n < 2 or any(n % p == 0 for p in WITNESSES):
        return n in WITNESSES
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    return all(
        pow(a, n >> twos, n) == 1 or any(pow(a, (n - 1) >> k, n) == n - 1 for k in range(1, twos + 1))
        for a in WITNESSES)


class Spelling(NamedTuple):
    """How a value is written on a line with a template, where no space need end it."""

    width: int  # a number is filled with zeros to so many digits
    fixed: bool  # and never has more
    separator: str  # between the elements of an array


class Pool:
    """Values that later ones can refer back to, each with its number of copies."""

    def __init__(self, unordered: bool) -> None:
        self.unordered = unordered  # a tuple is the same in any order
        self.copies: dict[object, int] = {}
        self.changes: list[tuple[object, int]] = []

    def key(self, values: list[int]) -> object:
        return tuple(sorted(values) if self.unordered else values)

    def clear(self) -> None:
        self.copies, self.changes = {}, []

    def change(self, key: object, by: int) -> None:
        self.changes.append((key, by))
        self.copies[key] = self.copies.get(key, 0) + by
        if self.copies[key] == 0:
            del self.copies[key]

    def go_back(self, changes: int) -> None:
        for key, by in reversed(self.changes[changes:]):
            self.change(key, -by)
        del self.changes[changes:]


class Variable:
    """A value of the input, a length, a position, a counter or a total."""

    def __init__(self, name: str, ranges: Callable[[], list[tuple[int, int]]] = list, *,
                 places: tuple[int, int] = (0, 0), words: Sequence[str] = (), prime: bool = False,
                 start: int = 0, index: Variable | None = None, stated: bool = False,
                 scalar: bool = False, remembered: bool = False, plain: bool = False,
                 spelling: Spelling | None = None, is_text: bool = False,
                 minus_zero: bool = False) -> None:
        self.name, self.ranges, self.places, self.prime = name, ranges, places, prime
        self.words = {word: place for place, word in enumerate(words)}
        self.start = start  # of a total; or the first position
        self.index = index  # its position, if it stands for each element of an array
        self.stated = stated  # a length that earlier values give
        self.scalar, self.remembered = scalar, remembered
        self.plain = plain  # all its values lie in one range, and nothing else needs to see them
        self.conditions: list[tuple[Callable[[], object], str]] = []
        self.feeds: list[tuple[Variable, Callable[[], int]]] = []
        self.spelling, self.is_text, self.minus_zero = spelling, is_text, minus_zero
        self.fills: list[Pool] = []
        self.parts = [self]  # of the tuple that it ends
        self.rule: tuple[Pool, str, int, str] | None = None  # with the most that the pool holds
        self.value = start
        self.elements: list[int] = []
        # Those of its name in other branches, each with a factor or a table that makes it ours.
        self.namesakes: list[tuple[Variable, int, list[int]]] = []

    def at(self, place: int, any_branch: bool = False, strict: bool = False) -> int:
        if not 0 <= place < len(self.elements):
            require(not strict, f"an element of {self.name} is read that does not exist")
            return 0
        if self.elements[place] != ABSENT:
            return self.elements[place]
        for other, scale, codes in self.namesakes if any_branch else []:
            if place < len(other.elements) and (value := other.elements[place]) != ABSENT:
                return codes[value] if codes else value * scale
        raise Invalid(f"{self.name} is read in a row whose branch has no such value")

    def parse(self, token: str) -> int:
        if self.words:
            if token in self.words:
                return self.words[token]
        elif number := NUMBER.fullmatch(token):
            sign, whole, fraction = number.groups("")
            least, most = self.places
            size = int(whole + fraction.ljust(most, "0"))
            plain = whole == whole.lstrip("0").zfill(self.spelling and self.spelling.width or 1)
            if plain and least <= len(fraction) <= most and (size or not sign or self.minus_zero):
                return -size if sign else size
        raise Invalid(f"{token!r} is not written as {self.name} must be")

    def can_start(self, letter: str) -> bool:
        if self.words:
            return any(word[0] == letter for word in self.words)
        return letter != "" and letter in "-0123456789"

    def spelled_token(self, text: str, spelling: Spelling) -> str:
        if self.words:
            return max((word for word in self.words if text.startswith(word)), key=len, default="")
        least, most = self.places
        whole = f"{{0,{spelling.width}}}" if spelling.fixed else "*"
        fraction = f"{{0,{most}}}" if least == most else "*"
        match = re.match(f"-?[0-9]{whole}" + (rf"(\.[0-9]{fraction})?" if most else ""), text)
        assert match
        return match.group()

    def meet_pools(self) -> None:
        def key_in(pool: Pool) -> object:
            if not self.is_text:
                return pool.key([part.value for part in self.parts])
            letters = list(self.words)
            return "".join(letters[letter] for letter in self.elements)

        if self.rule:
            pool, demand, most, fault = self.rule
            require(demand != "new" if key_in(pool) in pool.copies
                    else demand in ("room", "new") and len(pool.copies) < most, fault)
            if demand == "taken out":
                pool.change(key_in(pool), -1)
        for pool in self.fills:
            pool.change(key_in(pool), 1)

    def take(self, value: int) -> int:
        if not any(low <= value <= high for low, high in self.ranges()):
            raise Invalid(f"{self.name} is out of range")
        if self.prime:
            require(is_prime(value), f"{self.name} is not a prime")
        self.value = value
        for holds, fault in self.conditions:
            require(holds(), fault)
        if (self.rule or self.fills) and not self.is_text:
            self.meet_pools()
        if self.remembered:
            self.elements.append(value)
        for total, updated in self.feeds:
            total.value = max(-HUGE, min(HUGE, updated()))
        return value

    def settle(self) -> None:
        """Takes the size that earlier values state."""
        size = self.ranges()[0][0]
        require(size >= 0, f"{self.name} is negative")
        self.take(size)


def row_key(variables: Sequence[Variable]) -> tuple[int, ...]:
    key: list[int] = []
    for variable in variables:
        key += [variable.value] if variable.scalar else [*variable.elements, -HUGE]
    return tuple(key)


def reached(neighbours: Callable[[int], Sequence[int]], start: int) -> set[int]:
    seen, stack = {start}, [start]
    while stack:
        for other in neighbours(stack.pop()):
            if other not in seen:
                seen.add(other)
                stack.append(other)
    return seen


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.line_open = False  # whether the next value needs a space before it
        self.trying = False
        self.pools: list[Pool] = []
        self.running: list[Variable] = []  # counters and totals
        self.columns: list[Variable] = []  # scalars whose earlier values are looked up

    def peek(self, size: int = 1) -> str:
        return self.text[self.at:self.at + size]

    def end_line(self) -> None:
        require(self.peek() == "\n", "expected the end of the line")
        self.at += 1
        self.line_open = False
        if self.trying:
            raise FirstLineRead

    def separate(self) -> None:
        if self.line_open:
            require(self.peek() == " ", "expected a space and another value")
            self.at += 1
        self.line_open = True

    def literal(self, text: str, space_before: bool = False, space_after: bool = False) -> None:
        if space_before:
            self.separate()
        require(self.peek(len(text)) == text, f"expected {text!r}")
        self.at += len(text)
        self.line_open = space_after

    def goes_on(self, separator: str, opens: Callable[[str], bool]) -> bool:
        ahead = self.peek(len(separator) + 1)
        return len(ahead) > len(separator) and ahead.startswith(separator) and opens(ahead[-1])

    def token(self, variable: Variable) -> int:
        if variable.spelling:
            self.literal(variable.spelling.separator if self.line_open else "", False, True)
            token = variable.spelled_token(self.peek(256), variable.spelling)
            self.at += len(token)
            return variable.parse(token)
        self.separate()
        match = TOKEN.match(self.text, self.at)
        assert match
        self.at = match.end()
        return variable.parse(match.group())

    def simple(self, variable: Variable) -> int:
        return variable.take(self.token(variable))

    def at_end_of(self, variable: Variable, in_word: bool = False) -> bool:
        if self.peek() == " " and " " not in variable.words:
            return in_word or self.peek(2)[1:] in "\r\n"
        return self.peek() in "\r\n"

    def plain_integers(self, variable: Variable, count: int) -> list[int]:
        """A quick way through up to `count` further elements; none if anything is unusual."""
        words = self.text[self.at:self.text.find("\n", self.at)].split(" ", count + 1)[:count + 1]
        try:
            values = list(map(int, words[1:]))
        except ValueError:
            return []
        low, high = variable.ranges()[0]
        if not values or ["", *map(str, values)] != words or min(values) < low or max(values) > high:
            return []
        self.at += sum(map(len, words)) + len(values)
        return values

    def elements(self, variable: Variable, length: Variable, spaced: bool,
                 signed: bool = False) -> list[int]:
        values: list[int] = []
        while (len(values) < length.value if length.stated
               else self.goes_on(variable.spelling.separator if spaced and values else "",
                                 variable.can_start) if variable.spelling
               else not self.at_end_of(variable, not spaced and bool(values))):
            if variable.index:
                variable.index.value = variable.start + len(values)
            if spaced:
                values.append(self.simple(variable))
                if variable.plain and len(values) == 1 and length.stated and length.value > 20:
                    values += self.plain_integers(variable, min(length.value - 1, len(self.text)))
                continue
            if not values and not signed:
                self.separate()
            values.append(variable.take(variable.parse(self.peek())))
            self.at += 1
        if not length.stated:
            length.take(len(values))
        return values

    def repeat(self, body: Callable[[], None], count: Variable, index: Variable, *,
               until: str | None = None, columns: Sequence[Variable] = (),
               distinct: Sequence[Variable] = (), ordered: Sequence[Variable] = (),
               descending: bool = False, counters: Sequence[Variable] = (),
               separator: str | None = None, opening: str = "") -> None:
        """`until` is "end of file", "end of line", or a closing line with its line feed."""
        def goes_on() -> bool:
            if until is None:
                return rows < count.value
            if separator is not None:
                return self.goes_on(separator if rows else "", lambda c: c in (opening or c))
            if until == "end of line":
                return not self.at_end_of(count)
            return self.at < len(self.text) and (
                until == "end of file" or self.peek(len(until)) != until)

        if until is None:
            count.settle()
        for column in [*columns, *counters]:
            column.elements = []
        rows = 0
        seen: set[tuple[int, ...]] = set()
        last: tuple[int, ...] = ()
        while goes_on():
            if separator is not None and rows:
                self.literal(separator)
            start = self.at
            index.value = index.start + rows
            body()
            for counter in counters:
                if counter.remembered:
                    counter.elements.append(counter.value)
            require(until is None or separator or self.at > start,
                    "expected another row, or their end")
            if distinct:
                seen.add(row_key(distinct))
                require(len(seen) > rows, "a row came before")
            if ordered:
                key = row_key(ordered)
                require(rows == 0 or (last >= key if descending else last <= key),
                        "a row is out of order")
                last = key
            rows += 1
        if until is not None:
            count.take(rows)
        if until is not None and until.endswith("\n"):
            require(self.peek(len(until)) == until, f"expected the closing line {until!r}")
            self.at += len(until) - 1
            self.end_line()

    def first_line_matches(self, branch: Callable[[], None]) -> bool:
        before = self.at, self.line_open, self.trying
        values = [variable.value for variable in self.running]
        sizes = [len(column.elements) for column in self.columns]
        changes = [len(pool.changes) for pool in self.pools]
        self.trying = True
        try:
            branch()
        except Invalid:
            return False
        except FirstLineRead:
            if before[2]:
                raise
        finally:
            self.at, self.line_open, self.trying = before
            for variable, value in zip(self.running, values):
                variable.value = value
            for column, size in zip(self.columns, sizes):
                del column.elements[size:]
            for pool, size in zip(self.pools, changes):
                pool.go_back(size)
        return True

    def one_of(self, *branches: Callable[[], None]) -> None:
        for branch in branches:
            if self.first_line_matches(branch):
                return branch()
        raise Invalid("the line fits none of the forms that it may have")


def fault_of(data: bytes, describe: Callable[[Reader], None]) -> str | None:
    reader = Reader(data.decode("latin-1"))
    try:
        describe(reader)
        require(reader.at == len(data), "expected the end of the file")
    except (Invalid, ZeroDivisionError) as fault:
        line = data.count(b"\n", 0, reader.at) + 1
        return f"line {line}: {fault}"
    return None


def main(groups: dict[str, Callable[[Reader], None]]) -> int:
    """With `--group NAME`, that group's further conditions apply."""
    group = sys.argv[2] if sys.argv[1:2] == ["--group"] else ""
    fault = fault_of(sys.stdin.buffer.read(), groups.get(group, groups[""]))
    if fault is not None:
        print(fault, file=sys.stderr)
    return 42 if fault is None else 43
