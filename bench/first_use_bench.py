"""One submission on ten tests in each language: from an empty cache, repeated, and after another.

--peer release=JUDGE compares with an earlier release. --peer go=GO names a Go of 1.20 or later.
"""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

from harness import Bench, Row, at_least, program

# Each adds two numbers, and is followed by the sign that starts a comment.
SOURCES = {
    "a.c": ('#include <stdio.h>\n'
            'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }', "//"),
    "a.cpp": ('#include <bits/stdc++.h>\n'
              'int main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }', "//"),
    "a.py": ("import collections\nprint(sum(map(int, input().split())))", "#"),
    "a.pypy": ("import collections\nprint(sum(map(int, input().split())))", "#"),
    "A.java": ("class A { public static void main(String[] a) {\n"
               "  java.util.Scanner in = new java.util.Scanner(System.in);\n"
               "  System.out.println(in.nextInt() + in.nextInt()); } }", "//"),
    "a.kt": ('fun main() = println(readLine()!!.split(" ").map { it.toInt() }.sum())', "//"),
    "a.rs": ("fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();\n"
             '  println!("{}", s.split_whitespace().map(|w| w.parse::<i32>().unwrap())'
             ".sum::<i32>()); }", "//"),
    "a.go": ('package main\nimport ("bufio"; "fmt"; "os")\n'
             "func main() { var a, b int; fmt.Fscan(bufio.NewReader(os.Stdin), &a, &b);"
             " fmt.Println(a + b) }", "//"),
    "a.js": ('const [a, b] = require("fs").readFileSync(0, "utf8").split(" ");\n'
             "console.log(+a + +b);", "//"),
    "a.sh": ("read a b; echo $((a + b))", "#"),
}


def measure(bench: Bench, name: str, options: list[str]) -> dict[str, float]:
    text, comment = SOURCES[name]
    edits = count()

    def again(judge: Path) -> None:
        bench.call([judge, "tests", name, *options])

    def another(judge: Path) -> None:
        (bench.folder / name).write_text(f"{text}\n{comment} {next(edits)}\n")
        again(judge)

    def first(judge: Path) -> None:
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        another(judge)

    judges = {"": program("judge")}
    if "release" in bench.peers:
        judges["old "] = bench.peers["release"]
    return bench.race({age + step.__name__: partial(step, judge)
                       for age, judge in judges.items() for step in (first, again, another)},
                      rounds=min(bench.rounds, 3))


def row(name: str, times: dict[str, float]) -> Row:
    figures = (f"{times['first'] * 1000:.0f} ms; again {times['again'] * 1000:.1f} ms "
               f"({times['again'] / times['first']:.1%}); another {times['another'] * 1000:.0f} ms")
    if "old first" in times:
        figures += (f"; the release: {times['old first'] * 1000:.0f}, "
                    f"{times['old again'] * 1000:.1f} and {times['old another'] * 1000:.0f} ms")
    return Row(f"{name} on ten tests, from an empty cache", figures)


def run(bench: Bench) -> Iterator[Row]:
    (bench.folder / "tests").mkdir()
    for number in range(10):
        (bench.folder / f"tests/{number}.in").write_text(f"{number} 1\n")
        (bench.folder / f"tests/{number}.ans").write_text(f"{number + 1}\n")
    for name in SOURCES:
        yield row(name, measure(bench, name, []))
    if "go" not in bench.peers:
        return
    tool = {"name": str(bench.peers["go"]), "ask": ["env", "GOROOT"], "version": ["version"]}
    settings = {"languages": {"go": {"tools": {"compiler": tool}}}}
    (bench.folder / "go.yaml").write_text(json.dumps(settings))
    times = measure(bench, "a.go", ["--languages", "go.yaml"])
    yield row("a.go with the given Go", times)
    if "old another" in times:
        yield at_least("The second and later Go builds, against the release",
                       times["old another"] / times["another"], 10,
                       f"{times['another']:.2f} s against {times['old another']:.1f} s")
