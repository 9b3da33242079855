#!/usr/bin/env python3
"""An output validator: compare.py INPUT ANSWER FEEDBACK_DIR < OUTPUT exits with 42 or 43.

Both files are read as tokens with gaps of white space around them. The settings are at the end.
"""

from __future__ import annotations

import math
import re
import sys
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest

MARK = b"\xef\xbb\xbf"
REAL = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
INTEGER = re.compile(rb"0|-?[1-9]\d*")


def real(token: bytes) -> float | None:
    return float(token) if REAL.fullmatch(token) and math.isfinite(float(token)) else None


def with_lf(gap: bytes) -> bytes:
    return gap.replace(b"\r\n", b"\n")


@dataclass
class Comparison:
    spacing: str
    tokens: str
    ignore_case: bool
    absolute: float | None
    relative: float | None
    exact_integers: bool
    one_token: bool
    any_order: bool
    only_blanks: bool
    skip_output_mark: bool

    def is_of_kind(self, token: bytes) -> bool:
        if self.tokens in ("int32", "int64"):
            most = 2**31 if self.tokens == "int32" else 2**63
            return len(token) <= 20 and bool(INTEGER.fullmatch(token)) and -most <= int(token) < most
        if self.tokens == "integer":
            return bool(INTEGER.fullmatch(token))
        if self.tokens == "real":
            return real(token) is not None
        return self.tokens != "yes or no" or token.lower() in (b"yes", b"no")

    def tokens_agree(self, expected: bytes, got: bytes) -> bool:
        wanted = None if self.absolute is None and self.relative is None else real(expected)
        if wanted is None or self.any_order:
            return expected.lower() == got.lower() if self.ignore_case else expected == got
        value = real(got)
        if value is None:
            return False
        if self.exact_integers and self.tokens != "real" and not re.search(rb"[.eE]", expected):
            return b"e" not in got.lower() and Decimal(expected.decode()) == Decimal(got.decode())
        tolerance = max(self.absolute or 0, (self.relative or 0) * abs(wanted))
        # An error that is exactly the tolerance in decimal must pass.
        rounding = min(sys.float_info.epsilon * max(abs(wanted), abs(value)), tolerance * 1e-6)
        return abs(value - wanted) <= tolerance + rounding

    def gaps_agree(self, expected: bytes, got: bytes) -> bool:
        if self.spacing == "line breaks":
            return expected.count(b"\n") == got.count(b"\n")
        if self.spacing == "trimmed lines":
            return (expected.count(b"\n") == got.count(b"\n")
                    and expected.rpartition(b"\n")[2] == got.rpartition(b"\n")[2])
        if self.spacing == "lines":
            return with_lf(expected) == with_lf(got)
        return got == (with_lf(expected) if self.spacing == "exact" else expected)

    def last_gaps_agree(self, expected: bytes, got: bytes, answer_is_empty: bool) -> bool:
        if self.spacing == "lines":
            # The output's missing lines count as empty, and blank ones after the answer's are free.
            if answer_is_empty:
                return True
            wanted = with_lf(expected).removesuffix(b"\n").split(b"\n")
            lines = with_lf(got).split(b"\n")[:len(wanted)]
            return all(a == b for a, b in zip_longest(wanted, lines, fillvalue=b""))
        if self.spacing == "exact" and not answer_is_empty and not expected.endswith(b"\n"):
            return got in (with_lf(expected), with_lf(expected) + b"\n")
        return self.spacing not in ("exact", "bytes") or self.gaps_agree(expected, got)

    def difference(self, answer: bytes, output: bytes) -> str | None:
        if self.skip_output_mark or answer.startswith(MARK):
            output = output.removeprefix(MARK)
        answer = answer.removeprefix(MARK)
        plain = answer
        if b"\0" not in answer:
            plain = with_lf(answer) if b"\n" in answer else answer.replace(b"\r", b"\n")
        if output in (answer, plain):
            return None
        if plain != answer and self.compared(answer, output) is None:
            return None
        return self.compared(plain, output)

    def compared(self, answer: bytes, output: bytes) -> str | None:
        token = re.compile(rb"([^ \t\r\n]+)" if self.only_blanks else rb"(\S+)")
        answer_parts, output_parts = token.split(answer), token.split(output)
        expected, got = answer_parts[1::2], output_parts[1::2]
        if self.one_token:
            expected = [expected[0]]
        if not all(map(self.is_of_kind, expected)):
            raise ValueError(f"the answer holds a token that is not {self.tokens}")
        if self.any_order:
            expected, got = sorted(expected), sorted(got)
        for place, (a, b) in enumerate(zip(expected, got), 1):
            if not self.tokens_agree(a, b):
                return f"token {place}: expected {a[:60]!r}, got {b[:60]!r}"
        if len(expected) != len(got):
            return f"expected {len(expected)} tokens, got {len(got)}"
        if self.spacing != "any" and not (
                all(map(self.gaps_agree, answer_parts[:-1:2], output_parts[:-1:2]))
                and self.last_gaps_agree(answer_parts[-1], output_parts[-1], not answer)):
            return "the white space differs"
        return None


def main(comparison: Comparison) -> int:
    with open(sys.argv[2], "rb") as answer:
        difference = comparison.difference(answer.read(), sys.stdin.buffer.read())
    if difference is None:
        return 42
    with open(sys.argv[3] + "/judgemessage.txt", "w", encoding="utf-8") as message:
        print(difference, file=message)
    return 43
