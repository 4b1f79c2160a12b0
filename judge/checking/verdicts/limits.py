"""Finds the limit that a run broke, or the way in which it crashed, from its measurements."""

import re
from typing import NamedTuple

from judge.model.execution import MIB, Execution, Stop
from judge.model.limits import Limits
from judge.model.verdict import Verdict

# A run goes on to this multiple of the time limit, to tell a near miss from a clear one.
RERUN_MARGIN = 1.2

_OUT_OF_MEMORY = (
    b"java.lang.OutOfMemoryError",
    b"JavaScript heap out of memory",
    b"std::bad_alloc",
)
_SIGNAL_CAUSES = {
    "SIGSEGV": "bad memory access or stack overflow",
    "SIGBUS": "bad memory access",
    "SIGABRT": "aborted",
    "SIGFPE": "arithmetic error, such as a division by zero",
    "SIGILL": "illegal instruction, often a missing return",
    "SIGPIPE": "it wrote to a closed pipe",
}


class Judgement(NamedTuple):
    """A verdict with its message and any score, before measurements are added."""

    verdict: Verdict
    message: str = ""
    score: float | None = None
    score_is_fraction: bool = False


def failure(execution: Execution, limits: Limits) -> Judgement | None:
    """Returns the strongest way in which the run failed, or None if it ended normally."""
    if broken := broken_limit(execution, limits):
        return broken
    if execution.status == 0:
        return None
    if sign := _out_of_memory_sign(execution.stderr):
        return Judgement(Verdict.MLE, f"ran out of memory ({sign})")
    return Judgement(Verdict.RE, _crash_message(execution))


def _crash_message(execution: Execution) -> str:
    from judge.checking.verdicts.crash_causes import crash_cause, sanitizer_line

    if finding := sanitizer_line(execution.stderr):
        return finding
    if cause := crash_cause(execution):
        return f"{ending(execution.status)}: {cause}"
    return ending(execution.status)


def broken_limit(execution: Execution, limits: Limits) -> Judgement | None:
    """Returns the strongest limit that the run broke, whatever its exit status."""
    stopped = execution.stopped
    if stopped is Stop.CPU or execution.cpu_s > limits.time_s:
        return Judgement(Verdict.TLE, f"over the time limit of {limits.time_s:g} s")
    if stopped is Stop.WALL:
        return Judgement(
            Verdict.TLE,
            f"stopped at the wall cap of {limits.wall_s:g} s, after {execution.cpu_s:.2f} s of CPU",
        )
    if stopped is Stop.MEMORY or execution.memory_mib > limits.memory_mib:
        return Judgement(Verdict.MLE, f"over the memory limit of {limits.memory_mib:g} MiB")
    if stopped is Stop.OUTPUT or execution.output_bytes > limits.output_mib * MIB:
        return Judgement(Verdict.OLE, f"over the output limit of {limits.output_mib:g} MiB")
    if stopped is Stop.SCRATCH:
        return Judgement(Verdict.OLE, f"over the scratch space limit of {limits.scratch_mib:g} MiB")
    if stopped is Stop.PROCESSES:
        return Judgement(
            Verdict.RE,
            f"over the limit of {limits.processes} processes or {limits.threads} threads",
        )
    return None


def is_near_miss(execution: Execution, limits: Limits) -> bool:
    """Tests whether a run exceeded its time so narrowly that machine load could be the cause.

    A run stopped by the wall clock counts too, unless its CPU time is well over the limit.
    """
    if execution.stopped is Stop.CPU or execution.cpu_s >= limits.time_s * RERUN_MARGIN:
        return False
    return execution.cpu_s > limits.time_s or execution.stopped is Stop.WALL


def ending(status: int) -> str:
    """Describes an exit status: "exit code 3", or "killed by SIGABRT (aborted)"."""
    if status >= 0:
        return f"exit code {status}"
    from signal import Signals

    try:
        name = Signals(-status).name
    except ValueError:
        return f"killed by signal {-status}"
    cause = _SIGNAL_CAUSES.get(name)
    return f"killed by {name} ({cause})" if cause else f"killed by {name}"


def _out_of_memory_sign(stderr: bytes) -> str | None:
    # Java reports a refused thread with the same class, though no memory ran out.
    if b"unable to create native thread" in stderr:
        return None
    last_line = stderr.rstrip().rpartition(b"\n")[2]
    exception = last_line.partition(b":")[0]
    if exception == b"MemoryError" or exception.endswith(b"._ArrayMemoryError"):
        return "MemoryError"
    if re.search(rb"(?m)^memory allocation of \d+ bytes failed$", stderr):  # Rust's
        return "an allocation failed"
    return next((sign.decode() for sign in _OUT_OF_MEMORY if sign in stderr), None)
