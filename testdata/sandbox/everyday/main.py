import os
import shutil
import signal
import sqlite3
import tempfile
from multiprocessing.pool import ThreadPool
from pathlib import Path

signal.signal(signal.SIGALRM, lambda *_: None)
signal.signal(signal.SIGUSR1, lambda *_: None)
signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
assert os.listdir("/tmp") == [] and not os.path.exists("/etc/passwd")
with tempfile.TemporaryDirectory(dir="/tmp") as folder:
    Path(folder, "a").write_text(Path("/dev/stdin").read_text())
    shutil.move(Path(folder, "a"), "a")
for _ in range(200):
    signal.raise_signal(signal.SIGUSR1)
    os.stat("a")
signal.setitimer(signal.ITIMER_REAL, 0)
with tempfile.NamedTemporaryFile(dir="/dev/shm") as file, sqlite3.connect(file.name) as base:
    base.execute("create table numbers (n)")
assert "VmRSS" in Path("/proc/self/status").read_text()
Path("/tmp/left").touch()
with ThreadPool(3) as pool:
    print(*pool.map(int, Path("a").read_text().split()))
