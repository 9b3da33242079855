"""A warm parent for CPython and PyPy, started in the sandbox as: python.py LIBRARY WORK_FOLDER MODULES.

It waits in the library, and goes on only in a child. A child runs a program, or prepares one and
then waits as that program's own parent. Preparing compiles the source, and imports the MODULES
that the program would import before it does anything else. None of the program's code runs in a
parent, which imports nothing once the program's folder is on its path.

A parent that exits or prints is given up, and the runs start without it. That is the answer to
whatever could make a warm run differ from a cold one.
"""

import sys

inherited = dict(globals(), __doc__=None)
del inherited["sys"]
loaded = set(sys.modules)

import _imp
import _io  # type: ignore[import]
import _thread
import _warnings
import _weakref
import atexit
import gc
import os
import time
from sys import getprofile, gettrace  # For the library.

started = time.process_time()

# The program may replace any of these, and end_at_once() comes after it.
from builtins import all, hasattr, id, issubclass, map, set, type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType
    from typing import Any

PYPY = sys.implementation.name == "pypy"
HARMLESS_SETTINGS = {"PYTHONDONTWRITEBYTECODE", "PYTHONHASHSEED", "PYTHONINTMAXSTRDIGITS",
                     "PYTHONIOENCODING", "PYTHONUNBUFFERED", "PYTHONUTF8"}
# `python FILE` keeps the parser's memory while the program runs, and an own parent keeps another
# amount. PyPy's figure includes short-lived objects, which use up its nursery in any run.
MOST_KIB_TO_COMPILE = 4096 if PYPY else 1536
ONLY_THE_TREE = 0x400  # ast.PyCF_ONLY_AST
FILES = {_io.FileIO, _io.BufferedReader, _io.TextIOWrapper}
FILES_IN_MEMORY = {_io.BytesIO, _io.StringIO}
WEAK = (_weakref.ReferenceType, _weakref.ProxyType, _weakref.CallableProxyType)
traces_before: "tuple[object, ...]" = ()


def is_supported() -> bool:
    """Another interpreter, or another setting, may start or end a program in another way."""
    return ((PYPY or sys.implementation.name == "cpython") and not sys.abiflags
            and (3, 9) <= sys.version_info[:2] <= (3, 13)
            and os.environ.get("PYTHONHASHSEED", "").isdigit()
            and all(name in HARMLESS_SETTINGS for name in os.environ if name.startswith("PYTHON")))


def value_of(node: "Any") -> float:
    """What constant arithmetic comes to. For anything else it is NaN, which reaches no limit."""
    kind, unknown = type(node).__name__, float("nan")
    if kind == "Constant" and type(node.value) in (int, float):
        return float(node.value)
    if kind == "Call" and getattr(node.func, "id", None) == "int" and len(node.args) == 1:
        return value_of(node.args[0]) // 1
    if kind != "BinOp":
        return unknown
    left, right = value_of(node.left), value_of(node.right)
    results = {"Add": left + right, "Sub": left - right, "Mult": left * right}
    if 0 < left < 1e4 and 0 <= right < 64:
        results.update(Pow=left ** right, LShift=left * 2 ** right)
    return results.get(type(node.op).__name__, unknown)


def is_inert(node: "Any") -> bool:
    """Whether this part of a program can neither change nor notice a later import."""
    if isinstance(node, list):
        return all(map(is_inert, node))
    if not hasattr(node, "_fields"):
        return True
    kind = type(node).__name__
    if kind in ("FunctionDef", "Lambda"):
        return not getattr(node, "decorator_list", ()) and is_inert(node.args)
    if kind == "Call":
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        lowers = name == "setrecursionlimit" and not all(
            value_of(limit) >= sys.getrecursionlimit() for limit in node.args)
        return (name in ("setrecursionlimit", "int", "float") and not lowers
                and is_inert([node.func, node.args, node.keywords]))
    if kind == "Assign" and any(type(target).__name__ != "Name" for target in node.targets):
        return False
    return ((not node._fields or kind in ("Assign", "Attribute", "BinOp", "Constant", "Expr", "List",
                                          "Name", "Tuple", "UnaryOp", "arg", "arguments"))
            and all(is_inert(getattr(node, field)) for field in node._fields))


