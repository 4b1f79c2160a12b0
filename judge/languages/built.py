"""The three ways in which a build ends, and where a built program keeps its sources."""

import codecs
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from judge.model.execution import Command
from judge.model.program import Program

SOURCES = "src"  # the folder, in a cache entry, that holds the user's files
DRIVERS_FOLDER = os.path.join(os.path.dirname(os.path.realpath(__file__)), "drivers")


class Built(NamedTuple):
    command: Command  # pass it through `build.with_limits` before it is run
    folder: str  # the cache entry
    source: str = ""  # the user's main file, as staged in that entry


class CompileFailure(NamedTuple):
    output: bytes  # the compiler's own words, with the user's paths


class MissingToolchain(NamedTuple):
    reason: str


class BuildStopped(Exception):
    """Carries an outcome other than `Built` out of a build, leaving no cache entry."""

    def __init__(self, outcome: CompileFailure | MissingToolchain) -> None:
        super().__init__(outcome)
        self.outcome = outcome


def compile_error(program: Program, message: str) -> BuildStopped:
    """Makes a compile error for a fault that the judge finds itself."""
    return BuildStopped(CompileFailure(os.fsencode(f"{program.path}: error: {message}\n")))


def staged_entry(program: Program) -> str:
    """Returns the path of the main file below `SOURCES`."""
    return staged_name(program.entry, program.language.family)


def staged_name(main: str, family: str) -> str:
    """Returns the path of a main file, renamed if its own name would break it."""
    stem, extension = os.path.splitext(main)
    if family == "python" and os.path.basename(stem) in sys.stdlib_module_names:
        return f"{stem}-{extension}"  # or `random.py` would import itself for `random`
    if family in ("javascript", "typescript", "kotlin"):
        return stem + extension.lower()
    return main


def stage(program: Program, folder: Path) -> None:
    """Writes the program's files into a cache entry."""
    code = {program.entry, *program.units}
    write_files(
        folder / SOURCES,
        (
            (
                staged_entry(program) if name == program.entry else name,
                data.removeprefix(codecs.BOM_UTF8) if name in code else data,
            )
            for name, data in program.files
        ),
    )


def write_files(folder: Path, contents: Iterable[tuple[str, bytes]]) -> None:
    for name, data in contents:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def driver_source(name: str) -> bytes:
    """Reads one of the files in `drivers/`."""
    with open(os.path.join(DRIVERS_FOLDER, name), "rb") as file:
        return file.read()
