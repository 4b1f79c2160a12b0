"""The exit status of a command."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0  # all as expected
    FAILED = 1  # an unexpected verdict, or a failure was found
    ERROR = 2  # a mistake in the command or the files, or JE
    INTERRUPTED = 130


def exit_status(*, ok: bool, broken: bool, interrupted: bool = False) -> Status:
    """Chooses the status of any report. `broken` means that its results cannot be trusted."""
    if interrupted:
        return Status.INTERRUPTED
    if broken:
        return Status.ERROR
    return Status.OK if ok else Status.FAILED
