"""What it costs to run a test, and how exactly time and memory are measured.

Peers: `isolate` (built without cgroups, and able to use box 0) and `bubblewrap`.
"""

import json
import os
import shutil
import statistics
import subprocess
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from harness import ROOT, Bench, Row, at_least, at_most, baseline, program, pythons

FEW, MANY = 100, 3100
PEER_RUNS = 200
MANY_IN_PYTHON, BARE_PYTHON_RUNS = 1100, 40

SHELL_LOOP = """for input in "$1"/*.in; do
  timeout 2 "$2" < "$input" > output && diff -q output "${input%.in}.ans" || exit 1
done"""


def build(bench: Bench, name: str) -> Path:
    executable = bench.folder / name
    bench.call(["cc", "-O2", "-static", ROOT / "testdata/bench" / f"{name}.c", "-o", executable])
    return executable


def write_tests(folder: Path, tests: Sequence[tuple[str, str]]) -> Path:
    folder.mkdir(exist_ok=True)
    for index, (given, answer) in enumerate(tests):
        (folder / f"{index}.in").write_text(given + "\n")
        (folder / f"{index}.ans").write_text(answer + "\n")
    return folder


def sums(bench: Bench, count: int) -> Path:
    return write_tests(bench.folder / f"sums{count}",
                       [(f"{index} 7", str(index + 7)) for index in range(count)])


def forget_results(bench: Bench) -> None:
    """Empties the cache of all but the built programs."""
    if (results := bench.folder / "cache/gauntlet/results").exists():
        shutil.rmtree(results)


