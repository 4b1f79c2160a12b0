"""Builds C and C++: with a precompiled header where that is safe, and statically where it works."""

import os
import re
import resource
import sys
from pathlib import Path

from judge import cache
from judge.languages import dependencies, toolchains
from judge.languages.built import DRIVERS_FOLDER, driver_source
from judge.languages.job import Job, redirected, substitute
from judge.languages.table import LIBRARY_CHECKS
from judge.model.execution import Command
from judge.model.program import Program

_ALL_HEADERS = "#include <bits/stdc++.h>\n"
_STANDARDS = ("gnu++23", "gnu++2b", "gnu++20", "gnu++2a", "gnu++17")  # `2b` is 23's earlier name
_SOURCE_ENDINGS = (".c", ".cc", ".cpp", ".cxx")
_STAND_INS = os.path.join(DRIVERS_FOLDER, "include")  # for the headers that a compiler lacks
_LIBCXX_CHECKS = os.path.join(DRIVERS_FOLDER, "libcxx_checks")
_OWN_STACK_BYTES = 512 << 20  # the most that macOS's linker allows


def identity(program: Program) -> list[bytes | str]:
    driver = "driver.h" if program.language.family == "c" else "driver.hpp"
    return [driver_source(driver) if program.function else b"", str(_is_stack_small())]


def fill(job: Job) -> None:
    job = _with_newest_standard(job)
    attempts = [job.start]
    if job.program.function and job.program.language.family == "c":
        from judge.languages.c_function import write_caller

        attempts = [write_caller(job)]
    elif job.program.function:
        from judge.languages.cpp_function import write_callers

        attempts = write_callers(job)
    for source in attempts:
        for flags in _linking_choices(job.program):
            listing = ("-MD", "-MF", str(job.folder / dependencies.RULES))
            execution, output = job.attempt(_compile_command(job, source, (*flags, *listing)))
            if execution.status == 0 or not re.search(rb"\bld\b", output):
                break
        if execution.status == 0 or execution.stopped:
            break
        if source == attempts[0]:
            first_failure = execution, output
        execution, output = first_failure
    job.require(execution, output)
    job.make_executable(job.binary)
    _complete_dependencies(job, source)


def command(job: Job) -> Command:
    return job.command()


def _with_newest_standard(job: Job) -> Job:
    """Fills in `{standard}` with the newest one, up to C++23, that the compiler accepts."""
    language = job.program.language
    if not any("{standard}" in word for word in language.compile):
        return job
    compiler = language.compile[0]

    def probe(folder: Path) -> None:
        inside = job._replace(folder=folder)
        for standard in _STANDARDS:
            # Clang may know a standard in which it cannot compile GCC's library.
            step = inside.command((compiler, f"-std={standard}", "-fsyntax-only", "-xc++", "-"))
            execution, output = inside.attempt(step, b"#include <utility>\n")
            if execution.status == 0:
                (folder / "standard").write_text(standard)
                return
        inside.require(execution, output)

    entry = cache.entry("standards", cache.digest(toolchains.locate(compiler).identity), probe)
    values = {"standard": (entry / "standard").read_text()}
    language = language._replace(compile=tuple(substitute(w, values) for w in language.compile))
    return job._replace(program=job.program._replace(language=language))


def _linking_choices(program: Program) -> list[tuple[str, ...]]:
    """Lists the link flags to try, static first, as that halves start-up time.

    Sanitizers, and threads in old glibc, rule out static linking.
    """
    sanitized = any(word.startswith("-fsanitize") for word in program.language.compile)
    threaded = any(b"thread" in data or b"future" in data for _, data in program.files)
    if sanitized or threaded or _is_stack_small() or sys.platform != "linux":
        return [()]
    return [("-static",), ()]


def _is_stack_small() -> bool:
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    return most != resource.RLIM_INFINITY and most < _OWN_STACK_BYTES


def _own_stack(program: Program) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the flags and sources that give `main` a large stack, if the system's is small."""
    if sys.platform == "darwin":
        return (f"-Wl,-stack_size,{_OWN_STACK_BYTES:#x}",), ()
    if _is_stack_small() and "{sources}" in program.language.compile:
        flags = ("-Wl,--wrap=main", "-pthread", f"-DJUDGE_STACK_BYTES={_OWN_STACK_BYTES}")
        return flags, (f"{DRIVERS_FOLDER}/own_stack.c",)
    return (), ()


def _compile_command(job: Job, source: str, flags: tuple[str, ...]) -> Command:
    program = job.program
    readable = [*_search_folders(program), DRIVERS_FOLDER]
    stack_flags, stack_sources = _own_stack(program)
    flags += (*stack_flags, "-idirafter", _STAND_INS)
    flags += ("-idirafter", os.path.dirname(job.source))  # for <testlib.h> beside the source
    if LIBRARY_CHECKS in program.language.compile:
        flags += ("-I", _LIBCXX_CHECKS)
    if _uses_precompiled_header(program, source):
        header = str(_precompiled_header(job))
        flags += ("-I", header)
        readable.append(header)
    language = ("-x", "c++" if program.language.family == "cpp" else "c")  # `A.CPP` names none
    units = (f"{job.sources_folder}/{unit}" for unit in program.units)
    sources = (*language, *stack_sources, source, *units, "-x", "none")
    compiler = job.command((*program.language.compile, *flags), sources=sources, source=source)
    return compiler._replace(readable=(*compiler.readable, *readable))


def _complete_dependencies(job: Job, source: str) -> None:
    """Adds what `-MD` leaves out: all sources but the last, and what was precompiled."""
    program, rules = job.program, job.folder / dependencies.RULES
    if program.units or any(word.endswith(_SOURCE_ENDINGS) for word in program.language.compile):
        step = _compile_command(job, source, ("-M",))
        # `-M` takes several sources only if it may print their lists.
        words = "\0".join(step.argv)
        argv = re.sub(rf"\0-o\0?{re.escape(job.binary)}(?=\0|$)", "", words).split("\0")
        job.attempt(redirected(step._replace(argv=tuple(argv)), 1, rules))
    if _uses_precompiled_header(program, source):
        header_rules = _precompiled_header(job) / dependencies.RULES
        if header_rules.exists():
            with open(rules, "ab") as file:
                file.write(header_rules.read_bytes())


def _uses_precompiled_header(program: Program, source: str) -> bool:
    """Tests whether a lone C++ source has no macro or pragma before `<bits/stdc++.h>`."""
    if program.language.family != "cpp" or program.units:
        return False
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
        flags = ("-c", "-MD", "-MF", str(folder / dependencies.RULES))
        step = inside.command(
            (*template, *flags), sources=[str(stub)], source=str(stub), binary=str(target)
        )
        step = step._replace(readable=(*step.readable, *_search_folders(job.program)))
        if inside.attempt(step)[0].status != 0:
            target.unlink(missing_ok=True)

    key = cache.digest(compiler, repr(job.program.language))
    return dependencies.entry("headers", key, job.program.language, precompile)


def _search_folders(program: Program) -> list[str]:
    """Returns the folders in which the user's own flags have the compiler look."""
    flags = "\0".join(program.language.compile)
    return re.findall(r"\0-(?:I|L|isystem|iquote|idirafter)\0?(/[^\0]*)", flags)
