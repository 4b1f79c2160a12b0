"""Turns a `Program` into a `Command`, through a cache entry that holds all that it needs."""

import codecs
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from judge import cache
from judge.languages import dependencies, toolchains
from judge.languages.built import (
    BuildStopped,
    Built,
    CompileFailure,
    MissingToolchain,
    compile_error,
    stage,
)
from judge.languages.job import Job, is_tool, substitute
from judge.model.execution import Command
from judge.model.limits import Limits
from judge.model.program import Program
from judge.version import VERSION

if TYPE_CHECKING:
    from judge.process.zygote import Zygote

__all__ = ["Built", "CompileFailure", "MissingToolchain", "build", "with_limits"]

# The module that builds each family, imported only when a program needs it.
_BUILDERS = {
    "python": "python",
    "c": "native",
    "cpp": "native",
    "java": "java",
    "javascript": "javascript",
    "rust": "rust",
    "go": "go",
    "typescript": "typescript",
    "kotlin": "kotlin",
    "scripts": "scripts",
}
FAMILIES_WITH_DRIVER = tuple(family for family in _BUILDERS if family != "scripts")
_READS_ONLY_UTF8 = ("java", "javascript", "typescript", "kotlin")
_RUNTIME_MIB = 32  # what a JVM or Node holds besides its heap
_YOUNG_HEAP_MIB = 16  # what Node's heap holds besides its old space


class _Builder(Protocol):
    def identity(self, program: Program) -> list[bytes | str]:
        """Returns what else the build depends on, besides the program and its toolchain."""

    def fill(self, job: Job) -> None:
        """Builds the program in a cache entry that already holds its sources."""

    def command(self, job: Job) -> Command:
        """Returns the command that starts the built program."""


def build(
    program: Program, zygote: "Zygote", *, private: tuple[str, ...] = ()
) -> Built | CompileFailure | MissingToolchain:
    """Builds a program, or finds it in the cache. Safe to call from any thread or process.

    No compiler can read the folders in `private`.
    """
    language = program.language
    name = _BUILDERS.get(language.family, "plain")
    builder = cast(_Builder, import_module(f"judge.languages.{name}"))

    def fill(folder: Path) -> None:
        _refuse_unbuildable(program)
        stage(program, folder)
        builder.fill(Job(program, folder, zygote, tuple(private)))

    try:
        words = (*language.compile[:1], language.run[0])
        key = cache.digest(
            VERSION,
            str(cache.cache_folder()),  # an entry holds its own path
            cache.program_digest(program),
            *(toolchains.locate(word).identity for word in words if is_tool(word)),
            *builder.identity(program),
        )
        job = Job(program, dependencies.entry("builds", key, language, fill), zygote)
        return Built(builder.command(job), str(job.folder), job.source)
    except BuildStopped as stopped:
        return stopped.outcome


def with_limits(command: Command, limits: Limits) -> Command:
    """Fills in the placeholders by which a runtime sizes its heap and its stack."""
    if not any("{" in word for word in command.argv):
        return command
    memory_mib = max(16, int(limits.memory_mib))
    stack_mib = min(memory_mib, 1024)  # the most that a JVM accepts
    heap_mib = max(memory_mib - _RUNTIME_MIB, memory_mib // 2)
    values = {
        "memory_mib": memory_mib,
        "heap_mib": heap_mib,
        "half_heap_mib": heap_mib // 2,
        "old_heap_mib": max(heap_mib - _YOUNG_HEAP_MIB, memory_mib // 2),
        "stack_mib": stack_mib,
        "stack_kib": (stack_mib - 1) * 1024,  # short of the real end, so an overflow is reported
    }
    text = {name: str(value) for name, value in values.items()}
    return command._replace(argv=tuple(substitute(word, text) for word in command.argv))


def _refuse_unbuildable(program: Program) -> None:
    if program.source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise compile_error(program, "this file is saved as UTF-16; save it as UTF-8")
    # These would read each such byte as U+FFFD, and so change the program's strings unnoticed.
    if program.language.family in _READS_ONLY_UTF8 and not program.source.isascii():
        from judge.languages.signatures import undecodable_line

        if line := undecodable_line(program.source):
            raise compile_error(program, f"line {line} is not UTF-8; save this file as UTF-8")
