"""Inputs per second of `judge hunt`, beside the shell loop that people write for a stress test."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Bench, Row, at_least, program

DATA = ROOT / "testdata" / "bench" / "hunt"
HUNT_RUNS = 10_000
LOOP_RUNS = 500
LOOP = """for ((seed = 1; seed <= $1; seed++)); do
  ./generator $seed > in; ./mine < in > actual; ./reference < in > expected
  diff -q expected actual || exit 1
done"""


def command(runs: int) -> list[str | Path]:
    return [program("judge"), "hunt", DATA / "problem.yaml", DATA / "mine.cpp", "--runs", str(runs)]


def run(bench: Bench) -> Iterator[Row]:
    for name in ("generator", "mine", "reference"):
        subprocess.run(["g++", "-O2", "-o", bench.folder / name, DATA / f"{name}.cpp"], check=True)
    bench.call(command(1))  # Compiles both programs, as was done for the loop.
    seconds = bench.race({"hunt": lambda: bench.call(command(HUNT_RUNS)),
                          "loop": lambda: bench.call(["bash", "-c", LOOP, "loop", str(LOOP_RUNS)])})
    ours, theirs = HUNT_RUNS / seconds["hunt"], LOOP_RUNS / seconds["loop"]
    yield at_least("hunt on a small C++ program and reference, against a shell loop",
                   ours / theirs, 5, f"{ours:.0f} and {theirs:.0f} inputs/s")
