"""Screens JavaScript: one Node process runs the solution in a new context for each case."""

import re

from judge.languages.screen.server import (
    Build,
    Server,
    output_descriptor,
    server_program,
    serving,
    with_options,
)
from judge.model.program import Program

_CONTEXTS_MIB = 128  # those of old cases, which Node collects late
_WARM_UP_S = 0.2  # the first case loads Node's own modules for all
# The server turns a module's plain imports of built-in modules into calls, and no more.
_NEEDS_A_MODULE_LOADER = re.compile(rb"\bimport\s*[(.]|\bfrom\s*[\"']\.")


def can_screen(program: Program) -> bool:
    language = program.language
    if language.family == "typescript":  # which is built into one script
        return "node" in language.run[0] and language.run[-1] == "{binary}"
    is_plain_node = "node" in language.run[0] and language.run[-1] == "{source}"
    needs_loader = any(_NEEDS_A_MODULE_LOADER.search(data) for _, data in program.files)
    return is_plain_node and not language.compile and not needs_loader


def servers(program: Program, build: Build) -> list[Server]:
    words = (word for word in program.language.run[:-1] if word != "--enable-source-maps")
    node = program.language._replace(family="javascript", compile=(), run=(*words, "{source}"))
    server = build(server_program("context_server.cjs", node))
    solution = build(program)
    if not (server and solution):
        return []
    script = solution.command.argv[-1]  # for a function, its driver
    is_bundled = program.language.family == "typescript"
    source = f"{solution.folder}/program.cjs" if is_bundled else solution.source
    command = serving(server, solution, output_descriptor(program), script, source)
    command = with_options(command, 1, "--single-threaded-gc")  # the other cores are busy too
    return [Server(command, (), _CONTEXTS_MIB, _WARM_UP_S, has_timer=False)]
