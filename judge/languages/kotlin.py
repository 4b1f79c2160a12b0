"""Builds Kotlin, and runs it as Java is run, with Kotlin's library on the class path."""

import os
import re
from pathlib import Path

from judge.languages import java, toolchains
from judge.languages.built import BuildStopped, MissingToolchain, compile_error
from judge.languages.diagnostics import with_absolute_paths
from judge.languages.job import Job
from judge.languages.table import as_java
from judge.model.execution import Command, Execution
from judge.model.program import Language, Program

# Where the library lies below the compiler's prefix: as unpacked, in Homebrew, conda and Debian.
_LIBRARY_FOLDERS = ("lib", "libexec/lib", "libexec/kotlin/lib", "share/java")


def identity(program: Program) -> list[bytes | str]:
    return java.identity(program)


def fill(job: Job) -> None:
    os.mkdir(job.binary)
    if job.program.function:
        starting = _build_function(job)
    else:
        job.require(*_compile(job))
        starting = _class_with(job, "main", b"([Ljava/lang/String;)V")
    (job.folder / java.MAIN_CLASS).write_bytes(os.fsencode(starting))


def command(job: Job) -> Command:
    program = job.program
    library = _library(program.language)
    run = java.command(job._replace(program=program._replace(language=as_java(program.language))))
    argv = (f"{word}{os.pathsep}{library}" if word == job.binary else word for word in run.argv)
    return run._replace(argv=tuple(argv), readable=(*run.readable, library))


def _build_function(job: Job) -> str:
    """Compiles the function and its driver. Returns the class that the driver is to load."""
    from judge.languages import kotlin_function

    program = job.program
    java.add_driver(job, as_java(program.language))
    if nodes := kotlin_function.write_nodes(job):
        job.compile(as_java(program.language).compile, sources=nodes)
    failures = []
    for imports in kotlin_function.import_choices(program):
        Path(job.source).write_bytes(kotlin_function.with_imports(program, imports))
        execution, output = _compile(job, "-cp", job.binary)
        if execution.status == 0:
            break
        added = imports.lstrip(";").encode()  # which is not to show in a quoted line
        output = re.sub(rb"%s(.*\n) {%d}" % (re.escape(added), len(added)), rb"\1", output)
        failures.append((execution, output))
    else:
        job.require(*min(failures, key=lambda failure: len(failure[1])))
    owner = kotlin_function.owner_class(program)
    return owner or _class_with(job, program.function or "", b"kotlin/Metadata")


def _compile(job: Job, *options: str) -> tuple[Execution, bytes]:
    """Runs the compiler, which is a script that starts a JVM."""
    language = job.program.language
    units = [f"{job.sources_folder}/{unit}" for unit in job.program.units]
    step = job.command(language.compile, sources=[*options, job.source, *units])
    jvm = toolchains.locate(language.run[0])
    prefix = str(Path(step.argv[0]).parent.parent)  # by which conda's script finds the real one
    environment = (("JAVACMD", jvm.path), ("CONDA_PREFIX", prefix), ("LC_ALL", "C.UTF-8"))
    step = step._replace(
        readable=(*step.readable, *jvm.readable), environment=(*environment, *step.environment)
    )
    execution, output = job.attempt(step)
    return execution, with_absolute_paths(output, job.folder)


def _class_with(job: Job, method: str, sign: bytes) -> str:
    """Finds the class with this method and sign, preferring one from the main file's top level."""
    source_name = os.fsencode(os.path.basename(job.source))
    ranked = []
    for path in Path(job.binary).rglob("*.class"):
        data = path.read_bytes()
        if len(method).to_bytes(2) + method.encode() in data and sign in data:
            name = str(path.relative_to(job.binary).with_suffix("")).replace(os.sep, ".")
            ranked.append((source_name not in data, "$" in name, not name.endswith("Kt"), name))
    if not ranked:
        raise compile_error(job.program, f"there is no `fun {method}`")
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
