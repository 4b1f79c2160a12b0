"""Chooses which interpreter runs a Python program: the user's `python3`, or the judge's own."""

import marshal
import os
import re
import subprocess
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from judge import cache
from judge.languages import python_source, toolchains
from judge.languages.built import BuildStopped
from judge.languages.table import OWN_PYTHON, USERS_PYTHON
from judge.model.errors import JudgeError
from judge.model.program import Program

_OLDEST = (3, 8)  # that the launcher and the function driver can run in
_PROBE_TIMEOUT_S = 30
_PROBE = """
import marshal, site, sys
user = (site.getuserbase(), site.getusersitepackages()) if site.ENABLE_USER_SITE else ("", "")
facts = (tuple(sys.version_info[:3]), sys.prefix, sys.base_prefix, sys.path[1:]) + user
open(sys.argv[1], "wb").write(marshal.dumps(facts, 2))
"""
_STEERING_VARIABLES = ("HOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE")
_SUPPLIED_CONTAINERS = re.compile(rb"\bSorted(?:List|Dict|Set|KeyList)\b")  # LeetCode imports them
_IMPORT_BY_CALL = re.compile(rb"(?:__import__|import_module)\(\s*[\"'](\w+)")


class _Installation(NamedTuple):
    version: tuple[int, ...]
    prefix: str
    base_prefix: str
    search_path: list[str]
    user_base: str  # empty if it has no packages of the user's own, as in a virtual environment
    user_packages: str


def with_interpreter(program: Program, *, is_solution: bool = True) -> Program:
    """Returns a program of the `python3` row with its interpreter chosen and named.

    The judge's own Python stands in if `python3` is missing or too old, or lacks a package that
    only the judge has. It starts faster, so it also stands in where nothing would differ. A tool,
    such as a generator, uses `python3` only for the sake of a package.
    """
    language = program.language
    if language.run not in (USERS_PYTHON, OWN_PYTHON):
        return program
    packages = _packages(program)
    may_use_users = language.run == USERS_PYTHON and (is_solution or packages)
    if may_use_users and (chosen := _with_users_python(program, packages)):
        return chosen
    name = _described(sys.version_info[:3], "the judge's own")
    return program._replace(language=language._replace(run=OWN_PYTHON, interpreter=name))


def _with_users_python(program: Program, packages: set[str]) -> Program | None:
    try:
        tool = toolchains.locate(USERS_PYTHON[0])
    except (BuildStopped, JudgeError):
        return None
    if os.path.samefile(tool.path, sys.executable):
        is_same_environment = os.path.dirname(tool.path) == os.path.dirname(sys.executable)
        if is_same_environment or not packages:
            return None
    found = _installation(tool)
    if found is None or found.version < _OLDEST:
        return None
    theirs = [*found.search_path, found.user_packages or found.prefix]
    for name in packages:
        if not PathFinder.find_spec(name, theirs) and PathFinder.find_spec(name, sys.path[1:]):
            return None

    language = program.language
    readable = [f"{found.prefix}/pyvenv.cfg"]
    for prefix in dict.fromkeys((found.prefix, found.base_prefix)):
        # With `bin`, since `python3` may be a script that starts the interpreter there.
        readable += [f"{prefix}/bin", f"{prefix}/lib", f"{prefix}/lib64"]
    environment = language.environment
    if packages and os.path.isdir(found.user_packages):
        readable.append(found.user_packages)
        environment = (("PYTHONUSERBASE", found.user_base), *environment)
    language = language._replace(
        readable=(*language.readable, *readable),
        environment=environment,
        interpreter=_described(found.version, tool.path),
    )
    return program._replace(language=language)


def _described(version: tuple[int, ...], which: str) -> str:
    return f"Python {'.'.join(map(str, version))} ({which})"


def _packages(program: Program) -> set[str]:
    """Returns the names that a program imports from outside itself and the standard library."""
    names: set[str] = set()
    own = {""}
    for path, data in program.files:
        own.update(path.removesuffix(".py").split("/"))
        if path == program.entry or path.endswith(".py"):
            names.update(each.module.partition(".")[0] for each in python_source.imports(data))
            names.update(map(bytes.decode, _IMPORT_BY_CALL.findall(data)))
            if _SUPPLIED_CONTAINERS.search(data):
                names.add("sortedcontainers")
    return names - own - sys.stdlib_module_names


def _installation(tool: toolchains.Tool) -> _Installation | None:
    """Asks an interpreter about itself, once. Returns None if it does not answer."""
    variables = {name: os.environ[name] for name in _STEERING_VARIABLES if name in os.environ}

    def probe(folder: Path) -> None:
        subprocess.run(
            [tool.path, "-c", _PROBE, folder / "facts"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=folder,
            env={"PATH": os.environ.get("PATH", os.defpath), **variables},
            timeout=_PROBE_TIMEOUT_S,
            check=True,
        )

    settings = toolchains.stamp(f"{Path(tool.path).parents[1]}/pyvenv.cfg")
    try:
        entry = cache.entry(
            "pythons", cache.digest(tool.identity, settings, repr(variables)), probe
        )
    except (subprocess.SubprocessError, JudgeError):  # a broken cache is reported by the build
        return None
    return _Installation(*marshal.loads((entry / "facts").read_bytes()))
