"""Rewrites a program so that its trace follows its output: python.py OUT ENTRY MODULE...

Rewriting costs far less than sys.settrace, sees the two sides of a comparison, and leaves a plain
program that starts warm like any other. docs/languages.md has the format of a trace.

Whatever is named _trace_* here is copied to the top of ENTRY. A program may give any built-in name
another meaning, so those functions take what they need as default arguments.
"""

import ast
import os
import shutil
import sys
import tokenize
from typing import Any

# By site: a block's runs or a comparison's ties, its latest left side, its closest unequal sides
# with their gap, and whether the left was ever less or greater.
_trace_counts: "list[int]" = []
_trace_lefts: "list[Any]" = []
_trace_closest: "list[Any]" = []
_trace_less: "list[int]" = []
_trace_greater: "list[int]" = []


def _trace_step(site: "int") -> "bool":
    _trace_counts[site] += 1
    return True


def _trace_left(site: "int", value: "Any") -> "Any":
    _trace_lefts[site] = value
    return value


def _trace_right(site: "int", value: "Any", int: "Any" = int, float: "Any" = float,
                 str: "Any" = str, type: "Any" = type, ord: "Any" = ord, zip: "Any" = zip) -> "Any":
    left, right = _trace_lefts[site], value
    _trace_lefts[site + 1] = value  # For a chain such as a < b < c.
    if type(left) is not int or type(right) is not int:
        if type(left) is type(right) is str:
            # Each letter of a common start is a tie, and the first that differ are the sides.
            for one, other in zip(left[:32] + "\0", right[:32] + "\0"):
                if one != other:
                    break
                _trace_counts[site] += 1
            else:
                return value
            left, right = ord(one), ord(other)
        elif (type(left) in (int, float) and type(right) in (int, float)
              and -1e12 < left < 1e12 and -1e12 < right < 1e12):
            left, right = int(left * 1e6), int(right * 1e6)
        else:
            return value
    if left == right:
        _trace_counts[site] += 1
        return value
    if left < right:
        _trace_less[site], gap = 1, right - left
    else:
        _trace_greater[site], gap = 1, left - right
    closest = _trace_closest[site]
    if (not closest or gap < closest[0]) and -2**63 <= left < 2**63 and -2**63 <= right < 2**63:
        _trace_closest[site] = gap, left, right
    return value


def _trace_report(blocks: "int", enumerate: "Any" = enumerate, load: "Any" = __import__) -> None:
    system = load("sys")
    if threading := system.modules.get("threading"):
        for thread in threading.enumerate():
            if thread is not threading.current_thread() and not thread.daemon:
                thread.join()
    lines = ["\n#trace"]
    for site, count in enumerate(_trace_counts):
        if site < blocks:
            if count:
                lines.append(f"b {site} {count}")
        elif count or _trace_closest[site]:
            _, left, right = _trace_closest[site] or (0, 0, 0)
            lines.append(
                f"c {site} {count} {_trace_less[site]} {_trace_greater[site]} {left} {right}")
    if not system.stdout.closed:
        system.stdout.flush()
    load("posix").write(1, "\n".join(lines + ["#end\n"]).encode())


ORDERINGS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
WITH_BLOCKS = (ast.FunctionDef, ast.For, ast.While, ast.If, ast.ExceptHandler)


def call(name: str, site: int, *values: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name, ast.Load()), [ast.Constant(site), *values], [])


def count_blocks(tree: ast.Module, site: int) -> int:
    """Numbers them from `site`, and gives the next number."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, call("_trace_step", site))
            site += 1
        elif isinstance(node, WITH_BLOCKS):
            for block in [node.body, node.orelse] if isinstance(node, ast.If) else [node.body]:
                block[:0] = ast.parse(f"_trace_counts[{site}] += 1").body
                site += 1
    return site


def watch_comparisons(tree: ast.Module, site: int) -> int:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare) and all(isinstance(op, ORDERINGS) for op in node.ops):
            node.left = call("_trace_left", site, node.left)
            node.comparators = [call("_trace_right", site + i, side)
                                for i, side in enumerate(node.comparators)]
            site += len(node.ops) + 1
    return site


def hooks(sites: int) -> "dict[str, ast.stmt]":
    found: dict[str, ast.stmt] = {}
    for node in parse(__file__).body:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("_trace_"):
            found[node.name] = node
        elif isinstance(node, ast.AnnAssign):
            name = ast.unparse(node.target)
            found[name] = ast.parse(f"{name} = [0] * {sites}").body[0]
    return found


def report_at_end(tree: ast.Module, blocks: int) -> None:
    """The leading imports stay outside, where a warm parent can see them."""
    start = 0
    for place, node in enumerate(tree.body):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            start = place + 1
        elif not isinstance(node, (ast.Assign, ast.Expr, ast.FunctionDef)):
            break
    tree.body[start:] = [ast.Try(tree.body[start:] or [ast.Pass()], [], [],
                                 [ast.Expr(call("_trace_report", blocks))])]


def parse(path: str) -> ast.Module:
    with tokenize.open(path) as file:
        return ast.parse(file.read(), path)


def main(out: str, entry: str, *modules: str) -> None:
    getattr(sys, "set_int_max_str_digits", int)(0)
    shutil.copytree(".", out, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True,
                    copy_function=shutil.copyfile)
    trees = {os.path.normpath(name): parse(name) for name in (entry, *modules)}
    blocks = 0
    for tree in trees.values():
        blocks = count_blocks(tree, blocks)
    sites = blocks
    for tree in trees.values():
        sites = watch_comparisons(tree, sites)
    shared = hooks(sites)
    for name, tree in trees.items():
        if name == os.path.normpath(entry):
            report_at_end(tree, blocks)
            head = list(shared.values())
        else:
            head = ast.parse("from __main__ import " + ", ".join(shared)).body
        start = max((place + 1 for place, node in enumerate(tree.body)
                     if isinstance(node, ast.ImportFrom) and node.module == "__future__"), default=0)
        tree.body[start:start] = head
        with open(os.path.join(out, name), "w", encoding="utf-8") as file:
            file.write(ast.unparse(ast.fix_missing_locations(tree)))


main(*sys.argv[1:])