def leading_imports(source: bytes) -> "Iterator[str]":
    """Reads no further than it must, as a tree takes a hundred times the memory of its source."""
    if b"import" not in source:
        return
    head = source[:source.find(b"\n", source.rfind(b"import")) + 1] or source
    try:
        tree: "Any" = compile(head, "", "exec", ONLY_THE_TREE, True)
    except SyntaxError:  # That line does not end a statement.
        tree = compile(source, "", "exec", ONLY_THE_TREE, True)
    for statement in tree.body:
        kind = type(statement).__name__
        if kind == "Import":
            yield from (alias.name for alias in statement.names)
        elif kind == "ImportFrom" and statement.level == 0:
            yield statement.module
        elif not is_inert(statement):
            return


class Namesakes:
    """A finder that gives up where a cold run might have found one of the program's own files."""

    def __init__(self, folder: str) -> None:
        self.names = {name.partition(".")[0] for name in os.listdir(folder)}

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.names:
            os._exit(1)


def compile_file(path: str) -> "tuple[CodeType, bytes]":
    with open(path, "rb") as file:
        source = file.read()
    return compile(source, path, "exec", dont_inherit=True), source


def peak_kib() -> int:
    with open("/proc/self/status", "rb") as file:
        return int(file.read().partition(b"VmHWM:")[2].split()[0])


def prepare_harness(path: str) -> "tuple[CodeType, float]":
    """The folder is ours alone, so a parent may import from it, and no program pays for that."""
    code, source = compile_file(path)
    sys.path.insert(0, os.path.dirname(path))
    for name in leading_imports(source):
        __import__(name)
    del sys.path[0]
    return code, started


def prepare(path: str) -> "tuple[CodeType, float]":
    """Gives the program's code, and the CPU time that a cold run would have used by now."""
    if preload == ["gauntlet_harness"]:
        return prepare_harness(path)
    kib_before = peak_kib()
    before = time.process_time()
    namesakes = Namesakes(os.path.dirname(path))
    sys.meta_path.insert(0, namesakes)
    code, source = compile_file(path)
    compiled = time.process_time()
    names = list(leading_imports(source))
    if peak_kib() - kib_before > MOST_KIB_TO_COMPILE:
        os._exit(1)
    read = time.process_time()
    for name in names:
        if name.partition(".")[0] in preload:
            __import__(name.partition(".")[0])
        if name not in sys.modules:
            break
    sys.meta_path.remove(namesakes)
    return code, started + compiled - before + time.process_time() - read


def make_main() -> "dict[str, Any]":
    for name in ("last_exc", "last_type", "last_value", "last_traceback"):
        vars(sys).pop(name, None)
    sys.excepthook = excepthook
    sys.modules["__main__"] = main = type(sys)("__main__")
    vars(main).update(inherited, __annotations__={})
    inherited.clear()
    return vars(main)


def name_the_program(main: "dict[str, Any]", path: str) -> None:
    sys.argv[:] = getattr(sys, "orig_argv", [])[1:] = [path]
    sys.path.insert(0, path.rpartition("/")[0])
    if not PYPY:
        sys.path_importer_cache[path] = None
    main["__file__"] = main["__loader__"].path = path


def rehearse() -> None:
    """What is done for the first time fills caches, and each page that a run changes is copied."""
    streams = sys.stdin, sys.stdout
    with (open(os.devnull, encoding="utf-8") as sys.stdin,
          open(os.devnull, "w", encoding="utf-8") as sys.stdout):
        print(*map(int, "1 2".strip().split()), flush=True)
        sys.stdin.readline(), sys.stdin.read(), sys.stdin.buffer.read()
        try:
            input()
        except EOFError:
            pass
    sys.stdin, sys.stdout = streams


def traces() -> "tuple[object, ...]":
    """What changes when a program leaves work for the end, or hides objects from end_at_once()."""
    _, middle, oldest = gc.get_stats()
    return (sys.modules.get("atexit", atexit)._ncallbacks(), _thread._count(), id(sys.stdout),
            id(sys.stderr), "flush" in sys.stdout.__dict__, "flush" in sys.stderr.__dict__,
            middle["collections"], oldest["collections"], gc.get_freeze_count(), gc.get_debug(),
            *gc.callbacks, *_warnings.filters)


