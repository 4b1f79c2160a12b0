"""Keeps the time in which a driver reads large arguments out of the solution's own."""

import re

from judge.model.blob import Blob
from judge.model.execution import MIB, Execution
from judge.model.limits import Limits

TIMED = b"#timed\n"  # asks a driver to end its replies with the time that it spent reading
_LEAST_BYTES = 64 << 10  # less is read in a few milliseconds
_SECONDS_PER_MIB = 0.25  # several times what the slowest driver takes
_REPORT = rb"#read (\d{1,12})\n\Z"  # in microseconds


def allowance_s(arguments: Blob) -> float:
    """Returns the most CPU time that reading can be credited with.

    The report comes from the solution's process, so it cannot be trusted without a bound.
    """
    if arguments.size < _LEAST_BYTES:
        return 0.0
    # Rounded up to a power of two, so that cases of like size share a sandbox.
    return max(1 << arguments.size.bit_length(), MIB) / MIB * _SECONDS_PER_MIB


def with_allowance(limits: Limits, seconds: float) -> Limits:
    return limits._replace(time_s=limits.time_s + seconds) if seconds else limits


def without_reading(execution: Execution, output: Blob, most_s: float) -> tuple[Execution, Blob]:
    """Takes the driver's report off its output, and the reported time off the run's."""
    replies = output.read()
    last_line = replies.rfind(b"\n", 0, -1) + 1
    if not (report := re.match(_REPORT, replies[last_line:])):
        return execution, output
    reading_s = min(int(report[1]) / 1e6, most_s, execution.cpu_s)
    return execution._replace(cpu_s=execution.cpu_s - reading_s), Blob.of(replies[:last_line])
