"""Times whole processes."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

JUDGE = str(Path(sys.executable).with_name("judge"))


class Job(NamedTuple):
    words: list
    cwd: Path
    environment: dict = {}  # noqa: RUF012
    statuses: tuple = (0,)
    before: object = None  # called, untimed, before each run


class Timing(NamedTuple):
    seconds: float
    memory_mib: float  # of the largest process


def write(folder, files):
    """A value is the text, or an iterable of its parts."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with open(folder / name, "w") as file:
            file.writelines([content] if isinstance(content, str) else content)
    return folder


def once(job):
    if job.before:
        job.before()
    # Each of these would slow one side down.
    unfair = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "NODE_EXTRA_CA_CERTS")
    environment = {name: value for name, value in os.environ.items() if name not in unfair}
    with tempfile.TemporaryFile() as log, tempfile.NamedTemporaryFile("r") as peak:
        # GNU time is small; a child's peak would otherwise start from this process's own.
        words = ["time", "-q", "-f", "%M", "-o", peak.name, *map(str, job.words)]
        started = time.perf_counter()
        status = subprocess.call(
            words,
            cwd=job.cwd,
            env={**environment, **job.environment},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        seconds = time.perf_counter() - started
        if status not in job.statuses:
            log.seek(max(0, log.tell() - 1500))
            raise RuntimeError(
                f"{words[6:]} exited {status}:\n{log.read().decode(errors='ignore')}"
            )
        return Timing(seconds, int(peak.read()) / 1024)


def medians(jobs, runs, *, warm_up=True):
    """The jobs take turns, so that a busy moment falls on all of them alike."""
    rounds = [[once(job) for job in jobs] for _ in range(runs + warm_up)][warm_up:]
    return [
        Timing(statistics.median(t.seconds for t in own), max(t.memory_mib for t in own))
        for own in zip(*rounds, strict=True)
    ]
