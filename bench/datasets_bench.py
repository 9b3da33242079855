"""Programs of a data set, against a harness that forks once for each, unconfined, as the sets' own do.

Peer: `human-eval`, the evaluate_functional_correctness command of openai/human-eval.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from harness import Bench, Row, at_least, at_most, program

PROGRAMS = 1000
PROBLEMS = 50
# The least that such a harness can do: no second process for results, and no modules of its own.
FORKING = """
import json, os, sys
problems = {row["task_id"]: row for row in map(json.loads, open(sys.argv[1]))}
running = 0
for row in map(json.loads, open(sys.argv[2])):
    problem = problems[row["task_id"]]
    if running == len(os.sched_getaffinity(0)):
        running -= bool(os.wait())
    if os.fork() == 0:
        exec(problem["prompt"] + row["completion"] + problem["test"] + "check(f)", {})
        os._exit(0)
    running += 1
while running:
    running -= bool(os.wait())
"""


def write_rows(file: Path, rows: Iterable[object]) -> Path:
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return file


def completions(bench: Bench, count: int) -> Path:
    return write_rows(bench.folder / f"{count}.jsonl", (
        {"task_id": str(i % PROBLEMS), "completion": f"    return x + {i % PROBLEMS}  # {i}\n"}
        for i in range(count)))


def run(bench: Bench) -> Iterator[Row]:
    problems = write_rows(bench.folder / "problems.jsonl", (
        {"task_id": str(k), "prompt": "def f(x):\n", "entry_point": "f",
         "test": "def check(f):\n" + "".join(f"    assert f({x}) == {x + k}\n" for x in range(8))}
        for k in range(PROBLEMS)))
    programs = completions(bench, PROGRAMS)
    commands: dict[str, list[str | Path]] = {
        "ours": [program("judge"), problems, programs, "--no-cache"],
        "a bare fork for each": [sys.executable, "-c", FORKING, problems, programs]}
    if "human-eval" in bench.peers:
        commands["human-eval"] = [bench.peers["human-eval"], programs, f"--problem_file={problems}"]
    seconds = bench.race({name: partial(bench.call, line) for name, line in commands.items()})
    ours = seconds.pop("ours")
    for name, theirs in seconds.items():
        title = f"{PROGRAMS:,} programs with assertions, against {name}"
        figures = f"{PROGRAMS / ours:.0f} a second against {PROGRAMS / theirs:.0f}"
        yield (at_least(title, theirs / ours, 5, figures) if name in bench.peers
               else Row(title, f"{theirs / ours:.2f}× ({figures})"))

    small, large = (bench.cost([program("judge"), problems, completions(bench, count), "--jsonl",
                                "results.jsonl"], cache=f"cache{count}")
                    for count in (10_000, 100_000))
    yield at_most("100,000 programs against 10,000", large.seconds / small.seconds, 11,
                  f"{large.seconds:.0f} s against {small.seconds:.1f} s")
    yield Row("Peak memory with 100,000 programs", f"{large.peak_kib / 1024:.0f} MiB", "< 300 MB",
              large.peak_kib * 1024 < 300e6)
