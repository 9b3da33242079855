"""Time and memory at ten times the sizes of the other benchmarks. It needs 3 GB of disk."""

import shutil
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import checker_bench
import compile_bench
import gen_bench
import hunt_bench
import runner_bench
from harness import Bench, Row, baseline, program

Command = Sequence[str | Path]


def compare(bench: Bench, title: str, size: int, prepare: Callable[[Path, int], Command],
            cold: bool = False) -> Row:
    """`prepare` fills a folder for one size. What its command writes goes to "suite" or the cache.

    If `cold`, each size runs once, from an empty cache of its own.
    """
    folders = [bench.folder / "small", bench.folder / "large"]
    commands = []
    for folder, factor in zip(folders, (1, 10)):
        folder.mkdir()
        commands.append(prepare(folder, size * factor))
    seconds: list[list[float]] = [[], []]
    megabytes = [0.0, 0.0]
    for _ in range(1 if cold else bench.rounds):
        for index, command in enumerate(commands):
            cost = bench.cost(command, cache=f"{folders[index].name}/cache" if cold else "cache")
            seconds[index].append(cost.seconds)
            megabytes[index] = max(megabytes[index], cost.peak_kib * 1024 / 1e6)
            shutil.rmtree(bench.folder / "suite", ignore_errors=True)
            runner_bench.forget_results(bench)
    for folder in folders:
        shutil.rmtree(folder)
    small, large = statistics.median(seconds[0]), statistics.median(seconds[1])
    return Row(title, f"{large / small:.1f}× the time ({large:.2f} s); "
                      f"{megabytes[1]:.0f} MB of memory against {megabytes[0]:.0f} MB")


def run(bench: Bench) -> Iterator[Row]:
    def generate(problem: Callable[[int], str], folder: Path, size: int) -> Command:
        (folder / "p.yaml").write_text(problem(size))
        return [program("gen"), folder / "p.yaml", "--tests", "suite"]

    def validate(folder: Path, size: int) -> Command:
        (folder / "p.yaml").write_text(gen_bench.integers_problem(size))
        bench.call([baseline("plain_integers"), "write", str(size)], stdout=folder / "1.in")
        return [program("gen"), "validate", folder / "p.yaml", folder / "1.in"]

    def check(work: checker_bench.Work, folder: Path, size: int) -> Command:
        files = folder / "answer", folder / "output"
        checker_bench.write_files(work, size, *files)
        return [program("judge"), "check", *files, "--checker", work.checker]

    def judge(folder: Path, size: int) -> Command:
        tests = runner_bench.sums(bench, size).rename(folder / "tests")
        return [program("judge"), tests, runner_bench.build(bench, "add")]

    def hunt(_: Path, size: int) -> Command:
        bench.call(hunt_bench.command(1))  # compiles both programs
        return hunt_bench.command(size)

    def compile_batch(folder: Path, size: int) -> Command:
        compile_bench.write_batch(folder, size)
        return [program("judge"), folder / "tests", folder / "batch"]

    yield compare(bench, "Generate and validate 10^8 integers", gen_bench.INTEGERS,
                  partial(generate, gen_bench.integers_problem))
    yield compare(bench, "Generate and validate a tree of 10^7 nodes", gen_bench.NODES,
                  partial(generate, gen_bench.tree_problem))
    yield compare(bench, "gen validate, 10^8 integers", gen_bench.INTEGERS, validate)
    for work in checker_bench.works():
        yield compare(bench, f"Checker on 1 GB, {work.name}", checker_bench.SIZE,
                      partial(check, work))
    yield compare(bench, "Judge 31,000 tests", runner_bench.MANY, judge)
    yield compare(bench, "hunt through 100,000 inputs", hunt_bench.HUNT_RUNS, hunt)
    yield compare(bench, "Compile 1,000 submissions from an empty cache",
                  compile_bench.SUBMISSIONS, compile_batch, cold=True)
