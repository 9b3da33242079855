"""Runs a Python program on one test: ENTRY FILE PRELUDE [FUNCTION TUPLES CALL_SECONDS] [together].

With two arguments FILE is a script, and has the standard streams. Otherwise it is a module, and
standard input holds a test of it: calls, each a JSON list of arguments on a line, or else a block
of assertions. The program then sees empty streams, and standard output gets one line for each
call, its value as JSON, or `passed` after the assertions. "!VERDICT MESSAGE" ends a failed test.
With `together`, standard input holds several tests; see gauntlet_together.py.

A warm parent imports this module, so what is done here at import is done once for all programs.
"""

import ast
import json
import os
import re
import signal
import sys
from builtins import exec  # A program may replace the built-in one.
from os import _exit, write
from types import CodeType, ModuleType, TracebackType
from typing import Any, Callable, Iterator, NoReturn

from gauntlet_together import run_together
from gauntlet_values import Failure, Guard, as_data, encode, honest

TEST_FILE = "<test>"
LIVECODEBENCH = ("string re datetime collections heapq bisect copy math random statistics itertools "
                 "functools operator io sys json builtins typing").split()
PRELUDES = {
    "": "",
    "livecodebench": "".join(f"from {name} import *\n" for name in LIVECODEBENCH)
                     + "import " + ", ".join(LIVECODEBENCH[:-2]),
    "apps": """
import collections, fractions, heapq, itertools, math, random, sys, time
from collections import ChainMap, Counter, OrderedDict, defaultdict, deque
from functools import lru_cache
from heapq import *
from itertools import accumulate, combinations, permutations, product
from math import ceil, cos, exp, fabs, floor, gcd, log, log2, sin, sqrt, tan
from sys import stdin, stdout
from typing import List, Tuple
""" + ("import numpy as np" if "numpy" in sys.modules else "")}
# A program without these words can return only objects of the usual kinds.
MAKES_CLASSES = re.compile(
    rb"class\b|type *\([^()]*[,*]|__(?!name__|main__)[a-z]|mock|pytest|exec|eval|etattr|types\b")

decode = json.JSONDecoder().decode


def new_module(prelude: str) -> ModuleType:
    module = ModuleType("solution")
    exec(prelude, vars(module))
    return module


# Every run draws the same numbers, so that verdicts repeat. A fork would seed them anew.
register_at_fork, os.register_at_fork = os.register_at_fork, lambda **_: None
__import__("random").seed(0)
os.register_at_fork = register_at_fork
modules = {name: new_module(prelude) for name, prelude in PRELUDES.items()}


def frames_of(error: BaseException) -> Iterator[TracebackType]:
    frame = error.__traceback__
    while frame is not None:
        if frame.tb_frame.f_globals is not globals():
            yield frame
        frame = frame.tb_next


def crash(error: BaseException) -> NoReturn:
    """Reports it as the interpreter would, without our own frames."""
    first = next(frames_of(error), None)
    try:
        sys.stderr = sys.__stderr__
        sys.__excepthook__(type(error), error.with_traceback(first), first)
        sys.stderr.flush()
        sys.stdout.flush()
    finally:
        _exit(1)


