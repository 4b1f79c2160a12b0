"""Builds Go from files of any name, with one build cache that all programs share."""

import os
import re
import shutil

from judge.cache import cache_folder
from judge.languages.built import compile_error, driver_source, write_files
from judge.languages.job import Job
from judge.model.execution import Command, Execution
from judge.model.program import Program

# No C, no downloads, and nothing from the user's own Go settings.
_ENVIRONMENT = (("CGO_ENABLED", "0"), ("GOTOOLCHAIN", "local"), ("GOPROXY", "off"))
# Go has had `min` and `max` built in since 1.21, and the sites' code relies on them.
_EXTREME = """package main
func {name}[T interface {{
\t~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
\t\t~float32 | ~float64 | ~string
}}](best T, others ...T) T {{
\tfor _, other := range others {{
\t\tif other {beats} best {{
\t\t\tbest = other
\t\t}}
\t}}
\treturn best
}}
"""


def identity(program: Program) -> list[bytes | str]:
    return [driver_source("driver.go") if program.function else b""]


def fill(job: Job) -> None:
    program = job.program
    home = os.path.dirname(program.entry)
    names = [program.entry]
    names += [
        unit
        for unit in program.units
        if os.path.dirname(unit) == home and not unit.endswith("_test.go")
    ]
    # Go reads meanings into names such as `a_test.go` and `_b.go`, so it is given copies.
    contents = {
        f"go/source{place}.go": _line_directive(job, name)
        + (job.sources_folder / name).read_bytes()
        for place, name in enumerate(names)
    }
    if program.function:
        from judge.languages.go_function import completed, driver

        contents["go/source0.go"] = completed(program, _line_directive(job, program.entry))
        contents["go/judge_driver.go"] = driver(program)
    execution, output = _compile(job, contents)
    while missing := _missing_extremes(output).items() - contents.items():
        contents.update(missing)
        execution, output = _compile(job, contents)
    job.require(execution, output.replace(b"# command-line-arguments\n", b""))
    if os.path.isfile(job.binary):
        with open(job.binary, "rb") as binary:
            if binary.read(7) == b"!<arch>":
                raise compile_error(job.program, "a program must start with `package main`")
    job.make_executable(job.binary)


def command(job: Job) -> Command:
    return job.command()


def _line_directive(job: Job, name: str) -> bytes:
    """Returns the comment that makes errors and panics name the original of a copy."""
    return b"//line %s:1:1\n" % bytes(job.sources_folder / name).replace(b"\n", b" ")


def _missing_extremes(errors: bytes) -> dict[str, bytes]:
    """Returns a file that defines `min` or `max`, for each that an old compiler did not know."""
    return {
        f"go/judge_{name}.go": _EXTREME.format(name=name, beats=beats).encode()
        for name, beats in (("min", "<"), ("max", ">"))
        if re.search(rb"undefined: %s\b" % name.encode(), errors)
    }


def _compile(job: Job, contents: dict[str, bytes]) -> tuple[Execution, bytes]:
    write_files(job.folder, contents.items())
    sources = [str(job.folder / name) for name in contents]
    shared = cache_folder() / "go-build"
    # Go would otherwise start a process to gather its telemetry, in every build.
    write_files(job.folder, [("config/go/telemetry/mode", b"off")])
    folders = (("GOCACHE", str(shared)), ("XDG_CONFIG_HOME", str(job.folder / "config")))
    step = job.command(job.program.language.compile, sources=sources)
    step = step._replace(
        environment=(*_ENVIRONMENT, *folders, *step.environment), writable=(str(shared),)
    )
    shared.mkdir(exist_ok=True)
    execution, output = job.attempt(step)
    is_damaged = any(sign in output for sign in (bytes(shared), b"could not import", b"/link: "))
    if execution.status != 0 and is_damaged and b"no required module" not in output:
        # A build with a cache of its own tells whether the shared one is at fault.
        own = job.folder / "go-build"
        execution, output = job.attempt(
            step._replace(environment=(*step.environment, ("GOCACHE", str(own))))
        )
        shutil.rmtree(own, ignore_errors=True)
        if execution.status == 0:
            shutil.rmtree(shared, ignore_errors=True)
    return execution, output
