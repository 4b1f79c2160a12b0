"""Finds the screening servers for a solution, by its language's family."""

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import Protocol, cast

from judge.languages.data_files import data_files
from judge.languages.screen.server import Build, Server
from judge.model.program import Program

# The module that screens each family, imported only when a program needs it.
_MODULES = {
    "python": "python",
    "c": "native",
    "cpp": "native",
    "rust": "native",
    "java": "java",
    "kotlin": "java",
    "javascript": "javascript",
    "typescript": "javascript",
    "go": "go",
}


class _Family(Protocol):
    def can_screen(self, program: Program) -> bool:
        """Tests whether a server may suit the program, without building anything."""

    def servers(self, program: Program, build: Build) -> Sequence[Server]:
        """Builds the program's servers."""


@lru_cache(maxsize=256)
def can_screen(program: Program) -> bool:
    """Tests whether a server may suit the program, without building anything."""
    if data_files(program):  # only a fresh process finds them in its folder
        return False
    if program.start:  # the servers load the solution's own main file
        return False
    return program.language.family in _MODULES and _family(program).can_screen(program)


def servers(program: Program, build: Build) -> Sequence[Server]:
    """Builds the servers to try in turn, the fastest first. With none, use fresh processes."""
    return _family(program).servers(program, build)


def _family(program: Program) -> _Family:
    name = _MODULES[program.language.family]
    return cast(_Family, import_module(f"judge.languages.screen.{name}"))