def run_assertions(block: str, guarded: bool, load: Callable[[], "dict[str, Any]"]) -> None:
    try:
        tree: Any = Guard().visit(ast.parse(block, TEST_FILE)) if guarded else block
        code = compile(tree, TEST_FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise Failure(f"JE the assertions do not compile: {error}")
    names = load()
    names["__honest__"] = honest
    try:
        exec(code, names)
    except (AssertionError, ModuleNotFoundError) as error:
        frames = list(frames_of(error))
        if frames[-1].tb_frame.f_code.co_filename == names["__file__"]:
            raise
        ours = [frame for frame in frames if frame.tb_frame.f_code.co_filename == TEST_FILE]
        if isinstance(error, AssertionError):
            raise Failure("WA failed: " + block.split("\n")[ours[-1].tb_lineno - 1].strip()[:200])
        if ours == frames:
            raise Failure(f"JE the assertions need the module {error.name}, which this machine lacks")
        raise


def find_function(names: "dict[str, Any]", name: str) -> Any:
    if hasattr(names.get("Solution"), name):
        return getattr(names["Solution"](), name)
    if name not in names:
        raise Failure(f"RE the program defines no function or Solution method named {name}")
    return names[name]


def with_number_keys(arguments: "list[Any]") -> "list[Any]":
    """APPS keeps its arguments as JSON, in which a key is always text."""
    if arguments and isinstance(arguments[0], dict):
        if all(re.fullmatch(r"-?\d+", key) for key in arguments[0]):
            arguments[0] = {int(key): item for key, item in arguments[0].items()}
    return arguments


def run_calls(calls: "list[str]", function: Any, prelude: str, tuples: bool,
              seconds: float, say: Callable[[str], None]) -> None:
    def stop(*_: object) -> None:
        say(f"!TLE the call took more than {seconds:g} s")
        _exit(0)

    if seconds:
        signal.signal(signal.SIGPROF, stop)
    for call in calls:
        arguments = with_number_keys(decode(call)) if prelude == "apps" else decode(call)
        if seconds:
            signal.setitimer(signal.ITIMER_PROF, seconds)
        say(encode(as_data(function(*arguments), tuples)))


def read_input() -> bytes:
    return b"".join(iter(lambda: os.read(0, 1 << 16), b""))


def hide_streams() -> int:
    """Leaves the program empty ones, and gives the true standard output."""
    results = os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    return results


def test_function(test: str, code: CodeType, module: ModuleType, guarded: bool, prelude: str,
                  function: "list[str]", say: Callable[[str], None]) -> None:
    def load() -> "dict[str, Any]":
        exec(code, vars(module))
        return vars(module)

    name, tuples, seconds = function
    sys.modules["solution"] = module
    try:
        if test.lstrip().startswith("["):
            calls = [line for line in test.split("\n") if line.strip()]
            run_calls(calls, find_function(load(), name), prelude, bool(tuples), float(seconds), say)
        elif "assert" not in test and "raise" not in test:  # As a description may generate.
            say("!JE the test is neither assertions nor calls, each a JSON list of arguments")
        else:
            run_assertions(test, guarded, load)
            say("passed")
    except Failure as failure:
        say(f"!{failure}")
    except SystemExit:
        say("!RE the program exited before the test was over")


def run_script(code: CodeType, module: ModuleType) -> None:
    module.__name__ = "__main__"
    sys.modules["__main__"] = module
    exec(code, vars(module))


def enter_folder(folder: str) -> None:
    """A program's own modules come before those that we have imported."""
    sys.path[0] = folder
    for name in os.listdir(folder):
        sys.modules.pop(name.partition(".")[0], None)


def in_a_function(source: bytes, path: str) -> ast.Module:
    """The sets' harnesses run a script so, and APPS's solutions use `return` and `nonlocal` for it."""
    body = ast.parse(source, path).body
    imports = [line for line in body if isinstance(line, (ast.Import, ast.ImportFrom))]
    tree: Any = ast.parse("def __script__(): pass\n__script__()")
    tree.body[0].body += [line for line in body if line not in imports]
    return ast.Module(imports + tree.body, [])


def compile_program(source: bytes, path: str, may_wrap: bool) -> CodeType:
    try:
        try:
            code: CodeType = compile(source, path, "exec", dont_inherit=True)
        except SyntaxError:
            if not may_wrap:
                raise
            code = compile(in_a_function(source, path), path, "exec", dont_inherit=True)
        return code
    except (SyntaxError, ValueError, RecursionError, OverflowError) as error:
        write(2, f"does not compile: {type(error).__name__}: {error}\n".encode(errors="replace"))
        _exit(1)


def main() -> None:
    if len(sys.argv) == 1:
        return
    _, path, prelude, *function = sys.argv
    together = len(function) in (1, 4) and function.pop()
    has_folder = "/" in path
    if has_folder:
        path = os.path.abspath(path)
        enter_folder(os.path.dirname(path))
    file = os.open(path, os.O_RDONLY)
    source = os.read(file, os.fstat(file).st_size)
    os.close(file)
    code = compile_program(source, path, bool(prelude) and not function)
    sys.argv[:] = [path]
    module = modules[prelude]
    module.__file__ = path
    if prelude == "livecodebench":
        sys.setrecursionlimit(50_000)
    if not function and not together:
        try:
            return run_script(code, module)
        except Exception as error:
            crash(error)
    tests = read_input()
    results = hide_streams()
    guarded = has_folder or MAKES_CLASSES.search(source) is not None

    def send(text: bytes) -> None:
        while text:
            text = text[write(results, text):]

    def run_test(test: bytes, module: ModuleType, put: Callable[[bytes], None]) -> None:
        if not function:
            return run_script(code, module)
        test_function(test.decode(errors="replace"), code, module, guarded, prelude, function,
                      lambda line: put((line + "\n").encode(errors="replace")))

    try:
        if together:
            run_together(tests, module, run_test, not function, send)
        else:
            run_test(tests, module, send)
    except BaseException as error:
        crash(error)
    _exit(0)
