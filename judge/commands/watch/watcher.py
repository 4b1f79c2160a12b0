"""Waits for edits, and judges the files as they are after each."""

import threading
import time
from collections.abc import Hashable, Sequence
from contextlib import ExitStack, suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

from judge.commands.options import SessionOptions
from judge.commands.run.command import run_in_session
from judge.commands.run.options import RunOptions
from judge.commands.session import Session, open_session
from judge.commands.watch.file_events import FileEvents
from judge.commands.watch.result_cache import Entries, RoundCache, without_edited
from judge.commands.watch.snapshot import (
    Snapshot,
    any_touched,
    folders_to_watch,
    take_snapshot,
    targets_exist,
)
from judge.engine.progress import SILENT, Progress
from judge.model.errors import InputError, JudgeError
from judge.model.result import ProblemReport, RunReport
from judge.process.zygote import Zygote

# Files are polled too: a network drive sends no events, and a missing header may appear anywhere.
_POLL_S = 1.0
_REST_PER_POLL = 30  # times the CPU time of a poll, so that a large problem is polled less often
_LARGE_PROBLEM_POLL_S = 10.0
_MOST_LEFT_BYTES = 1 << 28


class Round(NamedTuple):
    """The outcome of one run under `--watch`: a report, or the error that prevented it."""

    report: RunReport | None
    error: str = ""
    runs: int = 0  # of a solution on a case; the other results were remembered


class _Signal(Enum):
    ACTIVITY = auto()
    START_OVER = auto()
    FINISHED = auto()


