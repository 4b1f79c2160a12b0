"""What is needed to start one process, and the facts measured about it."""

from enum import StrEnum
from typing import NamedTuple

MIB = 1 << 20


class Command(NamedTuple):
    """How to start a built program."""

    argv: tuple[str, ...]  # argv[0] is an absolute path
    readable: tuple[str, ...] = ()  # files and folders that it needs beyond the system's own
    writable: tuple[str, ...] = ()  # folders beyond its scratch folder; for compilers
    environment: tuple[tuple[str, str], ...] = ()  # added to a small, clean one
    # When true, argv is a Python script and its arguments. It runs in a fork of the judge's own
    # interpreter, in which the modules named by `preload` have been imported once.
    warm: bool = False
    preload: tuple[str, ...] = ()
    # When true, the output is what it writes to descriptor 3, and its stdout joins its stderr.
    separate_result: bool = False
    shared_memory: bool = False  # give it a /dev/shm of its own, as `multiprocessing` needs
    # With `warm`: the path of another Python to fork. Failing that, it is started for each run.
    interpreter: str = ""


class Stop(StrEnum):
    """The limit for which a process was stopped."""

    CPU = "cpu"
    WALL = "wall"
    MEMORY = "memory"
    OUTPUT = "output"
    SCRATCH = "scratch"
    PROCESSES = "processes"


class Execution(NamedTuple):
    """What was measured of one run. `checking.verdicts.limits` turns it into a verdict."""

    status: int  # the exit code, or minus the number of the signal that ended it
    cpu_s: float
    wall_s: float
    memory_mib: float
    output_bytes: int = 0
    stderr: bytes = b""  # the last 64 KiB, after the start of any longer crash report
    stopped: Stop | None = None
    ended_at: float = 0.0  # on the monotonic clock; orders the two sides of an interactive run
