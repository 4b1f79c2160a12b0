"""Builds JavaScript: checks the syntax and, for a function, adds the driver."""

from judge.languages.built import compile_error, driver_source
from judge.languages.job import Job
from judge.model.execution import Command
from judge.model.program import Program

_DRIVER = "_judge_driver.cjs"


def identity(program: Program) -> list[bytes | str]:
    return [driver_source("driver.cjs") if program.function else b""]


def fill(job: Job) -> None:
    language = job.program.language
    # Node would otherwise take its settings from a package.json above the cache.
    (job.folder / "package.json").write_text("{}")
    if language.compile:
        job.compile(language.compile)
    elif "node" in language.run[0]:
        job.compile((language.run[0], "--check", "{source}"))
    if job.program.function:
        _add_driver(job)


def command(job: Job) -> Command:
    return job.command(source=str(job.folder / _DRIVER)) if job.program.function else job.command()


def _add_driver(job: Job) -> None:
    import json

    from judge.languages.signatures import signature

    if not (found := signature(job.program)):
        raise compile_error(job.program, f"cannot find the definition of `{job.program.function}`")
    plan = {
        "source": job.source,
        "name": job.program.function,
        "isMethod": bool(found.owner),
        "types": [parameter.type or "" for parameter in found.parameters],
        "returns": found.returns or "",
    }
    call = f"run({json.dumps(plan)});\n".encode()
    (job.folder / _DRIVER).write_bytes(driver_source("driver.cjs") + call)
