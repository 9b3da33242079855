"""The share of mutants that each game's suite catches, before and after `judge harden`."""

import re
from collections.abc import Iterator

from harness import ROOT, Bench, Row, program

GAMES = ("monominodomino", "monominodomino2", "puyo")


def judge(bench: Bench, pattern: str, *words: str) -> list[int]:
    """The numbers that `pattern` finds in the command's output."""
    output = bench.folder / "output"
    bench.call([program("judge"), *words], stdout=output, statuses=(0, 1))
    match = re.search(pattern, output.read_text())
    if match is None:
        raise RuntimeError(f"judge {words} printed: {output.read_text()}")
    return [int(number) for number in match.groups()]


def caught(bench: Bench, problem: str, *options: str) -> int:
    return judge(bench, r"catches (\d+) of", "verify", problem, "--mutants", *options)[0]


def run(bench: Bench) -> Iterator[Row]:
    for game in GAMES:
        text = (ROOT / "configs" / f"{game}.yaml").read_text()
        text = text.replace("../testdata", str(ROOT / "testdata"))
        problem, uniform = f"{game}.yaml", f"{game}-uniform.yaml"
        (bench.folder / problem).write_text(text)
        bench.call([program("gen"), problem, "--tests", game])
        size = len(list((bench.folder / game).rglob("*.in")))
        (bench.folder / uniform).write_text(
            text[:text.index("tests:")] + f"tests:\n  uniform: {{count: {size}}}\n")

        before, exposed, total = judge(bench, r"(\d+) caught before, (\d+) after.* of (\d+)",
                                       "harden", problem, "--tests", game, "--runs", "2000")
        after = caught(bench, problem, "--tests", game)
        random = caught(bench, uniform)
        yield Row(f"{game}: of {total} mutants, the {exposed} that an input exposes",
                  f"{size} tests catch {before} ({before / exposed:.1%}); after harden {after}; "
                  f"{size} uniform tests {random} ({random / exposed:.1%})",
                  "≥ 95%, then all", before >= 0.95 * exposed and after == exposed)
