"""What the benchmarks share: interleaved timing and the rows of the table."""

import json
import os
import re
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_kib: int


def peak_kib(pid: int) -> int:
    """That of one process: what wait4 reports covers its compilers, and its parent, too."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) if found else 0


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Bench:
    """One benchmark's scratch folder and settings. Each bench/NAME_bench.py has run(bench)."""

    folder: Path
    peers: Mapping[str, Path]
    rounds: int

    def environment(self, cache: str = "cache") -> dict[str, str]:
        return os.environ | {"XDG_CACHE_HOME": str(self.folder / cache)}

    def call(self, command: Sequence[str | Path], *, stdin: Path | None = None,
             stdout: Path | None = None, statuses: Sequence[int] = (0,)) -> None:
        """Runs a command in the scratch folder, which also holds the cache."""
        with open(stdin or os.devnull, "rb") as source, open(stdout or os.devnull, "wb") as sink:
            done = subprocess.run(command, cwd=self.folder, env=self.environment(), stdin=source,
                                  stdout=sink, stderr=subprocess.PIPE, check=False)
        if done.returncode not in statuses:
            raise RuntimeError(f"{command} gave {done.returncode}: {done.stderr[-2000:]!r}")

    def cost(self, command: Sequence[str | Path], *, cache: str = "cache",
             statuses: Sequence[int] = (0,)) -> Cost:
        """As call(), and watches the command's memory."""
        peak = 0
        start, cpu_start = time.perf_counter(), children_cpu_seconds()
        with subprocess.Popen(command, cwd=self.folder, env=self.environment(cache),
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, peak_kib(process.pid))
                time.sleep(min(0.01, (time.perf_counter() - start) / 20))
        if process.returncode not in statuses:
            raise RuntimeError(f"{command} gave {process.returncode}")
        return Cost(time.perf_counter() - start, children_cpu_seconds() - cpu_start, peak)

    def race(self, entrants: Mapping[str, Callable[[], object]],
             before_each: Callable[[], object] = lambda: None,
             rounds: int | None = None) -> dict[str, float]:
        """The median seconds of each entrant over interleaved rounds."""
        times: dict[str, list[float]] = {name: [] for name in entrants}
        for _ in range(rounds or self.rounds):
            for name, entrant in entrants.items():
                before_each()
                start = time.perf_counter()
                entrant()
                times[name].append(time.perf_counter() - start)
        return {name: statistics.median(samples) for name, samples in times.items()}


def program(name: str) -> Path:
    return BUILD / "bin" / name


def baseline(name: str) -> Path:
    """The program built from bench/NAME.cpp."""
    return BUILD / "bench" / name


def pythons(bench: Bench) -> dict[Path, Path]:
    """The python3 on PATH and the system's, each with a --languages file that chooses it."""
    files: dict[Path, Path] = {}
    for name in ("python3", "/usr/bin/python3"):
        asked = subprocess.run([name, "-Ic", "import sys; print(sys.executable)"], check=True,
                               capture_output=True, text=True)
        interpreter = Path(asked.stdout.strip()).resolve()
        files[interpreter] = bench.folder / f"python{len(files)}.yaml"
        files[interpreter].write_text(
            json.dumps({"languages": {"python": {"tools": {"interpreter": str(interpreter)}}}}))
    return files


def at_least(work: str, ratio: float, target: float, figures: str) -> Row:
    return Row(work, f"{ratio:.2f}× ({figures})", f"≥ {target:g}×", ratio >= target)


def at_most(work: str, ratio: float, target: float, figures: str) -> Row:
    return Row(work, f"{ratio:.2f}× ({figures})", f"≤ {target:g}×", ratio <= target)