def peer_commands(bench: Bench, add: Path) -> dict[str, list[str | Path]]:
    """How each peer that was named runs the program once, in a box that is ready."""
    commands: dict[str, list[str | Path]] = {}
    if isolate := bench.peers.get("isolate"):
        box = subprocess.run([isolate, "--init"], check=True, capture_output=True, text=True)
        shutil.copy(add, Path(box.stdout.strip()) / "box")
        commands["isolate"] = [isolate, "--silent", "--time=2", "--wall-time=5", "--mem=262144",
                               "--run", "--", f"./{add.name}"]
    if bubblewrap := bench.peers.get("bubblewrap"):
        commands["bubblewrap"] = [bubblewrap, "--unshare-all", "--die-with-parent",
                                  "--ro-bind", "/usr", "/usr", "--ro-bind", add, "/add",
                                  "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "/add"]
    return commands


def one_more_test(bench: Bench, add: Path) -> Iterator[Row]:
    """The difference between a large and a small suite leaves out what is done once."""
    few, many = sums(bench, FEW), sums(bench, MANY)
    peers = peer_commands(bench, add)

    def judge(tests: Path, jobs: int) -> Callable[[], None]:
        return partial(bench.call, [program("judge"), tests, add, "-j", str(jobs)])

    def loop(count: int, command: Sequence[str | Path]) -> Callable[[], None]:
        return partial(bench.call, [baseline("spawn_loop"), str(count), few / "0.in", *command])

    judge(few, 1)()
    entrants = {"one few": judge(few, 1), "one many": judge(many, 1),
                "two few": judge(few, 2), "two many": judge(many, 2),
                "bare few": loop(FEW, [add]), "bare many": loop(MANY, [add])}
    entrants |= {name: loop(PEER_RUNS, command) for name, command in peers.items()}
    seconds = bench.race(entrants, partial(forget_results, bench))
    if "isolate" in peers:
        bench.call([bench.peers["isolate"], "--cleanup"])

    one, two, bare = (1000 * (seconds[f"{name} many"] - seconds[f"{name} few"]) / (MANY - FEW)
                      for name in ("one", "two", "bare"))
    yield at_most("One more test of a static a+b, against a bare posix_spawn loop", one / bare, 1.1,
                  f"{one:.3f} ms, {bare:.3f} ms")
    for name in peers:
        theirs = 1000 * seconds[name] / PEER_RUNS
        yield at_least(f"The same, times faster than {name}", theirs / one, 4.5, f"{theirs:.2f} ms")
    if len(os.sched_getaffinity(0)) > 1:
        yield at_least("Two workers against one", one / two, 1.8, f"{two:.3f} ms a test")


def one_more_python_test(bench: Bench) -> Iterator[Row]:
    add = ROOT / "testdata/bench/add.py"
    few, many = sums(bench, FEW), sums(bench, MANY_IN_PYTHON)
    for interpreter, languages in pythons(bench).items():
        judge = {tests.name: partial(bench.call, [program("judge"), tests, add, "-j", "1",
                                                  "--languages", languages])
                 for tests in (few, many)}
        judge[few.name]()
        loop = partial(bench.call, [baseline("spawn_loop"), str(BARE_PYTHON_RUNS), few / "0.in",
                                    interpreter, add])
        seconds = bench.race(judge | {"bare": loop}, partial(forget_results, bench))
        ours = 1000 * (seconds[many.name] - seconds[few.name]) / (MANY_IN_PYTHON - FEW)
        bare = 1000 * seconds["bare"] / BARE_PYTHON_RUNS
        yield at_least(f"One more test of a+b in Python, times faster than a bare {interpreter}",
                       bare / ours, 8, f"{ours:.2f} ms, {bare:.1f} ms")


def ten_tests(bench: Bench, add: Path) -> Iterator[Row]:
    tests = sums(bench, 10)
    seconds = bench.race(
        {"judge": partial(bench.call, [program("judge"), tests, add]),
         "shell": partial(bench.call, ["bash", "-c", SHELL_LOOP, "loop", tests, add])},
        partial(forget_results, bench), rounds=6 * bench.rounds)
    yield at_most("Ten small tests from start to finish, against a shell loop with timeout and diff",
                  seconds["judge"] / seconds["shell"], 1,
                  f"{1000 * seconds['judge']:.1f} ms, {1000 * seconds['shell']:.1f} ms")


def accuracy(bench: Bench) -> Iterator[Row]:
    calibrated = build(bench, "calibrated")

    def measure(milliseconds: int, mebibytes: int, *limits: str) -> tuple[list[float], list[float]]:
        """The CPU milliseconds and the mebibytes that judge reports, each time for a lone test."""
        tests = write_tests(bench.folder / f"calibrated-{milliseconds}-{mebibytes}",
                            [(f"{milliseconds} {mebibytes}", "done")])
        report = bench.folder / "report.json"
        runs = []
        for _ in range(2 * bench.rounds):
            bench.call([program("judge"), tests, calibrated, "--no-cache", "--json", report, *limits],
                       statuses=(0, 1))
            runs += json.loads(report.read_text())["submissions"][0]["tests"]
        return [run["cpu_ms"] for run in runs], [run["memory_kib"] / 1024 for run in runs]

    def excess(values: Sequence[float], known: float, unit: str) -> str:
        worst = max(values, key=lambda value: abs(value - known))
        return f"{statistics.median(values) - known:+.1f} {unit}, at worst {worst - known:+.1f}"

    for known in (20, 500):
        yield Row(f"Reported CPU time of a program that uses {known} ms",
                  excess(measure(known, 0)[0], known, "ms"))
    for known in (10, 200):
        yield Row(f"Reported memory of a program that touches {known} MiB",
                  excess(measure(0, known)[1], known, "MiB"))
    yield Row("CPU time past a limit of 100 ms when stopped",
              excess(measure(5000, 0, "--time", "100ms")[0], 100, "ms"))
    yield Row("Memory past a limit of 64 MiB when stopped",
              excess(measure(0, 1000, "--memory", "64MiB")[1], 64, "MiB"))


def run(bench: Bench) -> Iterator[Row]:
    add = build(bench, "add")
    yield from one_more_test(bench, add)
    yield from one_more_python_test(bench)
    yield from ten_tests(bench, add)
    yield from accuracy(bench)
