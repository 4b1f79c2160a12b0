"""Builds Python: checks the syntax, stages the files and, for a function, adds the driver."""

import marshal
import os
import sys
import warnings
from pathlib import Path
from types import CodeType

from judge.languages import python_source
from judge.languages.built import BuildStopped, CompileFailure, driver_source, write_files
from judge.languages.job import Job
from judge.languages.table import OWN_PYTHON
from judge.model.execution import Command
from judge.model.program import Program

# Importing one of these changes nothing that a program could see, and keeps no handle on the
# standard streams. `random` is reseeded after a fork.
_PRELOADABLE = frozenset(
    {"array", "bisect", "cmath", "collections", "collections.abc", "contextlib", "copy"}
    | {"dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "graphlib"}
    | {"hashlib", "heapq", "itertools", "json", "math", "numbers", "operator", "pathlib", "queue"}
    | {"random", "re", "statistics", "string", "struct", "textwrap", "types", "typing"}
)
_SCRIPT = "_judge_main.py"
_PREPARED = "_judge_prepared"
_BYTECODE = "solution.marshal"
_SYNTAX_CHECK = """
import sys, traceback
try:
    compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError) as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
"""


def driver_files() -> list[tuple[str, bytes]]:
    """Returns the driver's modules, under the names by which they are staged."""
    return [
        ("_judge_driver.py", driver_source("python_driver.py")),
        ("_judge_names.py", driver_source("python_names.py")),
        ("_judge_values.py", driver_source("python_values.py")),
    ]


def identity(program: Program) -> list[bytes | str]:
    drivers = driver_files() if program.function else []
    return [sys.version, *(source for _, source in drivers)]


def fill(job: Job) -> None:
    program = job.program
    if program.language.compile:
        job.compile(program.language.compile)
    if _runs_in_own_python(program):
        code = _compiled(job)
        _cache_bytecode(job.sources_folder, skip=job.source)
        if program.function:
            (job.folder / _BYTECODE).write_bytes(marshal.dumps(code))
    elif program.language.run[-1] == "{source}":
        # Only that interpreter knows its own grammar.
        job.compile(
            (*program.language.run[:-1], "-c", _SYNTAX_CHECK, "{source}"), source=job.source
        )
    if program.function:
        _add_driver(job)


def command(job: Job) -> Command:
    program = job.program
    script = str(job.folder / _SCRIPT) if program.function else job.start
    modules = {
        found.module
        for name, data in program.files
        if name == program.entry or name.endswith(".py")
        for found in python_source.imports(data)
    }
    pools = any(module.startswith(("multiprocessing", "concurrent")) for module in modules)
    if program.language.run[1:] != ("{source}",):  # flags can change how a script is started
        return job.command(source=script)._replace(shared_memory=pools)
    # A helper named like any standard module could be imported by way of a preloaded one.
    home = os.path.join(os.path.dirname(program.entry), "")
    shadows = any(
        name.removeprefix(home).partition("/")[0].removesuffix(".py") in sys.stdlib_module_names
        for name, _ in program.files
        if name != program.entry
    )
    preload = [] if shadows or program.language.environment else sorted(modules & _PRELOADABLE)
    warm = Command(
        argv=(script,),
        readable=(str(job.folder), *program.language.readable),
        environment=program.language.environment,
        warm=True,
        preload=(*preload, _PREPARED) if program.function else tuple(preload),
        separate_result=program.function is not None,
        shared_memory=pools,
    )
    if _runs_in_own_python(program):
        return warm
    plain = job.command(source=script)
    if program.runs_once:
        return plain._replace(shared_memory=pools)
    return warm._replace(interpreter=plain.argv[0], readable=plain.readable)


def _runs_in_own_python(program: Program) -> bool:
    # An interpreter reads variables such as PYTHONPATH only as it starts.
    return program.language.run == OWN_PYTHON and not program.language.environment


def _compiled(job: Job) -> CodeType:
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(job.program.source, job.source, "exec", dont_inherit=True, optimize=0)
    except python_source.REFUSED as error:
        import traceback

        words = "".join(traceback.format_exception_only(error))
        if job.source not in words:
            words = f"{job.source}: {words}"
        output = job.with_user_paths(words.encode(errors="backslashreplace"))
        raise BuildStopped(CompileFailure(output)) from None


def _add_driver(job: Job) -> None:
    warm = _runs_in_own_python(job.program)
    arguments = (job.source, job.program.function, str(job.folder / _BYTECODE) if warm else "")
    prepared = f"from _judge_driver import prepare\nrun_case = prepare{arguments!a}\n"
    write_files(job.folder, [*driver_files(), (f"{_PREPARED}.py", prepared.encode())])
    if warm:
        _cache_bytecode(job.folder, skip=job.source)
    (job.folder / _SCRIPT).write_text(
        f"from {_PREPARED} import run_case\nif __name__ == '__main__':\n    run_case()\n"
    )


def _cache_bytecode(folder: Path, *, skip: str) -> None:
    """Compiles the helper modules now, since a confined run cannot write `__pycache__`."""
    for path in map(str, folder.rglob("*.py")):
        if path != skip:
            import py_compile

            with warnings.catch_warnings(action="ignore"):
                py_compile.compile(path, optimize=0, quiet=2)  # a bad helper fails when imported
