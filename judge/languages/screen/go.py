"""Screens Go: in one process that resets its globals, or else with a process for each case.

Go's runtime cannot be forked.
"""

import re

from judge.languages import go_function
from judge.languages.python_source import text_of
from judge.languages.screen.go_globals import restartable, with_exit_redirected
from judge.languages.screen.server import Build, Server, output_descriptor, server_program, serving
from judge.model.program import Program

_SERVER_MIB = 32
# Packages that keep no state from one case to the next, but for the uses below and a random seed.
_STATELESS = (
    "bufio bytes cmp container/heap container/list container/ring errors fmt index/suffixarray io "
    "io/ioutil iter maps math math/big math/bits math/cmplx math/rand math/rand/v2 os reflect "
    "regexp runtime/debug slices sort strconv strings sync time unicode unicode/utf8 unsafe"
)
_LASTING_EFFECTS = re.compile(
    r"\bgo\s+[\w(]|\.Close\b|//go:|[\w.] +\"(?:os|runtime/debug)\"|\bdebug\.(?!SetMaxStack\b)"
    r"|\bos\.(?!Std(?:in|out|err)\b(?!\s*=)|(?:File|Exit|Getenv|LookupEnv)\b)"
    r"|\b(?:bufio|io|strconv|time|unicode)\.[A-Z]\w*\s*=(?!=)"  # as in `time.Local = zone`
)
# Before Go 1.20, `math/rand` gives every process the same numbers.
_RESEED = """package main

import (
	judgeRand "math/rand"
	judgeRuntime "runtime"
)

func init() {
	if version := judgeRuntime.Version(); version >= "go1.18" && version < "go1.20" {
		judgeRand.Seed(1)
	}
}
"""


def can_screen(program: Program) -> bool:
    return program.language.run == ("{binary}",)


def servers(program: Program, build: Build) -> list[Server]:
    if not (solution := build(program)):
        return []
    found = []
    if (resident := _resident(program)) and (server := build(resident)):
        found.append(serving(server, solution, output_descriptor(program)))
    if server := build(_server(program, "judgeSpawn", {})):
        found.append(serving(server, solution, output_descriptor(program), *solution.command.argv))
    one_core = ("GOMAXPROCS", "1")  # and so fewer threads
    commands = (each._replace(environment=(one_core, *each.environment)) for each in found)
    return [Server(command, (), _SERVER_MIB, has_timer=False) for command in commands]


def _resident(program: Program) -> Program | None:
    """Returns the solution and the server as one program, if its state can be reset."""
    text = text_of(go_function.completed(program, b"") if program.function else program.source)
    header = re.split(r"(?m)^(?:func|type|var|const)\b", text)[0]
    packages = set(re.findall(r'["`]([\w/.]+)["`]', header))
    if program.units or not packages <= set(_STATELESS.split()):
        return None
    if _LASTING_EFFECTS.search(text.replace('import "', '"')):
        return None
    if "os" in packages:
        text = with_exit_redirected(text)
    texts = [text, text_of(go_function.driver(program))] if program.function else [text]
    if "math/rand" in packages:
        texts.insert(0, _RESEED)
    sources, steps = {}, []
    for place, each in enumerate(texts):
        if not (rewritten := restartable(each, f"judgeFile{place}")):
            return None
        sources[f"file{place}.go"] = rewritten[0].encode()
        steps += rewritten[1]
    return _server(program, f"func() bool {{ return judgeInProcess({', '.join(steps)}) }}", sources)


def _server(program: Program, run_case: str, sources: dict[str, bytes]) -> Program:
    server = server_program("server.go", program.language)
    main = server.source + f"\nfunc main() {{ judgeServe({run_case}) }}\n".encode()
    return server._replace(files=((server.entry, main), *sources.items()), units=tuple(sources))
