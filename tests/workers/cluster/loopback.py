"""A real Dask scheduler and its workers, bound to loopback, for tests and benchmarks."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

_QUIET = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# Stands in for a separate disk: the worker cannot open anything in the client's folders.
_BLINDFOLD = """
import sys

def refuse(event, arguments):
    if event == "open" and str(arguments[0]).startswith({hidden!r}):
        raise FileNotFoundError(2, "not on this worker", arguments[0])

sys.addaudithook(refuse)
"""


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


class Cluster:
    """Each process has a folder of its own for its cache, its temporary files and its log."""

    def __init__(self, folder, *, hidden=(), protocol="tcp", env=None):
        self.folder, self._env = folder, env or {}
        self.processes = {}
        folder.mkdir(exist_ok=True)
        self._blindfold = folder / "blindfold.py"
        self._blindfold.write_text(_BLINDFOLD.format(hidden=tuple(map(str, hidden))))
        self._protocol = protocol

    def __enter__(self):
        contact = self.folder / "scheduler.json"
        options = ("--port", "0", "--protocol", self._protocol, "--scheduler-file", contact)
        self._start("scheduler", ("scheduler", *options))
        try:
            wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        except BaseException:
            self.__exit__()
            raise
        self.address = json.loads(contact.read_text())["address"]
        return self

    def __exit__(self, *_):
        for name in list(self.processes):
            self.kill(name)

    def add_workers(self, *names, threads=1, env=None):
        for name in names:
            options = ("--name", name, "--nthreads", threads, "--preload", self._blindfold)
            self._start(name, ("worker", self.address, "--no-nanny", *options), env)
        for name in names:
            wait_until(lambda name=name: "Registered to" in self.log(name))

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def log(self, name):
        return (self.folder / name / "log").read_text()

    def descendants(self, name):
        """The judge's zygotes, launchers and programs on that worker."""
        return psutil.Process(self.processes[name].pid).children(recursive=True)

    def programs(self, name):
        """Those that a launcher started, which a zygote started, which the worker started."""
        processes = [psutil.Process(self.processes[name].pid)]
        with suppress(psutil.NoSuchProcess):
            for _ in range(3):
                processes = [child for parent in processes for child in parent.children()]
            return processes
        return []

    def _start(self, name, words, env=None):
        home = self.folder / name
        (home / "tmp").mkdir(parents=True, exist_ok=True)
        own = {"JUDGE_CACHE_DIR": str(home / "cache"), "TMPDIR": str(home / "tmp")}
        with open(home / "log", "wb") as log:
            self.processes[name] = subprocess.Popen(
                [sys.executable, "-m", "dask", *map(str, words), *_QUIET],
                cwd=home,
                env={**os.environ, **own, **self._env, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
