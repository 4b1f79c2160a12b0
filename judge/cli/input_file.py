"""Reads an input that is named on the command line."""

import os
import stat
import sys

from judge.cli import console
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import Case

_MOST_PIPED_BYTES = 1 << 30


def read_case(file: str) -> Case:
    """Makes a case from a file, or for `-` from stdin."""
    if file != "-" and stat.S_ISREG((status := os.stat(file)).st_mode):
        blob = Blob(status.st_size, path=os.path.abspath(file), hand_written=True)
        return Case(file, "", blob, origin=file)
    if file == "-" and sys.stdin.isatty():
        console.print_error("Type the input, then press Ctrl-D.")
    name = "stdin" if file == "-" else file
    with open(0 if file == "-" else file, "rb", closefd=file != "-") as stream:
        data = stream.read(_MOST_PIPED_BYTES + 1)
    if len(data) > _MOST_PIPED_BYTES:
        raise InputError(f"{name}: is over 1 GiB; save it as a file, and name that")
    return Case(name, "", Blob.of(data, hand_written=True), origin=name)
