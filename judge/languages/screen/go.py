"""Screens Go. Its runtime cannot be forked, so a small server starts the program for each case."""

from judge.languages.screen.server import Build, Server, output_descriptor, server_program, serving
from judge.model.program import Program

_SERVER_MIB = 32


def can_screen(program: Program) -> bool:
    return program.language.run == ("{binary}",)


def servers(program: Program, build: Build) -> list[Server]:
    solution = build(program)
    server = build(server_program("spawn_server.go", program.language))
    if not (server and solution):
        return []
    command = serving(server, solution, output_descriptor(program), *solution.command.argv)
    # A runtime that is to use one core starts fewer threads.
    command = command._replace(environment=(("GOMAXPROCS", "1"), *command.environment))
    return [Server(command, (), _SERVER_MIB, has_timer=False)]
