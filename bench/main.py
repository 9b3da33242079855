"""Runs the benchmarks and prints their rows as a Markdown table."""

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import Bench


def main() -> None:
    known = sorted(p.stem.removesuffix("_bench") for p in Path(__file__).parent.glob("*_bench.py"))
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="of: " + ", ".join(known))
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=PROGRAM",
                        help="a ready-built peer to measure too; see docs/performance.md")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(known):
        parser.error(f"there is no benchmark '{name}'")
    peers = {name: Path(path).resolve()
             for name, _, path in (peer.partition("=") for peer in arguments.peer)}

    print("| Work | Measured | Target | Met |\n| --- | --- | --- | --- |")
    for name in arguments.names or known:
        with tempfile.TemporaryDirectory(prefix="gauntlet-bench-") as folder:
            bench = Bench(Path(folder), peers, arguments.rounds)
            for row in importlib.import_module(name + "_bench").run(bench):
                met = {None: "", True: "yes", False: "no"}[row.met]
                print(f"| {row.work} | {row.measured} | {row.target} | {met} |", flush=True)


if __name__ == "__main__":
    main()
