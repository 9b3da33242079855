"""Each killer shape against its victim, and against a random input of the same description."""

import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, Bench, Row, at_least, program

TESTDATA = ROOT / "testdata"
SLOWDOWN = 20
CUTOFF = 3 * SLOWDOWN  # a victim is stopped once it has slowed by about this much

ARRAY = """
  - line: {n: 2*10^5}
  - line: {a: {array: n, of: 1..10^9}}"""
GRAPH = """
  - line: {n: 10^5, m: 2*10^5}
  - a: {graph: [n, m], weight: 1..10^9}"""
STRING = """
  - line: {a: {string: 10^5, of: a-z}}"""


@dataclass(frozen=True)
class Victim:
    title: str
    description: str
    shape: str
    source: str
    arguments: tuple[str, ...] = ()


SLOWED = (
    Victim("std::unordered_map", ARRAY, "anti_unordered_map",
           "equal_pairs/time_limit_exceeded/unordered_map.cpp"),
    Victim("Python dict", ARRAY, "anti_dict", "equal_pairs/time_limit_exceeded/counter.py"),
    Victim("quicksort, first pivot", ARRAY, "sorted", "bench/quicksort.cpp", ("first",)),
    Victim("quicksort, last pivot", ARRAY, "sorted", "bench/quicksort.cpp", ("last",)),
    Victim("quicksort, middle pivot", ARRAY, "anti_quicksort_middle", "bench/quicksort.cpp",
           ("middle",)),
    Victim("quicksort, median of three (Hoare)", ARRAY, "anti_quicksort",
           "equal_pairs/time_limit_exceeded/quicksort.cpp"),
    Victim("quicksort, median of three (Lomuto)", ARRAY, "anti_quicksort", "bench/quicksort.cpp",
           ("median",)),
    Victim("SPFA", GRAPH, "anti_spfa", "shortest_paths/time_limit_exceeded/spfa.cpp"),
)
FOOLED = Victim("polynomial hash modulo 2^64", STRING, "anti_hash",
                "prefix_matches/wrong_answer/wrapping_hash.cpp")


def generate(bench: Bench, victim: Victim) -> tuple[Path, Path]:
    """A random input, and one of the victim's shape."""
    problem = bench.folder / f"{victim.shape}.yaml"
    problem.write_text(f"input:{victim.description}\n"
                       "tests:\n"
                       "  plain: {count: 1, with: {a: {shape: random}}}\n"
                       f"  killer: {{count: 1, with: {{a: {{shape: {victim.shape}}}}}}}\n")
    suite = bench.folder / victim.shape
    bench.call([program("gen"), problem, "--tests", suite])
    return next(suite.glob("plain/*.in")), next(suite.glob("killer/*.in"))


def command_for(bench: Bench, name: str) -> list[str]:
    source = TESTDATA / name
    if source.suffix == ".py":
        return [sys.executable, str(source)]
    built = bench.folder / name.replace("/", "-").removesuffix(".cpp")
    if not built.exists():
        bench.call(["g++", "-O2", "-std=c++17", "-w", source, "-o", built])
    return [str(built)]


def cpu_seconds(command: list[str], test: Path, limit: int) -> float:
    """Stops the command at `limit` seconds of CPU time."""
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    with test.open("rb") as source:
        done = subprocess.run(["prlimit", f"--cpu={limit}", f"--stack={1 << 28}", *command],
                              stdin=source, stdout=subprocess.DEVNULL, check=False)
    if done.returncode not in (0, -signal.SIGKILL, -signal.SIGXCPU):
        raise RuntimeError(f"{command} gave {done.returncode} on {test}")
    return used() - before


def slowdown(bench: Bench, victim: Victim) -> Row:
    plain, killer = generate(bench, victim)
    command = command_for(bench, victim.source) + list(victim.arguments)
    usual = sorted(cpu_seconds(command, plain, 10) for _ in range(3))[1]
    limit = int(usual * CUTOFF) + 1
    slowed = cpu_seconds(command, killer, limit)
    stopped = ", where it was stopped" if slowed > 0.9 * limit else ""
    return at_least(f"`{victim.shape}` slows {victim.title}", slowed / usual, SLOWDOWN,
                    f"{usual * 1000:.0f} ms to {slowed:.1f} s{stopped}")


def wrong_answer(bench: Bench, victim: Victim) -> Row:
    programs = [command_for(bench, name)
                for name in ("prefix_matches/accepted/z_algorithm.cpp", victim.source)]
    plain, killer = (
        [int(subprocess.check_output(command, input=test.read_bytes())) for command in programs]
        for test in generate(bench, victim))
    return Row(f"`{victim.shape}` fools a {victim.title}",
               f"{killer[1]} for {killer[0]} (random: {plain[1]} for {plain[0]})",
               "a wrong answer", plain[0] == plain[1] and killer[0] != killer[1])


def run(bench: Bench) -> Iterator[Row]:
    for victim in SLOWED:
        yield slowdown(bench, victim)
    yield wrong_answer(bench, FOOLED)