class Watcher:
    """Judges the files after each edit. Call `judge` and `await_edit` in turn.

    Raises InputError if a target does not exist.
    """

    def __init__(
        self, options: RunOptions, reports: Sequence[str] = (), zygote: Zygote | None = None
    ) -> None:
        self._options = options
        self._reports = reports
        self._snapshot = self._take_snapshot()
        self._summary = self._snapshot.summary()
        if self._snapshot.error and not targets_exist(options.session):
            raise InputError(self._snapshot.error)
        self._signals: SimpleQueue[_Signal] = SimpleQueue()
        self._starts_over = False
        self._sessions = _Sessions(options.session, zygote)
        self._outputs = TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
        self._remembered: Entries = {}
        self._events = FileEvents(lambda: self._signals.put(_Signal.ACTIVITY))
        self._events.watch(folders_to_watch(options.session, self._snapshot))

    def judge(self, progress: Progress = SILENT) -> Round | None:
        """Judges the files, or returns None if an edit comes first.

        The report's large outputs last until the next call.
        """
        if self._is_large and self._was_touched():  # reload now, before a run holds this copy
            self._has_changed()
        snapshot = self._snapshot
        started = time.monotonic()
        if snapshot.error:
            return Round(None, snapshot.error)
        if self._starts_over:
            self._remembered = {}
            self._starts_over = False
        try:
            session = self._sessions.suitable_for(snapshot)._replace(problems=snapshot.problems)
        except JudgeError:
            if self._has_changed():  # since the snapshot, so the next one tells what is wrong
                return None
            raise

        self._remembered = without_edited(self._remembered, snapshot.problems)
        cache = RoundCache(self._remembered, snapshot.stamps, self._outputs.name)
        outcome = self._run_until_edit(session, progress, cache)
        # After an edit or an error little has run, and the rest will soon be wanted again.
        is_whole = isinstance(outcome, RunReport) and not outcome.errors
        self._remembered = cache.close(keep_unused=not is_whole)
        self._sessions.left_bytes += cache.left_bytes
        if isinstance(outcome, RunReport):
            if any(map(_stopped_while_running, outcome.problems)):
                self._sessions.expire()  # the pool itself may be what failed
            return Round(outcome._replace(seconds=time.monotonic() - started), runs=cache.runs)

        self._sessions.close()  # ends the programs that are still running
        if isinstance(outcome, JudgeError | OSError):
            return Round(None, str(outcome), cache.runs)
        if outcome:
            raise outcome
        return None

    def await_edit(self) -> None:
        while not self._calls_for_a_run(self._next_signal()):
            pass

    def start_over(self) -> None:
        """Makes the next round run everything again. Any thread may call it."""
        self._signals.put(_Signal.START_OVER)

    def _run_until_edit(
        self, session: Session, progress: Progress, cache: RoundCache
    ) -> RunReport | BaseException | None:
        outcomes: list[RunReport | BaseException] = []

        def work() -> None:
            try:
                outcomes.append(run_in_session(session, self._options, progress, cache))
            except BaseException as error:
                outcomes.append(error)
            self._signals.put(_Signal.FINISHED)

        threading.Thread(target=work, daemon=True).start()
        owes_poll = False
        while not outcomes:
            signal = self._next_signal()
            if signal is _Signal.ACTIVITY and self._is_large and not self._was_touched():
                owes_poll = True  # it would load a second copy beside the one that is running
            elif self._calls_for_a_run(signal):
                return None
        if owes_poll:
            self._signals.put(_Signal.ACTIVITY)
        return outcomes[0]

    @property
    def _is_large(self) -> bool:
        return self._poll_s > _LARGE_PROBLEM_POLL_S

    def _was_touched(self) -> bool:
        return any_touched(self._events.folders, self._snapshot.started_ns)

    def _next_signal(self) -> _Signal:
        """Waits for signals, and returns the most urgent. A timeout counts as activity."""
        signals = set()
        with suppress(Empty):
            signals.add(self._signals.get(timeout=self._poll_s))
            while True:
                signals.add(self._signals.get_nowait())
        if signals == {_Signal.FINISHED}:
            return _Signal.FINISHED
        return _Signal.START_OVER if _Signal.START_OVER in signals else _Signal.ACTIVITY

    def _calls_for_a_run(self, signal: _Signal) -> bool:
        self._starts_over |= signal is _Signal.START_OVER
        return signal is not _Signal.FINISHED and (self._has_changed() or self._starts_over)

    def _has_changed(self) -> bool:
        self._snapshot = Snapshot()  # frees the old cases before the new ones are loaded
        self._snapshot = snapshot = self._take_snapshot()
        if not snapshot.error:  # the file to be mended is in one of the folders that were known
            self._events.watch(folders_to_watch(self._options.session, snapshot))
        earlier, self._summary = self._summary, snapshot.summary()
        return self._summary != earlier

    def _take_snapshot(self) -> Snapshot:
        started = time.thread_time()
        snapshot = take_snapshot(self._options.session, self._reports)
        self._poll_s = max(_POLL_S, _REST_PER_POLL * (time.thread_time() - started))
        return snapshot

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sessions.close()
        self._events.close()
        self._outputs.cleanup()


def _stopped_while_running(report: ProblemReport) -> bool:
    return bool(report.errors and report.problem.solutions and not report.solutions)


class _Sessions:
    """Keeps one pool for as long as it suits the problems."""

    def __init__(self, options: SessionOptions, zygote: Zygote | None) -> None:
        self._options = options
        self._zygote = zygote
        self._stack = ExitStack()
        self._session: Session | None = None
        self._opened_for: Hashable = None
        self.left_bytes = 0  # of old outputs, on the present pool's disk

    def suitable_for(self, snapshot: Snapshot) -> Session:
        # A pool hides the folders that held answers when it was made, and its notes go by the
        # memory limits.
        folders = frozenset((p.private, p.judging.limits.memory_mib) for p in snapshot.problems)
        needs = folders, snapshot.copied_stamp
        if self._session is None or needs != self._opened_for or self.left_bytes > _MOST_LEFT_BYTES:
            self.close()
            zygote, self._zygote = self._zygote, None  # it ends with its session
            # Each round brings its own cases, so the session need not hold any.
            bare = tuple(each._replace(cases=(), recipe=None) for each in snapshot.problems)
            self._session = self._stack.enter_context(open_session(self._options, zygote, bare))
            self._opened_for = needs
        return self._session

    def expire(self) -> None:
        """Makes the next round start a new pool. The present one's outputs last until then."""
        self._opened_for = None

    def close(self) -> None:
        self._session, self.left_bytes = None, 0
        self._stack.close()
