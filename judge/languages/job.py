"""One program in its cache entry: fills in command templates, and runs compilers confined."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.cache import cache_folder
from judge.languages import toolchains
from judge.languages.built import (
    SOURCES,
    BuildStopped,
    CompileFailure,
    MissingToolchain,
    staged_entry,
)
from judge.languages.diagnostics import with_needed_version, with_user_paths
from judge.model.blob import Blob
from judge.model.errors import ToolError
from judge.model.execution import Command, Execution, Stop
from judge.model.limits import Limits
from judge.model.program import Program

if TYPE_CHECKING:
    from judge.process.zygote import Zygote

BUILD_LIMITS = Limits(time_s=60, memory_mib=4096, output_mib=1024, scratch_mib=4096, processes=256)
_SHOWN_BYTES = 64 << 10
# How a full disk shows in a linker that maps its output, and in a JVM that dumps its classes.
_FAILED_WRITES = (b"Bus error", b"SIGBUS", b"Unable to write to shared archive")
_NOT_STARTED = (126, 127)  # the statuses of the shell and the dynamic loader
# macOS has a stub for each tool that is not installed. These start all that one prints.
_STUB_WORDS = (
    rb"(?:The operation couldn\S+t be completed\. )?(?:Unable to locate a|No) Java [Rr]untime"
    rb"|xcode-select: |xcrun: error: "
)
_EXCEEDED = {
    Stop.CPU: f"{BUILD_LIMITS.time_s:g} s of CPU time",
    Stop.WALL: f"{BUILD_LIMITS.wall_s:g} s",
    Stop.MEMORY: f"{BUILD_LIMITS.memory_mib:g} MiB of memory",
    Stop.OUTPUT: f"{BUILD_LIMITS.output_mib:g} MiB of output",
    Stop.SCRATCH: f"{BUILD_LIMITS.scratch_mib:g} MiB of temporary files",
    Stop.PROCESSES: f"{BUILD_LIMITS.processes} processes",
}


class Job(NamedTuple):
    program: Program
    folder: Path
    zygote: "Zygote"
    private: tuple[str, ...] = ()

    @property
    def sources_folder(self) -> Path:
        return self.folder / SOURCES

    @property
    def source(self) -> str:
        return f"{self.sources_folder}/{staged_entry(self.program)}"

    @property
    def start(self) -> str:
        """The file where a run starts: the grader, or else the program's own main file."""
        return f"{self.sources_folder}/{self.program.start}" if self.program.start else self.source

    @property
    def binary(self) -> str:
        return f"{self.folder}/program"

    def with_user_paths(self, text: bytes) -> bytes:
        return with_user_paths(text, self.program, str(self.folder))

    def command(
        self, template: Sequence[str] = (), *, sources: Sequence[str] = (), **values: str
    ) -> Command:
        """Fills in a command template; by default the language's `run`."""
        language = self.program.language
        template = template or language.run
        values = {
            "source": self.start,
            "binary": self.binary,
            "folder": os.path.dirname(self.source),
            **values,
        }
        units = (f"{self.sources_folder}/{unit}" for unit in self.program.units)
        own = (self.source,) if self.program.start else ()
        all_sources = sources or tuple(dict.fromkeys((values["source"], *own, *units)))
        argv: list[str] = []
        for word in template:
            argv += all_sources if word == "{sources}" else [substitute(word, values)]
        readable = (str(self.folder), *language.readable)
        if is_tool(template[0]):
            tool = toolchains.locate(template[0])
            argv[0] = tool.path
            readable += tool.readable
        return Command(
            tuple(argv),
            readable,
            environment=language.environment,
            separate_result=self.program.function is not None,
        )

    def compile(
        self, template: Sequence[str], *, sources: Sequence[str] = (), **values: str
    ) -> None:
        """Runs one step of a build, whose failure is the program's compile error."""
        self.require(*self.attempt(self.command(template, sources=sources, **values)))

    def attempt(self, command: Command, stdin: bytes = b"") -> tuple[Execution, bytes]:
        """Runs a tool that may write in the entry.

        Returns how it ended, and the start of its output.
        """
        from judge.process.sandbox import Sandbox

        # A compiler finds its assembler and linker on PATH. The first error matters most, and
        # only the end of stderr is kept, so the shell joins it to stdout.
        path = f"{os.path.dirname(command.argv[0])}:{os.environ.get('PATH', os.defpath)}"
        confined = command._replace(
            argv=("/bin/sh", "-c", 'exec "$@" 2>&1', "sh", *command.argv),
            writable=(str(self.folder), *command.writable),
            environment=(("PATH", path), *command.environment),
            separate_result=False,
        )
        with Sandbox(self.zygote, confined, BUILD_LIMITS, private=self.private) as box:
            execution, output = box.run(Blob.of(stdin))
            words = output.read(_SHOWN_BYTES) + execution.stderr
        self._raise_if_out_of_space(execution, words)
        return execution, words

    def _raise_if_out_of_space(self, execution: Execution, words: bytes) -> None:
        """Raises JudgeError if a tool lacked disk space, so that this is no compile error."""
        from judge.process import disk_space

        # A tool that fails deletes what it wrote, so only its words may be left to show the cause.
        # Compilers also quote the program's own text, which proves nothing.
        complained = execution.status != 0 and any(
            sign in words and not any(sign in data for _, data in self.program.files)
            for sign in (*disk_space.SIGNS, *_FAILED_WRITES)
        )
        if not complained and not disk_space.is_full(str(self.folder)):
            return
        temporary = os.path.dirname(self.zygote.folder)
        if disk_space.free_bytes(temporary) < disk_space.free_bytes(str(self.folder)):
            raise disk_space.full_disk_error(temporary, "TMPDIR")
        raise disk_space.full_disk_error(str(cache_folder()), "JUDGE_CACHE_DIR")

    def make_executable(self, path: str) -> None:
        """Sets a file's executable bit, which a confined tool cannot. Leaves links alone."""
        if os.path.isfile(path) and os.path.realpath(path) == path:
            os.chmod(path, 0o755)

    def require(self, execution: Execution, output: bytes) -> None:
        if execution.stopped:
            output += f"\nThe build was stopped at {_EXCEEDED[execution.stopped]}.\n".encode()
        elif execution.status == 0:
            return
        elif re.match(_STUB_WORDS, output):
            words = output.decode(errors="replace").splitlines()[0]
            reason = f"the tools for {self.program.language.name} are not installed: {words}"
            raise BuildStopped(MissingToolchain(reason))
        elif self._is_compiler_broken(execution, output):
            said = f"could not work (status {execution.status}); see `judge doctor`"
            words = output.decode(errors="replace").rstrip()
            raise ToolError(f"the compiler for {self.program.language.name} {said}", words)
        elif not output.strip():
            output = f"The build ended with status {execution.status} and no message.\n".encode()
        raise BuildStopped(CompileFailure(with_needed_version(self.with_user_paths(output))))

    def _is_compiler_broken(self, execution: Execution, output: bytes) -> bool:
        """Tests for what no known compiler does over a mistake: fail silently, or not start."""
        if self.program.language.family in ("", "scripts"):
            return False
        return execution.status in _NOT_STARTED or not output.strip()


def redirected(command: Command, descriptor: int, path: Path) -> Command:
    """Returns the command with one of its descriptors appending to a file."""
    shell = ("/bin/sh", "-c", f'PATH="${{1%/*}}:$PATH"; exec "$@" {descriptor}>>"$0"', str(path))
    return command._replace(argv=(*shell, *command.argv))


def is_tool(word: str) -> bool:
    """Tests whether a template's first word names an installed program, not a built one."""
    return word == "{python}" or "{" not in word


def substitute(word: str, values: dict[str, str]) -> str:
    """Fills in the `{placeholders}` in one word of a template."""
    if "{" not in word:
        return word
    return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), word)
