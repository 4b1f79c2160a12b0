"""The exit statuses."""

from enum import IntEnum


class Status(IntEnum):
    OK = 0  # all as expected
    FAILED = 1  # an unexpected verdict, or a failure was found
    ERROR = 2  # a mistake in the command or the files, or JE
    INTERRUPTED = 130
