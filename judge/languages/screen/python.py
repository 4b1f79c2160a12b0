"""Screens Python and PyPy: in one process if the solution's effects can be undone, or in forks."""

import os
import re
import sys

from judge.languages import python_source
from judge.languages.python import driver_files
from judge.languages.screen.server import Build, Server, server_program, serving
from judge.model.program import Program

# All that a program can change in these modules is reset or noticed by the server, or is one of
# the `_LASTING_EFFECTS`.
_RESETTABLE = frozenset(
    {"__future__", "abc", "array", "atexit", "bisect", "builtins", "cmath", "collections"}
    | {"collections.abc", "contextlib", "copy", "dataclasses", "datetime", "decimal", "enum"}
    | {"fractions", "functools", "gc", "graphlib", "hashlib", "heapq", "io", "itertools", "json"}
    | {"math", "numbers", "operator", "os", "os.path", "queue", "random", "re", "sortedcontainers"}
    | {"statistics", "string", "struct", "sys", "textwrap", "threading", "time", "types", "typing"}
)
# By module, the names that end the process, or use state of it that the server cannot reset.
_LASTING_EFFECTS = {
    "abc": "register",
    "collections": "register",
    "decimal": "BasicContext DefaultContext ExtendedContext",
    "gc": "callbacks freeze set_debug set_threshold",
    "numbers": "register",
    "os": "_exit chdir closerange fork nice putenv register_at_fork umask unsetenv",
    "sys": "addaudithook modules setprofile setswitchinterval settrace",
    "time": "process_time process_time_ns thread_time thread_time_ns tzset",
}
# These import a module that the source does not show, or run a case's code during a later one.
_UNPREDICTABLE = re.compile(rb"\b(?:exec|__del__|__import__(?!\([\"']sys[\"']\)))\b")
_GARBAGE_MIB = 128  # PyPy collects late


def can_screen(program: Program) -> bool:
    # The server has imported the standard module that such a helper would replace.
    shadows = not _helpers(program).isdisjoint(sys.stdlib_module_names)
    return program.language.run[-1] == "{source}" and not shadows


def servers(program: Program, build: Build) -> list[Server]:
    server = build(server_program("python_server.py", program.language, *driver_files()))
    solution = build(program)
    if not (server and solution):
        return []

    sources = [data for name, data in program.files if _is_source(program, name)]
    imported = {found.module for data in sources for found in python_source.imports(data)}
    helpers = {"", *_helpers(program)}
    libraries = {name for name in imported if name.partition(".")[0] not in helpers}
    modes = ["fork"]
    if libraries <= _RESETTABLE and not _has_lasting_effects(b"\n".join(sources)):
        is_seeded = any(b"seed" in data or b"setstate" in data for data in sources)
        modes.insert(0, "reset-and-seed" if is_seeded else "reset")
    arguments = (solution.source, program.function or "", *sorted(libraries & _RESETTABLE))
    extra_mib = 0 if program.language.run[0] == "{python}" else _GARBAGE_MIB
    return [
        Server(serving(server, solution, mode, *arguments), extra_memory_mib=extra_mib)
        for mode in modes
    ]


def _has_lasting_effects(source: bytes) -> bool:
    words = set(re.findall(r"\w+", python_source.text_of(source)))
    names = (
        name
        for module in words & _LASTING_EFFECTS.keys()
        for name in _LASTING_EFFECTS[module].split()
    )
    return not words.isdisjoint(names) or _UNPREDICTABLE.search(source) is not None


def _is_source(program: Program, name: str) -> bool:
    return name == program.entry or name.endswith(".py")


def _helpers(program: Program) -> set[str]:
    """Returns the names by which the program can import its own modules and packages."""
    home = os.path.join(os.path.dirname(program.entry), "")
    return {
        name.removeprefix(home).partition("/")[0].removesuffix(".py")
        for name, _ in program.files
        if name != program.entry and name.endswith(".py")
    }
