"""Builds C and C++: with a precompiled header where that is safe, and statically where it works."""

import os
import re
import sys
from pathlib import Path

from judge import cache
from judge.languages import toolchains
from judge.languages.built import driver_source
from judge.languages.job import Job
from judge.model.execution import Command
from judge.model.program import Program

_ALL_HEADERS = "#include <bits/stdc++.h>\n"


def identity(program: Program) -> list[bytes | str]:
    driver = driver_source("driver.hpp") if program.function else b""
    return [driver, *_search_folder_stamps(program)]


def fill(job: Job) -> None:
    attempts = [job.source]
    if job.program.function:
        from judge.languages.cpp_function import write_callers

        attempts = write_callers(job)
    for source in attempts:
        for flags in _linking_choices(job.program):
            execution, output = job.attempt(_compile_command(job, source, flags))
            if execution.status == 0 or not re.search(rb"\bld\b", output):
                break
        if execution.status == 0 or execution.stopped:
            break
        if source == attempts[0]:
            first_failure = execution, output
        execution, output = first_failure
    job.require(execution, output)
    job.make_executable(job.binary)


def command(job: Job) -> Command:
    return job.command()


def _linking_choices(program: Program) -> list[tuple[str, ...]]:
    """Lists the link flags to try, static first, as that halves start-up time.

    Sanitizers, and threads in old glibc, rule out static linking.
    """
    sanitized = any(word.startswith("-fsanitize") for word in program.language.compile)
    threaded = any(b"thread" in data or b"future" in data for _, data in program.files)
    return [()] if sanitized or threaded or sys.platform != "linux" else [("-static",), ()]


def _compile_command(job: Job, source: str, flags: tuple[str, ...]) -> Command:
    program = job.program
    readable = _search_folders(program)
    flags += ("-idirafter", os.path.dirname(job.source))  # for <testlib.h> beside the source
    if program.language.family == "cpp" and not program.units and _starts_with_all_headers(source):
        header = str(_precompiled_header(job))
        flags += ("-I", header)
        readable.append(header)
    language = ("-x", "c++" if program.language.family == "cpp" else "c")  # `A.CPP` names none
    units = (f"{job.sources_folder}/{unit}" for unit in program.units)
    sources = (*language, source, *units, "-x", "none")
    compiler = job.command((*program.language.compile, *flags), sources=sources, source=source)
    return compiler._replace(readable=(*compiler.readable, *readable))


def _starts_with_all_headers(source: str) -> bool:
    """Tests whether no macro or pragma comes before `<bits/stdc++.h>`."""
    pattern = rb"(?s)(?:\s|//[^\n]*|/\*.*?\*/)*+#\s*include\s*[<\"]bits/stdc\+\+\.h"
    return re.match(pattern, Path(source).read_bytes()) is not None


def _precompiled_header(job: Job) -> Path:
    """Precompiles `<bits/stdc++.h>`, and returns the folder for the include path.

    GCC ignores a precompiled header that is missing or does not match.
    """
    template = job.program.language.compile
    compiler = toolchains.locate(template[0]).identity

    def precompile(folder: Path) -> None:
        if "clang" in compiler or sys.platform == "darwin":
            return
        (folder / "bits").mkdir()
        stub = folder / "all.hpp"
        stub.write_text(_ALL_HEADERS)
        target = folder / "bits/stdc++.h.gch"
        inside = job._replace(folder=folder)
        step = inside.command(
            (*template, "-c"), sources=[str(stub)], source=str(stub), binary=str(target)
        )
        if inside.attempt(step)[0].status != 0:
            target.unlink(missing_ok=True)

    key = cache.digest(compiler, repr(job.program.language), *_search_folder_stamps(job.program))
    return cache.entry("headers", key, precompile)


def _search_folders(program: Program) -> list[str]:
    """Returns the folders that the user's own `-I`, `-isystem` and `-L` flags name."""
    flags = "\0".join(program.language.compile)
    return re.findall(r"\0-(?:I|L|isystem)\0?(/[^\0]*)", flags)


def _search_folder_stamps(program: Program) -> list[str]:
    return sorted(
        toolchains.stamp(os.path.join(folder, name))
        for root in _search_folders(program)
        for folder, _, names in os.walk(root)
        if "/.git" not in folder
        for name in names
    )
