"""Builds Kotlin, and runs it as Java is run, with Kotlin's library on the class path."""

import os
from pathlib import Path

from judge.languages import java, toolchains
from judge.languages.built import BuildStopped, MissingToolchain, compile_error
from judge.languages.diagnostics import with_absolute_paths
from judge.languages.job import Job
from judge.languages.table import as_java
from judge.model.execution import Command
from judge.model.program import Language, Program

# Where the library lies below the compiler's prefix: as unpacked, in Homebrew, conda and Debian.
_LIBRARY_FOLDERS = ("lib", "libexec/lib", "libexec/kotlin/lib", "share/java")


def identity(program: Program) -> list[bytes | str]:
    return []


def fill(job: Job) -> None:
    os.mkdir(job.binary)
    _compile(job, [job.source])
    (job.folder / java.MAIN_CLASS).write_bytes(os.fsencode(_main_class(job)))


def command(job: Job) -> Command:
    program = job.program
    library = _library(program.language)
    run = java.command(job._replace(program=program._replace(language=as_java(program.language))))
    argv = (f"{word}{os.pathsep}{library}" if word == job.binary else word for word in run.argv)
    return run._replace(argv=tuple(argv), readable=(*run.readable, library))


def _compile(job: Job, sources: list[str]) -> None:
    language = job.program.language
    units = [f"{job.sources_folder}/{unit}" for unit in job.program.units]
    step = job.command(language.compile, sources=[*sources, *units])
    # The compiler is a script that starts a JVM.
    jvm = toolchains.locate(language.run[0])
    prefix = str(Path(step.argv[0]).parent.parent)  # by which conda's script finds the real one
    environment = (("JAVACMD", jvm.path), ("CONDA_PREFIX", prefix), ("LC_ALL", "C.UTF-8"))
    step = step._replace(
        readable=(*step.readable, *jvm.readable), environment=(*environment, *step.environment)
    )
    execution, output = job.attempt(step)
    job.require(execution, with_absolute_paths(output, job.folder))


def _main_class(job: Job) -> str:
    """Finds the class with a `main`, preferring one from the main file's top level."""
    source_name = os.fsencode(os.path.basename(job.source))
    ranked = []
    for path in Path(job.binary).rglob("*.class"):
        data = path.read_bytes()
        if b"\x00\x04main" in data and b"([Ljava/lang/String;)V" in data:
            name = str(path.relative_to(job.binary).with_suffix("")).replace(os.sep, ".")
            ranked.append((source_name not in data, "$" in name, not name.endswith("Kt"), name))
    if not ranked:
        raise compile_error(job.program, "there is no `fun main()`")
    return min(ranked)[-1]


def _library(language: Language) -> str:
    compiler = toolchains.locate(language.compile[0]).path
    for place in (os.path.realpath(compiler), compiler):
        for folder in _LIBRARY_FOLDERS:
            if (path := Path(place).parent.parent / folder / "kotlin-stdlib.jar").exists():
                return os.path.realpath(path)
    raise BuildStopped(
        MissingToolchain(f"{compiler} has no kotlin-stdlib.jar; put Kotlin's own bin on PATH")
    )
