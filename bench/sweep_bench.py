"""A library's sweep after no change and after one, and how a sweep grows with its problems."""

import signal
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from harness import Bench, Row, at_least, at_most, program

DRIVERS = 8
AFFECTED = 4
TESTS = 10
FEW, MANY = 500, 5000
SUM = '#include <stdio.h>\nint main(){int a,b;scanf("%d %d",&a,&b);printf("%d\\n",a+b);}\n'
HEADER = """#include <algorithm>
#include <vector>
inline int median(std::vector<int> all) {
  std::sort(all.begin(), all.end());
  return all[all.size() / 2];
}
"""
DRIVER = """#define PROBLEM "tests"
#include <iostream>
#include "lib/%s.h"
int main() {
  std::vector<int> all;
  for (int one; std::cin >> one;) all.push_back(one);
  std::cout << median(all) << std::string(%d, ' ') << '\\n';
}
"""
LOOP = """for driver; do
  g++ -std=gnu++20 -O2 -I. -o a.out "$driver" || exit
  for test in tests/*.in; do ./a.out <"$test" | diff -bq - "${test%.in}.ans" || exit; done
done"""


def library_rows(bench: Bench) -> Iterator[Row]:
    for name in ("tests", "lib"):
        (bench.folder / name).mkdir()
    for test in range(TESTS):
        numbers = [(i * 7919 + test) % 100003 for i in range(100001)]
        (bench.folder / f"tests/{test}.in").write_text(" ".join(map(str, numbers)) + "\n")
        (bench.folder / f"tests/{test}.ans").write_text(f"{sorted(numbers)[50000]}\n")
    for name in ("edited", "other"):
        (bench.folder / f"lib/{name}.h").write_text(HEADER)
    for i in range(DRIVERS):
        (bench.folder / f"{i}.test.cpp").write_text(
            DRIVER % ("edited" if i < AFFECTED else "other", i))
    (bench.folder / "library.yaml").write_text('drivers: "*.test.cpp"\n')
    sweep: list[str | Path] = [program("judge"), "sweep", "library.yaml"]
    first = bench.cost(sweep).seconds
    again = bench.race({"same": lambda: bench.call(sweep)})["same"]
    yield at_most("A library's sweep with nothing changed, against its first", again / first, 0.02,
                  f"{again * 1e3:.0f} ms and {first:.1f} s")

    edits = iter(range(1, 10**6))

    def edit() -> None:
        """Changes the binaries, but not their answers."""
        text = HEADER.replace("std::sort", f"all.reserve({next(edits)});\n  std::sort")
        (bench.folder / "lib/edited.h").write_text(text)

    loop = ["bash", "-c", LOOP, "loop", *(f"{i}.test.cpp" for i in range(AFFECTED))]
    times = bench.race({"sweep": lambda: bench.call(sweep), "loop": lambda: bench.call(loop)}, edit)
    yield at_least("After one header's change, against compiling and looping over its drivers",
                   times["loop"] / times["sweep"], 2,
                   f"{times['sweep']:.1f} s and {times['loop']:.1f} s")


def growth_rows(bench: Bench) -> Iterator[Row]:
    (bench.folder / "sum.c").write_text(SUM)
    commands: dict[int, list[str | Path]] = {}
    for count in (FEW, MANY):
        (bench.folder / str(count)).mkdir()
        for i in range(count):
            (bench.folder / f"{count}/{i}.yaml").write_text(
                f"input: [{{line: {{a: {i + 1}, b: 1..9}}}}]\nsolution: ../sum.c\n"
                "tests: {a: {count: 1}}\n")
        (bench.folder / f"{count}.yaml").write_text(
            f'problems: "{count}/*.yaml"\nsubmissions: [sum.c]\nrepeats: 1\n')
        commands[count] = ["prlimit", "--nofile=1024", program("judge"), "sweep", f"{count}.yaml"]
    for state in ("first", "again"):
        few, many = (bench.cost(commands[count], cache=f"cache{count}") for count in (FEW, MANY))
        yield at_most(f"{MANY} problems of one program against {FEW}, {state}, in CPU time",
                      many.cpu_seconds / few.cpu_seconds, 11,
                      f"{many.cpu_seconds:.1f} s and {few.cpu_seconds:.2f} s")

    waits = []
    for share in (0.05, 0.2, 0.5):
        with subprocess.Popen(commands[MANY], cwd=bench.folder, stdout=subprocess.DEVNULL,
                              env=bench.environment(f"cache{MANY}"),
                              stderr=subprocess.DEVNULL) as process:
            time.sleep(share * many.seconds)
            start = time.perf_counter()
            process.send_signal(signal.SIGTERM)
        waits.append(time.perf_counter() - start)
    yield Row("The longest wait for that sweep to stop", f"{max(waits) * 1e3:.0f} ms", "≤ 1 s",
              max(waits) <= 1)


def run(bench: Bench) -> Iterator[Row]:
    yield from library_rows(bench)
    yield from growth_rows(bench)
