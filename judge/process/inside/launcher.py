"""Runs one command again and again, confined, and reports the facts of each run."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import os
import select
import sys
import time

from judge.process.inside import family, scratch, stderr, warm, wire
from judge.process.inside.watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _socket import socket
    from collections.abc import Callable
    from typing import Any, NoReturn

_FIRST_LOOK_S = 0.01  # most runs are over by then, and never pay for a watchdog
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
_IGNORED_BY_PYTHON = (_signal.SIGPIPE, _signal.SIGXFSZ)
# The script lies under `serve`, `_serve`, `_run` and `_start` here, and `Script.run`. Below those
# are start.py with the zygote's `serve` and `_fork_launcher`; or guest.py with its `_serve`; or
# nothing but the start of a thread.
_FRAMES_UNDER_SCRIPT, _FRAMES_UNDER_GUEST_SCRIPT, _FRAMES_IN_THREAD = 8, 7, 6


class Launcher:
    """Serves one command.

    `confine` is None in another Python, which was confined before it started. Without `pidfd_open`,
    SIGCHLD tells that a run has ended.
    """

    def __init__(
        self,
        channel: socket,
        setup: dict[str, Any],
        modules_at_start: set[str],
        confine: Callable[[dict[str, Any]], int] | None,
        pidfd_open: Callable[[int], int] | None,
    ) -> None:
        self._channel = channel
        self._setup = setup
        self._adopts = setup["features"]["subreaper"]
        self._pidfd_open = pidfd_open
        self._child_signals = -1 if pidfd_open else _pipe_of_child_signals()
        self._script = None
        # A fork writes here only before its script starts, so no script can blame the judge.
        self._failures, self._failures_in = os.pipe()
        if setup["warm"]:
            self._hidden = warm.preload(setup["argv"][0], setup["preload"], modules_at_start)
        self._descriptors = confine(setup) if confine else setup["descriptors"]
        self._own_stack = 0
        if setup["warm"]:
            frames = _FRAMES_UNDER_SCRIPT if confine else _FRAMES_UNDER_GUEST_SCRIPT
            in_pypy = not confine and sys.implementation.name == "pypy"
            if setup["own_stack"] and not in_pypy:
                self._own_stack, frames = setup["own_stack"], _FRAMES_IN_THREAD
            kind = warm.PyPyScript if in_pypy else warm.Script
            self._script = kind(setup["argv"], setup["preload"], frames)

    def serve(self) -> None:
        """Runs the command on each request, until the judge closes the channel."""
        if self._own_stack:
            self._serve_from_thread()
        try:
            self._serve()
        except (EOFError, ConnectionError):
            pass
        except Exception as error:
            wire.send(self._channel, f"{type(error).__name__}: {error}")

    def _serve_from_thread(self) -> NoReturn:
        """Serves from a thread with a large stack. In each fork, that thread is the main one."""

        def serve_and_exit() -> None:
            try:
                _thread.stack_size(0)
                self.serve()
            finally:
                os._exit(0)

        _thread.stack_size(self._own_stack)
        self._own_stack = 0
        _thread.start_new_thread(serve_and_exit, ())
        while True:
            _signal.pause()

    def _serve(self) -> None:
        while True:
            (arguments, lent_bytes, kill_when_unread), streams = wire.receive(self._channel)
            facts = self._run(
                arguments, streams, self._setup["scratch"] + lent_bytes, kill_when_unread
            )
            # Only now does the other side of a dialogue see end of file, so the recorded times
            # show which side ended first.
            for stream in streams:
                os.close(stream)
            wire.send(self._channel, facts)
            if self._script:
                self._script.between_runs(wall_s=facts[2])

    def _run(
        self, arguments: list[str], streams: list[int], scratch_room: int, kill_when_unread: bool
    ) -> tuple[Any, ...]:
        setup = self._setup
        errors, errors_in = os.pipe()
        stdin, output = streams
        if setup["separate_result"]:
            descriptors = [stdin, errors_in, errors_in, output]
        else:
            descriptors = [stdin, output, errors_in]
        started = time.monotonic()
        pid = self._start(arguments, descriptors)
        run = _Run(setup, pid, errors, [output] if kill_when_unread else [], not self._pidfd_open)
        try:
            exit_notice = self._pidfd_open(pid) if self._pidfd_open else self._child_signals
            run.wait(self._channel.fileno(), exit_notice, started, streams, scratch_room)
        finally:
            ended = time.monotonic()
            run.end(adopts=self._adopts)
        if self._pidfd_open:
            os.close(exit_notice)
        if run.status == 1 and select.select([self._failures], (), (), 0)[0]:
            raise OSError(os.read(self._failures, 4096).decode())
        os.close(errors_in)
        run.drain_errors(blocking=self._adopts)
        os.close(errors)
        used_scratch = bool(os.listdir(setup["folder"]))
        if used_scratch and not run.stopped and scratch.exceeds(setup["folder"], scratch_room):
            run.stopped = "scratch"
        words = run.cut_report + run.stderr
        memory = run.memory + setup["unseen_memory"]
        measured = (run.status, run.cpu_s, ended - started, memory, words, run.stopped)
        return (*measured, ended, used_scratch)

    def _start(self, arguments: list[str], descriptors: list[int]) -> int:
        """Starts the program with `descriptors` as its 0, 1, 2 and so on.

        Each must be 4 or above.
        """
        if self._script is None:
            argv = [*self._setup["argv"], *arguments]
            return os.posix_spawn(
                argv[0],
                argv,
                self._setup["environment"],
                file_actions=[(os.POSIX_SPAWN_DUP2, fd, at) for at, fd in enumerate(descriptors)],
                setpgroup=0,
                setsigdef=_IGNORED_BY_PYTHON,
            )
        self._script.before_fork()
        if pid := os.fork():
            return pid
        try:
            os.setpgid(0, 0)
            if not self._pidfd_open:
                _signal.set_wakeup_fd(-1)
                _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
            place = 0
            for descriptor in descriptors:
                os.dup2(descriptor, place)
                place += 1
        except Exception as error:
            try:
                os.write(self._failures_in, ascii(error).encode())
            finally:
                os._exit(1)
        try:
            os.closerange(place, self._descriptors)
            status = self._script.run(arguments)
        except BaseException:
            os._exit(1)  # never return into the launcher's loop
        return self._script.exit(status)


def _pipe_of_child_signals() -> int:
    """Returns a descriptor that gets a byte whenever a child of this process ends."""
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    _signal.set_wakeup_fd(writer)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    return reader


class _Run:
    """One started program, and what has been measured of it so far."""

    def __init__(
        self, setup: dict[str, Any], pid: int, errors: int, heard_pipes: list[int], by_signal: bool
    ) -> None:
        self._setup = setup
        self._pid = pid
        self._errors = errors
        self._heard_pipes = heard_pipes  # a pipe's writing end selects as readable once unread
        self._by_signal = by_signal  # its exit notice is the pipe of SIGCHLD, not a pidfd
        self._watchdog: Watchdog | None = None
        self.status: int | None = None
        self.cpu_s = 0.0
        self.memory = 0
        self.stderr = b""
        self.cut_report = b""  # the start of a crash report that no longer fits in `stderr`
        self.stopped: str | None = None

    def wait(
        self, channel: int, exit_notice: int, started: float, streams: list[int], scratch_room: int
    ) -> None:
        """Waits until the program has ended or has broken a limit, reading its stderr meanwhile."""
        setup = self._setup
        watched = [channel, self._errors, exit_notice, *self._heard_pipes]
        now, next_look = started, started + _FIRST_LOOK_S
        while not self.stopped:
            ready = select.select(watched, (), (), next_look - now)[0]
            if channel in ready:
                raise EOFError
            if self._errors in ready:
                self._read_errors()
            if exit_notice in ready and self._by_signal:
                os.read(exit_notice, 4096)  # before reaping, so that no later signal is lost
            if self._reap(os.WNOHANG) or streams[1] in ready:
                break
            now = time.monotonic()
            if now >= next_look:
                self._watchdog = self._watchdog or Watchdog(setup, self._pid, streams, scratch_room)
                self.stopped = self._watchdog.broken_limit(self.cpu_s, now - started)
                now = time.monotonic()
                next_look = now + self._watchdog.pause_s

    def _reap(self, options: int) -> bool:
        """Collects the children that have ended, adopted ones too. True once the program has."""
        while self.status is None:
            pid, status, usage = os.wait4(-1, options)
            if not pid:
                return False
            self.cpu_s += usage.ru_utime + usage.ru_stime
            self.memory = max(self.memory, usage.ru_maxrss * _MAXRSS_UNIT)
            if pid == self._pid:
                self.status = (
                    os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)
                )
        return True

    def end(self, *, adopts: bool) -> None:
        """Kills whatever the program left running, and adds in what those processes used."""
        if self.status is None or not adopts:
            family.kill(-self._pid)
        if self.status is None:
            family.kill(self._pid)
            self._reap(0)
        leftovers, cpu_s, peak = family.end_adopted() if adopts else (0, 0.0, 0)
        self.cpu_s += cpu_s
        self.memory = max(self.memory, peak * _MAXRSS_UNIT)
        if leftovers >= self._setup["processes"] and not self.stopped:
            self.stopped = "processes"
        if self._watchdog:
            self.cpu_s = max(self.cpu_s, self._watchdog.cpu_s)
            self.memory = max(self.memory, self._watchdog.memory)

    def drain_errors(self, *, blocking: bool) -> None:
        """Reads the rest of stderr without waiting, since a leftover process may hold it open."""
        if blocking or select.select([self._errors], (), (), 0)[0]:
            while self._read_errors() and blocking:
                pass

    def _read_errors(self) -> bool:
        data = os.read(self._errors, stderr.KEPT_BYTES)
        self.stderr += data
        if len(self.stderr) > stderr.KEPT_BYTES:
            self.stderr, self.cut_report = stderr.shortened(self.stderr, self.cut_report)
        return bool(data)