def wait_in_cpython(cpu_seconds: float) -> "Any":
    global traces_before
    rehearse()
    # Now every object is old, and those that a run makes are easy to find.
    gc.freeze()
    gc.unfreeze()
    traces_before = traces()
    leaves_nothing()
    return library.wait(cpu_seconds)


def wait_in_pypy(cpu_seconds: float) -> "Any":
    double, long, char = map(c.new_primitive_type, ("double", "long", "char"))
    kind = c.new_function_type((double, c.new_pointer_type(long)), c.new_pointer_type(char))
    size = c.newp(c.new_pointer_type(long))
    order = library.load_function(kind, "gauntlet_wait")(cpu_seconds, size)
    if "random" in sys.modules:
        sys.modules["random"].seed()
    return os.fsdecode(c.unpack(order, size[0]))


def begin() -> "CodeType | bytes":
    """Waits as a parent, and returns in each run with its code, or else the name of its file."""
    main = make_main()
    code, cpu_seconds = None, started
    while True:
        sys.stdout.flush()
        sys.stderr.flush()
        role, path, *arguments = wait(cpu_seconds).split("\0")
        if role == "r":
            break
        code, cpu_seconds = prepare(path)
        name_the_program(main, path)

    if code is None:
        name_the_program(main, path)
    if arguments:
        sys.argv += arguments
        getattr(sys, "orig_argv", []).extend(arguments)
    # The random module is seeded anew already.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    if "threading" in sys.modules:
        sys.modules["threading"].main_thread()._set_native_id()
    return code or path.encode(*file_name_encoding)


def has_last_words(kind: type) -> bool:
    return hasattr(kind, "__del__") and kind not in FILES_IN_MEMORY or issubclass(kind, WEAK)


def is_silent(thing: "Any") -> bool:
    if type(thing) in FILES:
        return bool(thing.closed or not thing.writable())
    # Abstract classes keep such references to the classes that they have met.
    return type(thing) is _weakref.ReferenceType and (
        thing.__callback__ is None or thing.__callback__.__qualname__ == "weakref._destroy")


def leaves_nothing() -> bool:
    """Whether nobody could notice if no object were freed."""
    if traces() != traces_before:
        return False
    made = gc.get_objects(0) + gc.get_objects(1)
    kinds = {kind for kind in set(map(type, made)) if has_last_words(kind)}
    return not kinds or all(is_silent(thing) for thing in made if type(thing) in kinds)


def end_at_once() -> bool:
    """Does what is left to do and gives True, if the interpreter need not shut down."""
    if not leaves_nothing():
        return False
    if traces_before[0]:  # The installation's own hooks.
        sys.modules["atexit"]._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    return True


if not is_supported():
    sys.exit(1)

library_file, work_folder, preload = sys.argv[1], sys.argv[2], sys.argv[3].split()
file_name_encoding = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()
excepthook = sys.excepthook
if PYPY:
    c: "Any" = __import__("_cffi_backend")
    library, wait = c.load_library(library_file), wait_in_pypy
else:
    spec: "Any" = type(sys.__spec__)
    library, wait = _imp.create_dynamic(spec("gauntlet", None, origin=library_file)), wait_in_cpython
    library.atexit = atexit  # Python 3.9 would use it after it is freed.
    library.watch_files((_io.FileIO, _io.BufferedWriter, _io.BufferedRandom, _io.TextIOWrapper),
                        tuple(id(layer) for stream in (sys.stdout, sys.stderr) for layer in
                              (stream, stream.buffer, getattr(stream.buffer, "raw", None))))
for name in sys.modules.keys() - loaded:
    del sys.modules[name]
del sys.path[0]
sys.path_importer_cache.pop(__file__, None)
os.chdir(work_folder)

# The program's first frame must seem the first. CPython calls the library when this one is gone.
if not PYPY:
    sys.excepthook = library.run
    raise RuntimeError
function: "Any" = type(begin)
for hidden in function(sys._getframe().f_code, {}), compile_file:
    sys.modules["__pypy__"].hidden_applevel(hidden)
code = begin()
if isinstance(code, bytes):
    code = compile_file(os.fsdecode(code))[0]
exec(code, vars(sys.modules["__main__"]))
