"""Counterexamples for 200 distinct programs with five mistakes, against a class of those five."""

import json
from collections.abc import Iterator

from harness import Bench, Row, program

STUDENTS = 200
MISTAKES = ["(int)(a + b)", "a + b + (a == b)", "a + (b < 0 ? -b : b)", "a + b + (a % 97 == 13)",
            "a > 5000 && b < -5000 ? 0 : a + b"]
FAILING = ["4000000000 1", "8 8", "3 -4", "110 1", "6000 -7000"]


def source(answer: str, author: int) -> str:
    return (f"#include <stdio.h>\nvolatile int author = {author};\n"
            'int main(void) { long long a, b; if (scanf("%lld %lld", &a, &b) != 2) return author;\n'
            f'printf("%lld\\n", (long long)({answer})); }}\n')


def search_seconds(bench: Bench, students: int) -> float:
    """The CPU time that the option adds to a grading whose results are stored."""
    folder = bench.folder / f"class{students}"
    folder.mkdir()
    for student in range(students):
        (folder / f"s{student}.c").write_text(source(MISTAKES[student % len(MISTAKES)], student))
    command = [str(program("judge")), "sum.yaml", folder.name, "--json", "results.json"]
    bench.cost(command, statuses=(1,))
    plain = bench.cost(command, statuses=(1,))
    hunted = bench.cost([*command, "--counterexamples"], statuses=(1,))
    rows = json.loads((bench.folder / "results.json").read_text())["submissions"]
    if not all(row["counterexample"] for row in rows):
        raise RuntimeError(f"some of {students} students got no counterexample")
    return hunted.cpu_seconds - plain.cpu_seconds


def run(bench: Bench) -> Iterator[Row]:
    (bench.folder / "tests").mkdir()
    for number, text in enumerate(FAILING):
        (bench.folder / "tests" / f"{number}.in").write_text(text + "\n")
    (bench.folder / "sum.c").write_text(source("a + b", 1))
    (bench.folder / "sum.yaml").write_text(
        "input: [line: {a: -10^10..10^10, b: -10^10..10^10}]\nsolution: sum.c\n"
        "tests: {hidden: {files: tests}}\n")
    five = search_seconds(bench, len(MISTAKES))
    full = search_seconds(bench, STUDENTS)
    yield Row(f"Counterexamples for {STUDENTS} students with five mistakes, against those five alone",
              f"{full / five:.1f}× ({full:.2f} s of CPU against {five:.2f} s)")
