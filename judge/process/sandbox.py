"""Runs one command, confined and measured, as often as needed."""

import math
import os
import socket
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.execution import MIB, Command, Execution, Stop
from judge.model.limits import Limits
from judge.process import access, disk_space
from judge.process.inside import scratch, wire
from judge.process.streams import Stream, copy, ready_to_read
from judge.process.zygote import BASE_ENVIRONMENT, LARGEST_STACK, Zygote, private_folder

_LEAST_STACK = 8 * MIB
_INSIDE_FOLDER = os.path.dirname(os.path.realpath(wire.__file__))
_READY_WITHIN_S = 30


class Sandbox:
    """Runs one command, each time as a fresh process in an empty scratch folder. For one thread.

    A run is stopped at `overrun` times its CPU limit. No program can read the `private` folders.
    Each run finds `files` in its folder. `wall_s` replaces the cap that follows from the limits.
    """

    def __init__(
        self,
        zygote: Zygote,
        command: Command,
        limits: Limits,
        private: tuple[str, ...] = (),
        *,
        overrun: float = 1.0,
        files: Sequence[tuple[str, bytes]] = (),
        wall_s: float | None = None,
    ) -> None:
        self._files = files
        self._zygote = zygote
        self._in_memory = bool(zygote.features["procfs"])
        self._name = os.path.basename(command.argv[0])
        self._output: Stream | None = None
        self._copied_bytes = 0
        self._has_leftovers = False
        self._scratch_bytes = int(limits.scratch_mib * MIB)
        try:
            self.folder = private_folder(zygote.folder)
        except OSError as error:
            disk_space.raise_if_full(error, zygote.folder)
            raise
        own_places = {"HOME": self.folder, "TMPDIR": self.folder}
        stack = min(max(math.ceil(limits.memory_mib) * MIB, _LEAST_STACK), LARGEST_STACK)
        setup = {
            "argv": list(command.argv),
            "environment": {**BASE_ENVIRONMENT, **own_places, **dict(command.environment)},
            "warm": command.warm,
            "interpreter": "",
            "preload": list(command.preload),
            "separate_result": command.separate_result,
            "shared_memory": command.shared_memory,
            "folder": self.folder,
            "readable": access.readable_paths(command.readable, private),
            "writable": [self.folder, *access.DEVICES, *command.writable],
            "cpu_s": limits.time_s * overrun,
            "wall_s": wall_s or limits.wall_s,
            "memory": int(limits.memory_mib * MIB),
            "unseen_memory": 0,  # what a new interpreter holds, and a fork of it does not
            "stack": min(stack, zygote.largest_stack),
            # macOS may fix the stack of a program when it is linked, whatever the limit says.
            "own_stack": stack if stack > zygote.largest_stack or sys.platform == "darwin" else 0,
            "output": int(limits.output_mib * MIB),
            "scratch": self._scratch_bytes,
            "processes": limits.processes,
            "threads": limits.threads,
        }
        if command.interpreter:
            self._channel = self._launch_in_other_python(setup, command.interpreter)
        else:
            self._channel = zygote.fork_launcher(setup)

    def _launch_in_other_python(self, setup: dict[str, Any], interpreter: str) -> socket.socket:
        """Starts a launcher that forks this interpreter, or else one that starts it each time."""
        readable = [*setup["readable"], _INSIDE_FOLDER]
        channel = self._zygote.fork_launcher(
            {**setup, "interpreter": interpreter, "readable": readable}
        )
        with suppress(EOFError, OSError, ValueError):
            if (
                ready_to_read([channel.fileno()], _READY_WITHIN_S)
                and wire.receive(channel)[0] is True
            ):
                return channel
        channel.close()
        plain = {"argv": [interpreter, *setup["argv"]], "warm": False}
        return self._zygote.fork_launcher({**setup, **plain})

    def run(self, stdin: Blob, arguments: Sequence[str] = ()) -> tuple[Execution, Blob]:
        """Runs the command, and returns its measurements and output.

        A large output is valid only until the next run.
        """
        self._drop_output()
        source = self.new_stream()
        try:
            source.fill(stdin)
            self._output = self.new_stream()
            self.start(source.descriptor, self._output.descriptor, arguments)
        except OSError as error:
            disk_space.raise_if_full(error, self._zygote.folder)
            raise
        finally:
            source.close()
        execution = self.wait()
        output = self._output.content()
        return execution._replace(output_bytes=output.size), output

    def new_stream(self) -> Stream:
        return Stream(self._zygote.folder, in_memory=self._in_memory)

    def start(
        self,
        stdin: int,
        output: int,
        arguments: Sequence[str] = (),
        *,
        kill_when_unread: bool = False,
    ) -> None:
        """Starts a run on descriptors that stay the caller's to close. Follow it with `wait`.

        With `kill_when_unread`, the run is killed once its output, a pipe, has no reader.
        """
        self._clear_leftovers()
        for name, data in self._files:
            if not os.path.lexists(f"{self.folder}/{name}"):  # a case's own file comes first
                self.copy_in(name, Blob.of(data))
        try:
            wire.send(
                self._channel,
                (list(arguments), self._copied_bytes, kill_when_unread),
                (stdin, output),
            )
        except OSError:
            self.wait()  # raises, with the launcher's own words if it left any
            raise

    def wait(self) -> Execution:
        try:
            reply = wire.receive(self._channel)[0]
        except (EOFError, OSError) as error:
            raise JudgeError(f"the launcher of {self._name} ended unexpectedly") from error
        if isinstance(reply, str):
            raise JudgeError(f"could not start {self._name}: {reply}")
        status, cpu_s, wall_s, memory, stderr, stop, ended_at, self._has_leftovers = reply
        self._copied_bytes = 0
        stopped = Stop(stop) if stop else None
        may_have_written = status or self._has_leftovers or not self._in_memory
        if may_have_written and stopped is not Stop.SCRATCH and self._lacked_space(status, stderr):
            raise disk_space.full_disk_error(os.path.dirname(self._zygote.folder), "TMPDIR")
        return Execution(status, cpu_s, wall_s, memory / MIB, 0, stderr, stopped, ended_at)

    def _lacked_space(self, status: int, stderr: bytes) -> bool:
        """Tests whether the disk gave the last run less scratch space than its limit promises."""
        if disk_space.is_full(self.folder):
            return True
        # Its temporary files may be gone by now. Its words count only if the disk bears them out.
        if status and any(sign in stderr for sign in disk_space.SIGNS):
            return disk_space.free_bytes(self.folder) < self._scratch_bytes
        return False

    def fileno(self) -> int:
        """Returns a descriptor that becomes readable when the started run has ended."""
        return self._channel.fileno()

    def copy_in(self, name: str, blob: Blob | None) -> str:
        """Puts a file, or for None a folder, in the next run's scratch folder. Returns its path."""
        self._clear_leftovers()
        path = f"{self.folder}/{name}"
        try:
            if blob is None or "/" in name:
                os.makedirs(path if blob is None else os.path.dirname(path), exist_ok=True)
            if blob is not None:
                # Exclusive, so that it never writes through a link that a resident program made.
                with open(path, "xb") as file:
                    copy(blob, file)
                self._copied_bytes += blob.size
        except OSError as error:
            disk_space.raise_if_full(error, self._zygote.folder)
            raise
        return path

    def left_file(self, name: str) -> Blob | None:
        """Returns a regular file that the last run wrote, valid until the next run.

        Ignores links.
        """
        path = f"{self.folder}/{name}"
        try:
            status = os.lstat(path)
        except OSError:
            return None
        if not stat.S_ISREG(status.st_mode) or os.path.realpath(path) != path:
            return None
        os.chmod(path, 0o600)
        return Blob(status.st_size, path=path)

    def _clear_leftovers(self) -> None:
        if self._has_leftovers:
            scratch.empty(self.folder)
            self._has_leftovers = False

    def _drop_output(self) -> None:
        if self._output:
            self._output.close()
            self._output = None

    def close(self) -> None:
        """Ends any run that is under way, and deletes the scratch folder."""
        self._channel.close()
        self._drop_output()
        try:
            scratch.empty(self.folder)
            os.rmdir(self.folder)
        except OSError:
            pass  # a dying program may still be writing; the zygote removes what is left

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
