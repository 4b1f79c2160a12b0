"""`judge run --watch`: judge again after each edit, running only what it affects."""

import threading
import time
from collections.abc import Hashable
from contextlib import ExitStack, suppress
from enum import Enum, auto
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self

from judge.api.run import rerun_flags, run_session
from judge.api.session import Session, open_session
from judge.engine.progress import SILENT, Progress
from judge.engine.remembering import Memory, RememberingPool
from judge.engine.selection import Selection
from judge.formats.activity import FolderActivity
from judge.formats.snapshot import Snapshot, Targets
from judge.model.errors import InputError, JudgeError
from judge.model.result import RunReport
from judge.process.streams import INLINE_BYTES
from judge.process.zygote import Zygote

# Events make it quick, and a regular look makes it sure: a network drive sends none, and a missing
# header may appear anywhere. A large problem is looked at less often.
_LOOK_EVERY_S, _REST_PER_LOOK = 1.0, 30
_GRACE_S = 0.05  # for the runs that an edit interrupts; after it they are killed
_MOST_LEFT_BYTES = 1 << 28


class Round(NamedTuple):
    """One judging of the files as they are: a report, or else why there is none."""

    report: RunReport | None
    error: str = ""
    runs: int = 0  # of a solution on a case; the other results were remembered


class _Signal(Enum):
    ACTIVITY = auto()
    START_OVER = auto()
    FINISHED = auto()


class Watcher:
    """Call `judge` and `await_edit` in turn. Raises InputError if a target does not exist."""

    def __init__(
        self,
        targets: Targets,
        selection: Selection,
        *,
        jobs: int | None = None,
        cluster: str | None = None,
        pictures: bool = False,
        zygote: Zygote | None = None,
    ) -> None:
        self._targets, self._selection, self._pictures = targets, selection, pictures
        self._snapshot = targets.snapshot()
        if self._snapshot.error and not targets.exist():
            raise InputError(self._snapshot.error)
        self._signals: SimpleQueue[_Signal] = SimpleQueue()
        self._rest_s = _LOOK_EVERY_S
        self._forgets = False
        self._sessions = _Sessions(targets, jobs, cluster, zygote)
        self._outputs = TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
        self._memory = Memory(self._outputs.name)
        self._activity = FolderActivity(lambda: self._signals.put(_Signal.ACTIVITY))
        self._activity.follow(targets.folders(self._snapshot))

    def judge(self, progress: Progress = SILENT) -> Round | None:
        """None if an edit came first. The report's large outputs last until the next call."""
        snapshot, started = self._snapshot, time.monotonic()
        if snapshot.error:
            return Round(None, snapshot.error)
        if self._forgets:
            self._memory, self._forgets = Memory(self._outputs.name), False
        try:
            session = self._sessions.fit_for(snapshot)
        except JudgeError:
            if self._has_changed():  # since the snapshot, so the next one tells what is wrong
                return None
            raise
        pool = RememberingPool(session.pool, self._memory, snapshot.stamps)
        outcome = self._run(session._replace(problems=snapshot.problems, pool=pool), progress)
        is_idle = pool.wind_down(_GRACE_S)
        self._sessions.left_bytes += pool.left_bytes
        if not is_idle or isinstance(outcome, BaseException):
            self._sessions.close()
        if isinstance(outcome, RunReport):
            # With a broken reference little has run, and the rest will soon be wanted again.
            if not any(problem.errors for problem in outcome.problems):
                self._memory.forget_unused()
            return Round(outcome._replace(seconds=time.monotonic() - started), runs=pool.runs)
        if isinstance(outcome, JudgeError | OSError):
            return Round(None, str(outcome), pool.runs)
        if outcome:
            raise outcome
        return None

    def await_edit(self) -> None:
        while not self._calls_for_a_run(self._next_signal()):
            pass

    def start_over(self) -> None:
        """Counts as an edit that affects everything. Any thread may call it."""
        self._signals.put(_Signal.START_OVER)

    def _run(self, session: Session, progress: Progress) -> RunReport | BaseException | None:
        targets, selection = self._targets, self._selection
        flags = rerun_flags(targets.overrides, seed=selection.seed, debug=targets.debug)
        outcomes: list[RunReport | BaseException] = []

        def work() -> None:
            try:
                report = run_session(session, selection, flags, progress, pictures=self._pictures)
                outcomes.append(report)
            except BaseException as error:
                outcomes.append(error)
            self._signals.put(_Signal.FINISHED)

        threading.Thread(target=work, daemon=True).start()
        while not outcomes:
            if self._calls_for_a_run(self._next_signal()):
                return None
        return outcomes[0]

    def _next_signal(self) -> _Signal:
        """The most pressing of those that are waiting. A long silence counts as activity."""
        signals = set()
        with suppress(Empty):
            signals.add(self._signals.get(timeout=self._rest_s))
            while True:
                signals.add(self._signals.get_nowait())
        if signals == {_Signal.FINISHED}:
            return _Signal.FINISHED
        return _Signal.START_OVER if _Signal.START_OVER in signals else _Signal.ACTIVITY

    def _calls_for_a_run(self, signal: _Signal) -> bool:
        self._forgets |= signal is _Signal.START_OVER
        return signal is not _Signal.FINISHED and (self._has_changed() or self._forgets)

    def _has_changed(self) -> bool:
        started = time.thread_time()
        snapshot = self._targets.snapshot()
        self._rest_s = max(_LOOK_EVERY_S, _REST_PER_LOOK * (time.thread_time() - started))
        if not snapshot.error:  # the file to be mended is in one of the folders that were known
            self._activity.follow(self._targets.folders(snapshot))
        if snapshot == self._snapshot:
            return False
        self._snapshot = snapshot
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._sessions.close()
        self._activity.close()
        self._outputs.cleanup()


class _Sessions:
    """Keeps one pool for as long as it suits the problems."""

    def __init__(
        self, targets: Targets, jobs: int | None, cluster: str | None, zygote: Zygote | None
    ) -> None:
        self._targets, self._jobs, self._cluster, self._zygote = targets, jobs, cluster, zygote
        self._stack = ExitStack()
        self._session: Session | None = None
        self._opened_for: Hashable = None
        self.left_bytes = 0  # of old outputs, on the present pool's disk

    def fit_for(self, snapshot: Snapshot) -> Session:
        # A pool hides the folders that held answers when it was made, and its notes go by the
        # memory limits. It keeps copies of large cases; on a cluster, it takes no file to change.
        least = 0 if self._cluster else INLINE_BYTES
        needs = (
            frozenset((p.private, p.judging.limits.memory_mib) for p in snapshot.problems),
            frozenset(stamp for stamp in snapshot.stamps.values() if stamp.size > least),
        )
        if self._session is None or needs != self._opened_for or self.left_bytes > _MOST_LEFT_BYTES:
            self.close()
            targets, zygote, self._zygote = self._targets, self._zygote, None
            opening = open_session(
                targets.words,
                cwd=targets.cwd,
                overrides=targets.overrides,
                jobs=self._jobs,
                cluster=self._cluster,
                debug=targets.debug,
                zygote=zygote,
            )
            self._session, self._opened_for = self._stack.enter_context(opening), needs
        return self._session

    def close(self) -> None:
        self._session, self.left_bytes = None, 0
        self._stack.close()
