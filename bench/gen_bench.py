"""Generating and validating 10^7 integers, and a uniform tree of 10^6 nodes.

Peers, each a ready-built program:
  testlib-generator N   prints N, then a line of N integers in 1..10^9
  testlib-validator     checks that format on stdin
  jngen-tree N          prints N, then the edges of a uniform random tree
"""

import shutil
from collections.abc import Callable, Iterator

from harness import Bench, Row, at_least, baseline, program

INTEGERS = 10**7
NODES = 10**6
ONE_TEST = "tests:\n  big: {count: 1, with: {n: max}}\n"


def integers_problem(count: int) -> str:
    return f"input:\n  - n: 1..{count}\n  - a: {{array: n, of: 1..10^9}}\n{ONE_TEST}"


def tree_problem(nodes: int) -> str:
    return f"input:\n  - n: 1..{nodes}\n  - edges: {{tree: n}}\n{ONE_TEST}"


def figures(ours: float, theirs: float) -> str:
    return f"{ours * 1000:.0f} ms against {theirs * 1000:.0f} ms"


def run(bench: Bench) -> Iterator[Row]:
    (bench.folder / "integers.yaml").write_text(integers_problem(INTEGERS))
    (bench.folder / "tree.yaml").write_text(tree_problem(NODES))
    sample = bench.folder / "integers.in"
    output = bench.folder / "peer.in"
    plain = baseline("plain_integers")
    bench.call([plain, "write", str(INTEGERS)], stdout=sample)

    def clear() -> None:
        shutil.rmtree(bench.folder / "suite", ignore_errors=True)
        output.unlink(missing_ok=True)

    entrants: dict[str, Callable[[], object]] = {
        "gen": lambda: bench.call([program("gen"), "integers.yaml", "--tests", "suite"]),
        "validate": lambda: bench.call([program("gen"), "validate", "integers.yaml", sample]),
        "tree": lambda: bench.call([program("gen"), "tree.yaml", "--tests", "suite"]),
        "plain write": lambda: bench.call([plain, "write", str(INTEGERS)], stdout=output),
        "plain check": lambda: bench.call([plain, "check"], stdin=sample),
    }
    peers = bench.peers
    if "testlib-generator" in peers:
        entrants["testlib write"] = lambda: bench.call(
            [peers["testlib-generator"], str(INTEGERS)], stdout=output)
    if "testlib-validator" in peers:
        entrants["testlib check"] = lambda: bench.call([peers["testlib-validator"]], stdin=sample)
    if "jngen-tree" in peers:
        entrants["jngen"] = lambda: bench.call([peers["jngen-tree"], str(NODES)], stdout=output)
    seconds = bench.race(entrants, before_each=clear)
    clear()
    sample.unlink()

    def compare(work: str, ours: str, theirs: list[str], target: float | None) -> Iterator[Row]:
        if all(name in seconds for name in theirs):
            total = sum(seconds[name] for name in theirs)
            ratio, shown = total / seconds[ours], figures(seconds[ours], total)
            yield (Row(work, f"{ratio:.2f}× ({shown})") if target is None
                   else at_least(work, ratio, target, shown))

    both = "Generate and validate 10^7 integers, against"
    yield from compare(f"{both} printf and getchar", "gen", ["plain write", "plain check"], None)
    yield from compare(f"{both} a testlib generator and validator", "gen",
                       ["testlib write", "testlib check"], 10)
    yield from compare(f"{both} the testlib generator alone", "gen", ["testlib write"], 1.3)
    alone = "gen validate, 10^7 integers, against"
    yield from compare(f"{alone} getchar", "validate", ["plain check"], None)
    yield from compare(f"{alone} testlib", "validate", ["testlib check"], 15)
    tree = "Generate and validate a uniform tree of 10^6 nodes"
    yield Row(tree, f"{seconds['tree'] * 1000:.0f} ms")
    yield from compare(f"{tree}, against jngen", "tree", ["jngen"], 10)
