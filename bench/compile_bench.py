"""Compiling a batch of C++ submissions that start with bits/stdc++.h, against plain g++."""

import os
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Bench, Row, at_least, program

SUBMISSIONS = 100
FLAGS = ["-std=gnu++20", "-O2", "-DONLINE_JUDGE"]

# Each prints how many different numbers it reads.
BODIES = [
    "sort(a.begin(), a.end()); cout << unique(a.begin(), a.end()) - a.begin();",
    "cout << set<long long>(a.begin(), a.end()).size();",
    "map<long long, int> seen; for (auto x : a) ++seen[x]; cout << seen.size();",
    "unordered_set<long long> seen(a.begin(), a.end()); cout << seen.size();",
]


def submission(number: int) -> str:
    return f"""#include <bits/stdc++.h>
using namespace std;
int main() {{
  int n{number};
  cin >> n{number};
  vector<long long> a(n{number});
  for (auto& x : a) cin >> x;
  {BODIES[number % len(BODIES)]}
}}
"""


def write_batch(folder: Path, count: int) -> list[Path]:
    """Writes one test into "tests" and the submissions into "batch"."""
    for name in ("tests", "batch"):
        (folder / name).mkdir()
    (folder / "tests/1.in").write_text("3\n5 7 5\n")
    (folder / "tests/1.ans").write_text("2\n")
    sources = [folder / f"batch/{number}.cpp" for number in range(count)]
    for number, source in enumerate(sources):
        source.write_text(submission(number))
    return sources


def run(bench: Bench) -> Iterator[Row]:
    sources = write_batch(bench.folder, SUBMISSIONS)
    (bench.folder / "built").mkdir()
    cores = len(os.sched_getaffinity(0))

    def compile_one(source: Path) -> None:
        bench.call(["/usr/bin/g++", *FLAGS, source, "-o", f"built/{source.stem}"])

    def plain() -> None:
        with ThreadPoolExecutor(cores) as pool:
            list(pool.map(compile_one, sources))

    times = bench.race(
        {"judge": lambda: bench.call([program("judge"), "tests", "batch"]), "plain": plain},
        before_each=lambda: shutil.rmtree(bench.folder / "cache", ignore_errors=True))
    yield at_least(f"Compile {SUBMISSIONS} submissions from an empty cache, against plain g++",
                   times["plain"] / times["judge"], 3,
                   f"{times['judge']:.1f} s against {times['plain']:.1f} s on {cores} cores")
