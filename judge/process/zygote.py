"""The judge's handle on the small interpreter from which every program is started."""

import os
import resource
import site
import socket
import subprocess
import sys
import threading
import weakref
from functools import cached_property
from typing import Any, Self

from judge.model.errors import JudgeError
from judge.model.execution import MIB
from judge.process.inside import wire
from judge.process.protections import Protection, protections_from

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
BASE_ENVIRONMENT = {
    "LANG": "C.UTF-8",
    "PATH": "/usr/local/bin:/usr/bin:/bin",
    "PYTHONHASHSEED": "0",  # so that a set of strings has the same order on every run
}

# The kernel leaves room for the stack when a program is loaded, and a fork is not loaded again.
# So the zygote starts with the largest stack that a launcher may ask for.
LARGEST_STACK = 8 << 30


class Zygote:
    """A small interpreter that forks launchers. It gets ready in the background. Thread-safe.

    `switched_off` names features to do without, to test the portable path: "landlock", "seccomp",
    or "linux" for all. By default they come from JUDGE_SWITCH_OFF, separated by commas.
    """

    def __init__(self, switched_off: str | None = None) -> None:
        if switched_off is None:
            switched_off = os.environ.get("JUDGE_SWITCH_OFF", "")
        self._lock = threading.RLock()
        self._launchers: weakref.WeakSet[socket.socket] = weakref.WeakSet()
        self._channel, theirs = socket.socketpair()
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        stack = LARGEST_STACK if hard == resource.RLIM_INFINITY else min(hard, LARGEST_STACK)
        raise_stack = f'ulimit -S -s {stack >> 10} 2>/dev/null; exec "$@"'
        script = f"{PACKAGE_FOLDER}/process/inside/start.py"
        arguments = [os.path.dirname(PACKAGE_FOLDER), str(theirs.fileno()), switched_off]
        with theirs:
            self._process = subprocess.Popen(
                ["/bin/sh", "-c", raise_stack, "sh", sys.executable, script, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=_interpreter_environment(),
                cwd="/",
                # Out of reach of Ctrl-C and of signals to the judge's group: it must clear up.
                start_new_session=True,
            )
        try:
            self.folder = private_folder(os.path.realpath(os.environ.get("TMPDIR") or "/tmp"))
        except OSError as error:
            self.close()
            raise JudgeError(
                f"{os.path.dirname(error.filename)}: {error.strerror}; "
                "set TMPDIR to a folder that you can write to"
            ) from error
        wire.send(self._channel, self.folder)  # the zygote removes it at the end
        self._greeting: tuple[dict[str, int], int] | None = None

    def _handshake(self) -> tuple[dict[str, int], int]:
        with self._lock:
            if self._greeting is None:
                self._greeting = self._receive()
            return self._greeting

    @property
    def features(self) -> dict[str, int]:
        return self._handshake()[0]

    @property
    def largest_stack(self) -> int:
        size = self._handshake()[1]
        return LARGEST_STACK if size == resource.RLIM_INFINITY else size

    @cached_property
    def protections(self) -> tuple[Protection, ...]:
        return protections_from(self.features)

    def machine_limitations(self, memory_mib: float) -> tuple[str, ...]:
        """Lists what this machine cannot give to programs with that memory limit."""
        notes = []
        if missing := [each.name for each in self.protections if not each.in_force]:
            notes.append(
                f"this system lacks some protections ({', '.join(missing)}): "
                "judge only code that you trust, and see `judge doctor`"
            )
        if self.largest_stack < memory_mib * MIB:
            notes.append(
                f"the stack is {self.largest_stack // MIB} MiB, less than the memory limit: "
                "this system allows no more (ulimit -Hs), though CPython, C, C++ and Java "
                "get a stack of their own"
            )
        return tuple(notes)

    def fork_launcher(self, setup: dict[str, Any]) -> socket.socket:
        """Starts a launcher, and returns its channel. Closing that ends it and its program."""
        # A group from outside this PID namespace reads as 0, which in a call means "my own".
        protected = [os.getpid(), os.getpgrp() or os.getpid()]
        setup = {**setup, "features": self.features, "protected": protected}
        ours, theirs = socket.socketpair()
        with self._lock, theirs:
            try:
                wire.send(self._channel, setup, [theirs.fileno()])
            except OSError as error:
                raise JudgeError(f"the judge's launcher has gone: {error}") from error
            self._receive()
            self._launchers.add(ours)
        return ours

    def _receive(self) -> Any:
        try:
            return wire.receive(self._channel)[0]
        except (EOFError, OSError) as error:
            raise JudgeError("the judge's launcher ended unexpectedly") from error

    def close(self) -> None:
        """Ends every program. A thread that is waiting for one gets a JudgeError."""
        with self._lock:
            for channel in (*self._launchers, self._channel):
                try:  # noqa: SIM105
                    channel.shutdown(socket.SHUT_RDWR)
                except OSError:
                    pass  # already closed
            self._channel.close()
        self._process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def private_folder(parent: str) -> str:
    """Makes a folder as `tempfile.mkdtemp` does, without the time that its imports take."""
    os.mkdir(path := f"{parent}/judge-{os.urandom(8).hex()}", 0o700)
    return path


def _interpreter_environment() -> dict[str, str]:
    """Returns the few variables that Python needs to start and find its packages."""
    needed = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
    inherited = {name: os.environ[name] for name in needed if name in os.environ}
    # With lazy binding, every fork would look up the same C functions again.
    return {
        **BASE_ENVIRONMENT,
        **inherited,
        "PYTHONUSERBASE": site.getuserbase(),
        "LD_BIND_NOW": "1",
    }
