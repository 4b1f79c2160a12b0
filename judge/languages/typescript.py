"""Builds TypeScript: esbuild drops the types, unchecked, and makes one script for Node."""

from judge.languages.diagnostics import with_absolute_paths
from judge.languages.job import Job
from judge.model.execution import Command
from judge.model.program import Program


def identity(program: Program) -> list[bytes | str]:
    return []


def fill(job: Job) -> None:
    template = job.program.language.compile
    execution, output = job.attempt(job.command(template, binary=f"{job.binary}.cjs"))
    if b"Top-level await" in output:  # which only an ES module may have
        step = job.command((*template, "--format=esm"), binary=f"{job.binary}.mjs")
        execution, output = job.attempt(step)
    job.require(execution, with_absolute_paths(output, job.folder))


def command(job: Job) -> Command:
    module = job.folder / "program.mjs"
    return job.command(binary=str(module) if module.exists() else f"{job.binary}.cjs")
