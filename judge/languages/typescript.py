"""Builds TypeScript: esbuild drops the types, unchecked, and makes one script for Node."""

from judge.languages import javascript
from judge.languages.diagnostics import with_absolute_paths
from judge.languages.job import Job
from judge.model.execution import Command
from judge.model.program import Program

_DRIVER = "_judge_driver.cjs"


def identity(program: Program) -> list[bytes | str]:
    return javascript.identity(program)


def fill(job: Job) -> None:
    template = job.program.language.compile
    execution, output = job.attempt(job.command(template, binary=f"{job.binary}.cjs"))
    if (
        b"Top-level await" in output and not job.program.function
    ):  # which only an ES module may have
        step = job.command((*template, "--format=esm"), binary=f"{job.binary}.mjs")
        execution, output = job.attempt(step)
    job.require(execution, with_absolute_paths(output, job.folder))
    if job.program.function:
        (job.folder / _DRIVER).write_bytes(javascript.driver_text(job.program, f"{job.binary}.cjs"))


def command(job: Job) -> Command:
    if job.program.function:
        return job.command(binary=str(job.folder / _DRIVER))
    module = job.folder / "program.mjs"
    return job.command(binary=str(module) if module.exists() else f"{job.binary}.cjs")
