"""Builds a language that needs nothing but its row's templates."""

from judge.languages.job import Job
from judge.model.execution import Command
from judge.model.program import Program


def identity(program: Program) -> list[bytes | str]:
    return []


def fill(job: Job) -> None:
    if job.program.language.compile:
        job.compile(job.program.language.compile)
        job.make_executable(job.binary)


def command(job: Job) -> Command:
    return job.command()
