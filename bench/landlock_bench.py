"""What one more test costs under Landlock, where calls on files wait for the helper.

Peer: `judge`, another version of our own, against which both sandboxes are then measured.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from harness import BUILD, ROOT, Bench, Row, program
from runner_bench import forget_results, sums

FEW = 20
SANDBOXES: dict[str, str | Path] = {"namespaces": "env",
                                    "Landlock": BUILD / "test/without_namespaces"}


def one_more_test(bench: Bench, what: str, submission: Path, tests: tuple[Path, Path],
                  more: int) -> Iterator[Row]:
    judges = {"ours": program("judge")}
    if peer := bench.peers.get("judge"):
        judges["peer"] = peer
    entrants: dict[str, Callable[[], None]] = {
        f"{who} {sandbox} {size}": partial(bench.call, [prefix, judge, folder, submission, "-j", "1"])
        for size, folder in zip(("few", "many"), tests)
        for sandbox, prefix in SANDBOXES.items() for who, judge in judges.items()}
    for name, entrant in entrants.items():
        if name.endswith("few"):
            entrant()
    seconds = bench.race(entrants, partial(forget_results, bench))

    def compare(work: str, *names: str) -> Row:
        a, b = (1000 * (seconds[f"{name} many"] - seconds[f"{name} few"]) / more for name in names)
        return Row(f"One more test of {what}, {work}", f"{a / b:.2f}× ({a:.3f} ms, {b:.3f} ms)")

    yield compare("Landlock against namespaces", "ours Landlock", "ours namespaces")
    if "peer" in judges:
        for sandbox in SANDBOXES:
            yield compare(f"under {sandbox}, against the peer", f"ours {sandbox}", f"peer {sandbox}")


def run(bench: Bench) -> Iterator[Row]:
    source = ROOT / "testdata/bench/add.c"
    static, dynamic, script = (bench.folder / name for name in ("static", "dynamic", "add.py"))
    bench.call(["cc", "-O2", "-static", source, "-o", static])
    bench.call(["c++", "-O2", "-Wl,--no-as-needed", "-x", "c++", source, "-o", dynamic])
    script.write_text("print(sum(map(int, input().split())))\n")
    few = sums(bench, FEW)
    for what, submission, more in (("a static a+b", static, 2000), ("a dynamic a+b", dynamic, 600),
                                   ("a+b in Python", script, 100)):
        yield from one_more_test(bench, what, submission, (few, sums(bench, FEW + more)), more)
