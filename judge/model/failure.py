"""Words for the exception that stopped a command, or one problem of a run."""

import errno
import os

from judge.model.errors import JudgeError

OWN_FAULT = "JE: this is a fault in the judge, not in a solution"


def describe_failure(error: Exception) -> str:
    """Returns the message for the user. An exception that nobody foresaw gets its traceback."""
    if isinstance(error, OSError) and error.errno == errno.EMFILE:
        return "too many open files; raise `ulimit -n`, or give a lower -j"
    if isinstance(error, OSError) and error.filename:
        return f"{os.fsdecode(error.filename)}: {error.strerror}"
    if isinstance(error, JudgeError | OSError):
        return str(error)
    from traceback import format_exception

    return f"{OWN_FAULT}\n{''.join(format_exception(error))}".rstrip()
