"""Inputs per second of `judge hunt`, beside the shell loop that people write for a stress test.

Peer: `release`, the `judge` program of release 0.2.0.
"""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import ROOT, Bench, Row, at_least, program, pythons

DATA = ROOT / "testdata" / "bench" / "hunt"
HUNT_RUNS = 10_000
LOOP_RUNS = 500
PYTHON_RUNS, RELEASE_RUNS = 2000, 200  # Tracing starts after 2000.
LOOP = """for ((seed = 1; seed <= $1; seed++)); do
  ./generator $seed > in; ./mine < in > actual; ./reference < in > expected
  diff -q expected actual || exit 1
done"""


def command(runs: int) -> list[str | Path]:
    return [program("judge"), "hunt", DATA / "problem.yaml", DATA / "mine.cpp", "--runs", str(runs)]


def in_python(bench: Bench) -> Iterator[Row]:
    runs = {program("judge"): PYTHON_RUNS}
    if release := bench.peers.get("release"):
        runs[release] = RELEASE_RUNS

    def hunt(judge: Path, languages: Path, count: int) -> None:
        bench.call([judge, "hunt", DATA / "python.yaml", DATA / "mine.py", "--runs", str(count),
                    "--languages", languages])

    for interpreter, languages in pythons(bench).items():
        for judge in runs:
            hunt(judge, languages, 1)
        seconds = bench.race({str(judge): partial(hunt, judge, languages, count)
                              for judge, count in runs.items()})
        ours, *theirs = (count / seconds[str(judge)] for judge, count in runs.items())
        work = f"hunt on a small program and reference under {interpreter}"
        yield (at_least(work + ", against release 0.2.0", ours / theirs[0], 8,
                        f"{ours:.0f} and {theirs[0]:.0f} inputs/s")
               if theirs else Row(work, f"{ours:.0f} inputs/s"))


def run(bench: Bench) -> Iterator[Row]:
    for name in ("generator", "mine", "reference"):
        subprocess.run(["g++", "-O2", "-o", bench.folder / name, DATA / f"{name}.cpp"], check=True)
    bench.call(command(HUNT_RUNS))  # Compiles the programs, as was done for the loop.
    untraced = bench.folder / "untraced.yaml"
    untraced.write_text("languages: {cpp: {trace: false}}")
    seconds = bench.race({"hunt": lambda: bench.call([*command(HUNT_RUNS), "--languages", untraced]),
                          "traced": lambda: bench.call(command(HUNT_RUNS)),
                          "loop": lambda: bench.call(["bash", "-c", LOOP, "loop", str(LOOP_RUNS)])})
    ours, theirs = HUNT_RUNS / seconds["hunt"], LOOP_RUNS / seconds["loop"]
    yield at_least("hunt on a small C++ program and reference, against a shell loop",
                   ours / theirs, 5, f"{ours:.0f} and {theirs:.0f} inputs/s")
    yield Row("the same hunt, following traced builds",
              f"{HUNT_RUNS / seconds['traced']:.0f} inputs/s")
    yield from in_python(bench)
