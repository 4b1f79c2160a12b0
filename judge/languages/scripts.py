"""Builds a folder that brings its own `build` script, its own `run` script, or both."""

import os
import sys

from judge.languages.built import compile_error
from judge.languages.job import Job
from judge.model.execution import Command
from judge.model.program import Program


def identity(program: Program) -> list[bytes | str]:
    return []


def fill(job: Job) -> None:
    folder = job.sources_folder
    for name, data in job.program.files:
        if name in ("build", "run") and not data.startswith(b"\x7fELF"):
            script = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
            shebang = b"" if script.startswith(b"#!") else b"#!/bin/sh\n"
            (folder / name).write_bytes(shebang + script)
        job.make_executable(str(folder / name))
    if (folder / "build").is_file():
        step = job.command(("/bin/sh", "-c", 'cd "$0" && ./build', "{folder}"))
        job.require(
            *job.attempt(
                step._replace(environment=(_path(f"/bin:{os.environ.get('PATH', os.defpath)}"),))
            )
        )
    if not (folder / "run").is_file():
        raise compile_error(job.program, "the `build` script made no `run` file")
    for made in folder.rglob("*"):  # `chmod` did nothing in the confined script
        job.make_executable(str(made))


def command(job: Job) -> Command:
    return job.command()._replace(environment=(_path("/usr/local/bin:/usr/bin:/bin"),))


def _path(others: str) -> tuple[str, str]:
    # The judge's own Python is the one that `python3` in a script is sure to be able to read.
    return "PATH", f"{os.path.dirname(sys.executable)}:{others}"
