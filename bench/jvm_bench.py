"""Compiling batches of Java and Kotlin submissions, against their compilers on each."""

import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from harness import Bench, Row, at_least, program

# Each prints how many different numbers it reads.
JAVA_BODIES = [
    "Set<Long> seen = new HashSet<>(a); System.out.println(seen.size());",
    "System.out.println(a.stream().distinct().count());",
    "Map<Long, Integer> seen = new TreeMap<>(); for (long x : a) seen.merge(x, 1, Integer::sum);"
    " System.out.println(seen.size());",
    "Collections.sort(a); int d = 1; for (int i = 1; i < a.size(); ++i)"
    " if (!a.get(i).equals(a.get(i - 1))) ++d; System.out.println(d);",
]


def java(number: int) -> str:
    return f"""import java.io.*;
import java.util.*;
public class Main {{
  public static void main(String[] arguments) throws IOException {{
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    int n{number} = Integer.parseInt(in.readLine().trim());
    StringTokenizer words = new StringTokenizer(in.readLine());
    List<Long> a = new ArrayList<>();
    for (int i = 0; i < n{number}; ++i) a.add(Long.parseLong(words.nextToken()));
    {JAVA_BODIES[number % len(JAVA_BODIES)]}
  }}
}}
"""


def kotlin(number: int) -> str:
    return f"""fun main() {{
  val n{number} = readLine()!!.trim().toInt()
  println(readLine()!!.split(" ").take(n{number}).map {{ it.toLong() }}.toSet().size)
}}
"""


def batch(bench: Bench, compiler: str, name: str, text: Callable[[int], str],
          size: int) -> dict[str, float]:
    """Seconds to grade from an empty cache, to grade with the builds kept, and to compile each."""
    sources = [bench.folder / compiler / str(number) / name for number in range(size)]
    for number, source in enumerate(sources):
        source.parent.mkdir(parents=True)
        source.write_text(text(number))
    tests = bench.folder / "tests"
    tests.mkdir(exist_ok=True)
    (tests / "1.ans").write_text("2\n")
    values = count(10)

    def with_builds() -> None:
        (tests / "1.in").write_text(f"3\n5 {next(values)} 5\n")
        bench.call([program("judge"), tests, *sources])

    def from_nothing() -> None:
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        with_builds()

    def compile_one(source: Path) -> None:
        bench.call([compiler, "-d", source.parent, source])

    def plain() -> None:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(compile_one, sources))

    return bench.race({"all": from_nothing, "runs": with_builds, "plain": plain},
                      rounds=min(bench.rounds, 3))


def run(bench: Bench) -> Iterator[Row]:
    for title, compiler, name, text, size in [("Java", "javac", "Main.java", java, 100),
                                              ("Kotlin", "kotlinc", "main.kt", kotlin, 20)]:
        if not shutil.which(compiler):
            continue
        times = batch(bench, compiler, name, text, size)
        compiling = times["all"] - times["runs"]
        work = f"Compile {size} {title} submissions, against {compiler} on each"
        figures = (f"{compiling:.1f} s against {times['plain']:.1f} s; "
                   f"running their test adds {times['runs']:.1f} s")
        ratio = times["plain"] / compiling
        yield (at_least(work, ratio, 5, figures) if title == "Java"
               else Row(work, f"{ratio:.2f}× ({figures})"))
