"""The checker alone, on 100 MB. Peers: testlib's `wcmp` and `rcmp6`."""

import os
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import Bench, Row, at_least, baseline, program

SIZE = 100_000_000


@dataclass(frozen=True)
class Work:
    name: str
    answer: str  # a block that the file repeats
    output: str
    checker: str
    peer: str
    target: float


def works() -> list[Work]:
    rng = random.Random(1)
    rows = [[str(rng.randint(-10**9, 10**9)) for _ in range(10)] for _ in range(10_000)]
    integers = "".join(" ".join(row) + "\n" for row in rows)
    respaced = "".join(value + rng.choice([" ", "  ", "\n", " \r\n"])
                       for row in rows for value in row)
    reals = [rng.uniform(-1000, 1000) for _ in range(100_000)]
    return [
        Work("identical", integers, integers, "tokens", "wcmp", 25),
        Work("white space differs", integers, respaced, "tokens", "wcmp", 10),
        Work("floats", "".join(f"{x:.9f}\n" for x in reals), "".join(f"{x:.7f}\n" for x in reals),
             "float", "rcmp6", 10),
    ]


def write_files(work: Work, size: int, answer: Path, output: Path) -> None:
    for file, block in ((answer, work.answer), (output, work.output)):
        with file.open("wb") as sink:
            for _ in range(round(size / len(work.answer))):
                sink.write(block.encode())


def run(bench: Bench) -> Iterator[Row]:
    answer, output = bench.folder / "answer", bench.folder / "output"
    for work in works():
        write_files(work, SIZE, answer, output)
        tolerance = ["1e-6"] if work.checker == "float" else []
        commands: dict[str, list[str | Path]] = {
            "ours": [program("judge"), "check", answer, output, "--checker", work.checker],
            "plain": [baseline("plain_checker"), answer, output, *tolerance],
        }
        if work.peer in bench.peers:
            commands[work.peer] = [bench.peers[work.peer], os.devnull, output, answer]
        seconds = bench.race({name: partial(bench.call, line) for name, line in commands.items()})

        ours = seconds.pop("ours")
        for name, theirs in seconds.items():
            title = f"Checker on 100 MB, {work.name}, against "
            figures = f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"
            if name == "plain":
                yield Row(title + "iostreams", f"{theirs / ours:.2f}× ({figures})")
            else:
                yield at_least(title + name, theirs / ours, work.target, figures)
