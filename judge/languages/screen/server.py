"""How to start a screening server, and what the modules for each language share."""

import os
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from judge.languages.built import Built
from judge.model.execution import Command
from judge.model.program import Language, Program

# Builds a program, or returns None if it cannot be built.
Build = Callable[[Program], Built | None]


class Server(NamedTuple):
    """A command that speaks the screening protocol for one solution."""

    command: Command
    files: tuple[tuple[str, bytes], ...] = ()  # put in its folder, for it to read as it starts
    extra_memory_mib: int = 0  # what its runtime needs over many cases, beyond the limit of one
    warm_up_s: float = 0.0  # added to the timeout of its first case
    has_timer: bool = True  # it ends a slow case itself, and so need not be killed


@cache
def server_program(name: str, language: Language, *helpers: tuple[str, bytes]) -> Program:
    """Returns one of the files in `servers/` as a program in that language."""
    with open(os.path.join(os.path.dirname(__file__), "servers", name), "rb") as file:
        return Program(name, language, name, ((name, file.read()), *helpers))


def serving(server: Built, solution: Built, *arguments: str) -> Command:
    """Returns the server's command, with the solution's readable paths and output settings."""
    return server.command._replace(
        argv=(*server.command.argv, *arguments),
        readable=(*server.command.readable, *solution.command.readable),
        separate_result=solution.command.separate_result,
        shared_memory=solution.command.shared_memory,
    )


def with_options(command: Command, before: int, *options: str) -> Command:
    """Adds options for a runtime, before the word at that position."""
    return command._replace(argv=(*command.argv[:before], *options, *command.argv[before:]))


def output_descriptor(program: Program) -> str:
    """Returns the descriptor to which the program writes what is judged."""
    return "3" if program.function else "1"
