"""What a shard costs: its start, merging, and a task on the two-node Slurm cluster."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Bench, Row, program

TESTS = 200
SUBMISSIONS = 10
SHARDS = 10
SUM = '#include <stdio.h>\nint main(){int a,b;scanf("%d %d",&a,&b);printf("%d\\n",a+b);}\n'


def write_class(folder: Path) -> None:
    for name in ("tests", "class"):
        (folder / name).mkdir()
    for i in range(TESTS):
        (folder / "tests" / f"{i}.in").write_text(f"{i} 1\n")
        (folder / "tests" / f"{i}.ans").write_text(f"{i + 1}\n")
    for i in range(SUBMISSIONS):
        (folder / "class" / f"student{i}.c").write_text(SUM)


def time_slurm(bench: Bench) -> dict[str, float]:
    """Runs inside the cluster. The results are stored, so this is Slurm's and the shards' cost."""
    command: list[str | Path] = [program("judge"), "tests", "class", "--slurm", "--shards"]
    return bench.race({"few": lambda: bench.call([*command, "2"]),
                       "many": lambda: bench.call([*command, str(SHARDS)])})


def run(bench: Bench) -> Iterator[Row]:
    write_class(bench.folder)
    grade: list[str | Path] = [program("judge"), "tests", "class", "-j", "1"]
    bench.call(grade)
    for i in range(1, SHARDS + 1):
        bench.call([*grade, "--shard", f"{i}/{SHARDS}", "--json", f"parts/{i}.json"])
    times = bench.race({
        "empty": lambda: bench.call([*grade, "--shard", "1000/1000", "--json", "empty.json"]),
        "fresh": lambda: bench.call([*grade, "--shard", f"1/{SUBMISSIONS}", "--no-cache",
                                     "--json", "one.json"]),
        "merge": lambda: bench.call([program("judge"), "merge", "parts", "--csv", "all.csv"]),
    })
    runs = TESTS * SUBMISSIONS
    size = sum(file.stat().st_size for file in (bench.folder / "parts").iterdir())
    yield Row("A shard with nothing to run", f"{times['empty'] * 1e3:.0f} ms")
    yield Row("A run of a+b in a shard, with its share of one compile",
              f"{(times['fresh'] - times['empty']) / TESTS * 1e3:.2f} ms")
    yield Row("Merging, for each run",
              f"{times['merge'] / runs * 1e6:.1f} µs and {size / runs:.0f} bytes of JSON")

    answer = bench.folder / "slurm.json"
    bench.call([ROOT / "scripts/slurm-cluster", sys.executable, __file__, bench.folder,
                str(bench.rounds)], stdout=answer)
    slurm = json.loads(answer.read_text())
    yield Row("--slurm with one shard on each of two nodes", f"{slurm['few']:.1f} s")
    yield Row("Each further shard, on its node",
              f"{(slurm['many'] - slurm['few']) / (SHARDS / 2 - 1):.1f} s")


if __name__ == "__main__":
    print(json.dumps(time_slurm(Bench(Path(sys.argv[1]), {}, int(sys.argv[2])))))
