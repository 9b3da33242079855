"""A class of 500 distinct submissions on 200 tests, with every report, and a tenth of that class.

Peer: `release`, the `judge` program of an earlier release.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Cost, Row, at_most, program

STUDENTS = 500
TESTS = 200
# Half of the class is right; the others fail a few, many or all of the tests.
ANSWERS = ["a + b"] * 5 + ["(int)(a + b)", "a + b + (a == b)", "a + (b < 0 ? -b : b)", "a - b", "0"]


def write_problem(folder: Path) -> None:
    folder.mkdir()
    for test in range(TESTS):
        a, b = test**5 + 1, (test % 7 - 2) * (test + 1)
        (folder / f"{test}.in").write_text(f"{a} {a if test % 50 == 9 else b}\n")
        (folder / f"{test}.ans").write_text(f"{a + (a if test % 50 == 9 else b)}\n")


def write_class(folder: Path, students: int) -> None:
    folder.mkdir()
    for student in range(students):
        (folder / f"student{student}_{1000 + student}_{5000 + student}_sum.c").write_text(
            f"#include <stdio.h>\nvolatile int author = {student};\n"
            'int main(void) { long long a, b; if (scanf("%lld %lld", &a, &b) != 2) return author;\n'
            f'printf("%lld\\n", (long long)({ANSWERS[student % len(ANSWERS)]})); }}\n')
    shutil.make_archive(str(folder), "zip", folder)


def grade(bench: Bench, name: str, students: int, judge: Path = program("judge")) -> Cost:
    command = [str(judge), "sum", f"{name}.zip", "--feedback", "feedback"]
    for kind in ("json", "csv", "html", "junit"):
        command += [f"--{kind}", f"report.{kind}"]
    cost = bench.cost(command, cache=f"cache-{name}", statuses=(1,))
    rows = json.loads((bench.folder / "report.json").read_text())["submissions"]
    verdicts = sorted(row["verdict"] for row in rows)
    if verdicts != ["AC"] * (students // 2) + ["WA"] * (students // 2):
        raise RuntimeError(f"wrong verdicts for the {name} class")
    return cost


def page_row(bench: Bench, chromium: str) -> Row:
    """Opens the full class's page and sorts its standings, timed from inside."""
    probe = bench.folder / "probe.html"
    probe.write_text((bench.folder / "report.html").read_text().replace("</body>", """<script>
        const laidOut = () => document.body.offsetHeight && performance.now();
        const opened = laidOut();
        document.querySelector("th.figure").click();
        document.body.textContent = `TIMES ${opened} ${laidOut() - opened}`;</script>"""))
    bench.call([chromium, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                "--disable-background-networking", "--disable-component-update", "--disable-sync",
                *(["--no-sandbox"] if os.geteuid() == 0 else []),
                f"--user-data-dir={bench.folder / 'profile'}", "--dump-dom", probe],
               stdout=bench.folder / "dom")
    times = re.search(r"TIMES ([\d.]+) ([\d.]+)", (bench.folder / "dom").read_text())
    if not times:
        raise RuntimeError("the page did not run")
    return Row(f"Its HTML page of {probe.stat().st_size / 1e6:.1f} MB, in headless Chromium",
               f"opens in {float(times[1]):.0f} ms, sorts in {float(times[2]):.0f} ms")


def run(bench: Bench) -> Iterator[Row]:
    write_problem(bench.folder / "sum")
    write_class(bench.folder / "small", STUDENTS // 10)
    write_class(bench.folder / "full", STUDENTS)
    small = grade(bench, "small", STUDENTS // 10)
    full = grade(bench, "full", STUDENTS)
    repeat = grade(bench, "full", STUDENTS)
    yield at_most(f"Grade {STUDENTS} submissions on {TESTS} tests, against a tenth of them",
                  full.seconds / small.seconds, 11,
                  f"{full.seconds:.1f} s against {small.seconds:.1f} s; CPU "
                  f"{full.cpu_seconds:.1f} s against {small.cpu_seconds:.1f} s")
    megabytes = max(full.peak_kib, repeat.peak_kib) * 1024 / 1e6
    yield Row("The judge's own peak memory in that, with every report", f"{megabytes:.0f} MB",
              "< 200 MB", megabytes < 200)
    share = repeat.seconds / full.seconds
    yield Row("The same command again, unchanged", f"{share:.1%} ({repeat.seconds:.1f} s)", "< 5%",
              share < 0.05)
    if chromium := shutil.which("chromium"):
        yield page_row(bench, chromium)
    if release := bench.peers.get("release"):
        shutil.rmtree(bench.folder / "cache-full")
        shutil.rmtree(bench.folder / "feedback")
        for report in bench.folder.glob("report.*"):
            report.unlink()
        old = grade(bench, "full", STUDENTS, release)
        yield at_most("The whole class, against the release", full.seconds / old.seconds, 1,
                      f"{old.seconds:.1f} s, CPU {old.cpu_seconds:.1f} s, "
                      f"{old.peak_kib * 1024 / 1e6:.0f} MB")
