"""Screens C, C++ and Rust: the program is linked with a server that forks it for each case."""

import re
import sys

from judge.languages.screen.server import Build, Server, output_descriptor, server_program
from judge.model.program import Language, Program

# Constructors that use one of these would give every case the same seed, start time or mapping
# of the input, or would start a thread that no fork has.
_RUNS_ONCE_BADLY = re.compile(
    rb"::now\b|\b(?:time|clock|clock_gettime|gettimeofday|getpid|mmap|fstat|pread|async)\s*\("
    rb"|rdtsc|random_device|thread\b|pthread_create"
)
_STATIC_RUST = ("-Ctarget-feature=+crt-static", "-Clink-arg=-Wl,--wrap=pthread_getattr_np")


def can_screen(program: Program) -> bool:
    return program.language.run == ("{binary}",)


def servers(program: Program, build: Build, flags: tuple[str, ...] = ()) -> list[Server]:
    """Builds the program again, with the fork server and any further compiler `flags`."""
    language = program.language
    is_rust = language.family == "rust"
    compiler = "cc" if is_rust else language.compile[0]  # rustc links with cc
    to_object = (compiler, "-O2", "-fPIC", "-c", "-x", "c", "-o", "{binary}", "{source}")
    object_language = Language("object", (), run=("{binary}",), compile=to_object)
    if not (fork_server := build(server_program("fork_server.c", object_language))):
        return []

    # As a linker's argument it comes last, and stays out of the precompiled header's build.
    path = fork_server.command.argv[0]
    flags += (f"-Clink-arg={path}",) if is_rust else ("-Xlinker", path)
    for linking in _linking_choices(language):
        linked = language._replace(
            compile=(*language.compile, *flags, *linking),
            readable=(*language.readable, fork_server.folder),
        )
        if built := build(program._replace(language=linked)):
            environment = (*built.command.environment, *_settings(program))
            return [Server(built.command._replace(environment=environment))]
    return []


def has_sanitizers(language: Language) -> bool:
    return any(word.startswith("-fsanitize") for word in language.compile)


def _linking_choices(language: Language) -> list[tuple[str, ...]]:
    """Lists the link flags to try, static first, as that makes a fork cheaper."""
    if sys.platform != "linux" or has_sanitizers(language):
        return [()]
    return [_STATIC_RUST if language.family == "rust" else ("-static",), ()]


def _settings(program: Program) -> list[tuple[str, str]]:
    settings = [("JUDGE_SCREEN_OUTPUT", output_descriptor(program)), ("LD_BIND_NOW", "1")]
    if not any(_RUNS_ONCE_BADLY.search(data) for _, data in program.files):
        settings.append(("JUDGE_SCREEN_AFTER_CONSTRUCTORS", "1"))
    return settings
