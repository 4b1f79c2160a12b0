"""Builds Rust, and has rustc list the files that it read."""

import os

from judge.languages import dependencies
from judge.languages.built import driver_source
from judge.languages.job import Job, redirected
from judge.languages.plain import command
from judge.languages.plain import fill as fill_plainly
from judge.model.program import Program

__all__ = ["command", "fill", "identity"]


def identity(program: Program) -> list[bytes | str]:
    return [driver_source("driver.rs") if program.function else b""]


def fill(job: Job) -> None:
    if job.program.function:
        from judge.languages.rust_function import add_caller

        add_caller(job)
    template = job.program.language.compile
    if not template or not os.path.basename(template[0]).startswith("rustc"):
        fill_plainly(job)
        return
    # rustc splits `--emit` at commas, which the cache's path may hold, so it gets a descriptor.
    rustc = job.command((*template, "--emit=link,dep-info=/dev/fd/3"))
    job.require(*job.attempt(redirected(rustc, 3, job.folder / dependencies.RULES)))
    job.make_executable(job.binary)
