"""Runs a DMOJ checker under the CMS protocol, and so prints the share of the points.

    dmoj_checker.py INPUT ANSWER OUTPUT NAME ARGUMENTS POINTS POSITION BATCH

NAME is one of the functions below, or a problem's own module beside this file. ARGUMENTS is a
Python literal.
"""

from __future__ import annotations

import ast
import os
import re
import runpy
import sys
import types
from dataclasses import dataclass
from typing import Any, Callable, NoReturn


@dataclass
class CheckerResult:
    passed: bool
    points: float
    feedback: str | None = None
    extended_feedback: str | None = None


class Unavailable:
    """Stands for what only DMOJ itself could tell a checker, and fails when it is used."""

    def __init__(self, name: str) -> None:
        self.name = name

    def fail(self, *_: object) -> NoReturn:
        print(f"the checker uses '{self.name}', which is not supported", file=sys.stderr, flush=True)
        os._exit(1)  # An exception might be caught, and taken for the contestant's fault.

    __getattr__ = __getitem__ = __len__ = __iter__ = __contains__ = __str__ = __float__ = fail
    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = fail


def utf8bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def utf8text(text: str | bytes, errors: str = "strict") -> str:
    return text if isinstance(text, str) else text.decode("utf-8", errors)


def lines(text: bytes) -> list[bytes]:
    return re.split(rb"[\r\n]", text)


def filled_lines(text: bytes) -> list[bytes]:
    return [line for line in lines(text) if line]


def standard(output: bytes, answer: bytes, **_: object) -> bool:
    got, wanted = ([line.split() for line in lines(utf8bytes(text)) if line.strip()] for text in (output, answer))
    return got == wanted


def rstripped(output: bytes, answer: bytes, filter_new_line: bool = False, **_: object) -> bool:
    split = filled_lines if filter_new_line else lines
    return [line.rstrip() for line in split(output)] == [line.rstrip() for line in split(answer)]


def unordered(output: bytes, answer: bytes, **_: object) -> bool:
    return sorted(output.split()) == sorted(answer.split())


def in_any_order(output: bytes, answer: bytes, split_on: str = "lines", **_: object) -> bool:
    if {"lines": False, "whitespace": True}[split_on]:
        return unordered(output, answer)
    got, wanted = (sorted(line.split() for line in filled_lines(text)) for text in (output, answer))
    return got == wanted


def easy(output: bytes, answer: bytes, **_: object) -> bool:
    got, wanted = (sorted(b"".join(text.lower().split())) for text in (output, answer))
    return got == wanted


def linecount(output: bytes, answer: bytes, point_value: float, **_: object) -> CheckerResult | bool:
    got, wanted = filled_lines(output), filled_lines(answer)
    if len(got) > len(wanted) or not wanted:
        return not got
    right = sum(a.strip() == b.strip() for a, b in zip(got, wanted))
    return CheckerResult(right == len(wanted), point_value * right / len(wanted), f"{right} of {len(wanted)} lines")


CHECKERS: dict[str, Callable[..., CheckerResult | bool]] = {
    "standard": standard,
    "rstripped": rstripped,
    "sorted": in_any_order,
    "unordered": unordered,
    "easy": easy,
    "linecount": linecount,
}


def offer_modules() -> None:
    """Makes the parts of DMOJ that checkers usually import."""
    modules: dict[str, dict[str, Any]] = {
        "dmoj": {},
        "dmoj.result": {"CheckerResult": CheckerResult},
        "dmoj.error": {"InternalError": RuntimeError},
        "dmoj.utils": {},
        "dmoj.utils.unicode": {"utf8bytes": utf8bytes, "utf8text": utf8text},
        "dmoj.checkers": {},
        **{f"dmoj.checkers.{name}": {"check": check} for name, check in CHECKERS.items()},
    }
    for name, members in modules.items():
        module = sys.modules[name] = types.ModuleType(name)
        vars(module).update(members)
        parent, _, own = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], own, module)


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def with_last_newline(text: bytes) -> bytes:
    return text if not text or text.endswith(b"\n") else text + b"\n"


def main() -> None:
    given, answer, output, name, arguments, worth, position, batch = sys.argv[1:]
    offer_modules()
    check = CHECKERS.get(name) or runpy.run_path(os.path.join(os.path.dirname(__file__), name))["check"]
    points = float(worth)
    known = {
        "judge_input": with_last_newline(read(given)),
        "point_value": int(points) if points.is_integer() else points,
        "case_position": int(position),
        "batch": int(batch),
        "binary_data": False,
    }
    unknown = ("submission_source", "submission_language", "execution_time", "problem_id", "case", "result")
    settings: dict[str, object] = {key: Unavailable(key) for key in unknown}
    settings.update(known, **ast.literal_eval(arguments))
    verdict, sys.stdout = sys.stdout, sys.stderr
    try:
        result = check(read(output), with_last_newline(read(answer)), **settings)
    except UnicodeDecodeError:
        result = CheckerResult(False, 0, "the output is not UTF-8")
    share = float(bool(result))
    if isinstance(result, CheckerResult):
        share = min(result.points / points, 1) if points else float(result.passed)
        if not result.passed:
            share = min(share, 1 - 1e-6)
        print(result.feedback or "", file=sys.stderr)
    print(share, file=verdict)


if __name__ == "__main__":
    main()
