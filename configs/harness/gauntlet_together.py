"""Runs a program on several tests in one process; core/run/together.cpp has the other end.

Each test gets new globals and streams. Whatever else could make it end otherwise than in a process
of its own ends the whole run instead, and that test and the rest are then run one by one.
"""

import _thread
import atexit
import gc
import io
import os
import sys
from types import ModuleType
from typing import Any, Callable, Iterator

Put = Callable[[bytes], None]


def texts_of(tests: bytes) -> Iterator[bytes]:
    stream = io.BytesIO(tests)
    while size := stream.readline():
        yield stream.read(int(size))


def new_streams(test: bytes, files: "list[int]") -> "dict[str, Any]":
    for number, file in enumerate(files):
        os.ftruncate(file, 0)
        os.lseek(file, 0, os.SEEK_SET)
        os.dup2(file, number)
    os.pwrite(files[0], test, 0)
    streams = {name: open(number, mode, encoding="utf-8", errors="surrogateescape", newline="\n",
                          closefd=False)
               for number, (name, mode) in enumerate((("stdin", "r"), ("stdout", "w")))}
    for name, stream in streams.items():
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    return streams


def flush(*streams: Any) -> None:
    for stream in streams:
        if not getattr(stream, "closed", False):
            stream.flush()


def run_together(tests: bytes, prelude: ModuleType,
                 run_test: Callable[[bytes, ModuleType, Put], None], is_script: bool,
                 send: Put) -> None:
    if sys.implementation.name != "cpython":  # Another may free what a test left at any time.
        return
    files = [os.open(f"{os.environ['TMPDIR']}/{name}", os.O_RDWR | os.O_CREAT) for name in "io"]
    for name in "io":
        os.unlink(f"{os.environ['TMPDIR']}/{name}")
    hooks, depth = atexit._ncallbacks(), sys.getrecursionlimit()
    shared = [vars(module) for module in list(sys.modules.values()) if type(module) is ModuleType]
    shared_names = sum(map(len, shared))
    gc.freeze()
    for test in texts_of(tests):
        streams = new_streams(test if is_script else b"", files)
        module = ModuleType("solution")
        names = vars(module)
        names.update(vars(prelude))
        names.update((name, stream) for name, stream in streams.items() if name in names)
        values: "list[bytes]" = []
        sys.modules["random"].seed(0)
        try:
            run_test(test, module, values.append)
            failed = False
        except SystemExit as ending:
            failed = ending.code not in (None, 0) or isinstance(ending.code, float)
        except Exception:
            failed = True
        sys.setrecursionlimit(depth)
        if _thread._count() > 0 or atexit._ncallbacks() != hooks:
            return
        if sum(map(len, shared)) != shared_names:  # It has left something in a module.
            return
        flush(sys.stdout)
        names.clear()
        gc.collect()
        flush(sys.stdout, streams["stdout"])
        if len(os.listdir()) > 1:  # It has left a file beside its own.
            return
        output = os.pread(files[1], os.fstat(files[1]).st_size, 0) if is_script else b"".join(values)
        send(b"-\n" if failed else b"%d\n%s" % (len(output), output))
