"""What one machine keeps between tasks: builds, sandboxes and resident processes."""

import itertools
import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol, TypeVar, cast

from judge.cache import cache_folder
from judge.checking.verdicts.limits import RERUN_MARGIN
from judge.languages.build import Built, CompileFailure, MissingToolchain, build, with_limits
from judge.languages.data_files import data_files
from judge.model.blob import Blob
from judge.model.errors import JudgeError, ToolError
from judge.model.limits import Limits
from judge.model.problem import Case
from judge.model.program import Program
from judge.process import disk_space
from judge.process.sandbox import Sandbox
from judge.process.service import Service
from judge.process.streams import INLINE_BYTES, copy
from judge.process.zygote import Zygote
from judge.workers.exclusive_lock import ExclusiveLock
from judge.workers.line_endings import clean_bytes, clean_file

BuildOutcome = Built | CompileFailure | MissingToolchain

_KEPT_INLINE_BYTES = 512  # a run may keep 100,000 outputs


class _Closable(Protocol):
    def close(self) -> None: ...


_Held = TypeVar("_Held", bound=_Closable)
_Shared = TypeVar("_Shared")


def cannot_run(program: Program, outcome: CompileFailure | MissingToolchain) -> JudgeError:
    """Makes the error for a program that has to run, but could not be built."""
    if isinstance(outcome, MissingToolchain):
        return JudgeError(f"{program.path} cannot run: {outcome.reason}")
    words = outcome.output.decode(errors="replace").rstrip()
    return ToolError(f"{program.path} does not compile", words)


class Worker:
    """The resources that tasks use, shared by all threads.

    No program can read `private` folders.
    """

    def __init__(self, zygote: Zygote, slots: int, private: tuple[str, ...] = ()) -> None:
        self.zygote = zygote
        self.cpu_lock = ExclusiveLock()
        self.private = (*private, str(cache_folder()), zygote.folder)
        # Each holds up to three descriptors, of which a process often has only 1,024.
        self._most_idle = min(24 * slots + 16, os.sysconf("SC_OPEN_MAX") // 5)
        self._lock = threading.Lock()
        self._build_locks: dict[Program, threading.Lock] = {}
        self._builds: dict[Program, BuildOutcome] = {}
        self._idle: list[tuple[Hashable, Any]] = []  # the longest unused first
        self._file_numbers = itertools.count()
        self._cleaned: dict[tuple[str, int], Blob] = {}
        self._shared: dict[Hashable, Any] = {}

    def build(self, program: Program) -> BuildOutcome:
        """Builds a program once, however many threads ask."""
        with self._lock:
            lock = self._build_locks.setdefault(program, threading.Lock())
        with lock:
            if program not in self._builds:
                self._builds[program] = build(program, self.zygote, private=self.private)
            return self._builds[program]

    def built(self, program: Program) -> Built:
        """Builds a program that has to run. Raises JudgeError if it cannot be built."""
        outcome = self.build(program)
        if not isinstance(outcome, Built):
            raise cannot_run(program, outcome)
        return outcome

    def sandbox(self, program: Program, limits: Limits) -> AbstractContextManager[Sandbox]:
        """Borrows a sandbox for the program, reusing an idle one if there is one."""

        def create() -> Sandbox:
            command = with_limits(self.built(program).command, limits)
            return Sandbox(
                self.zygote,
                command,
                limits,
                self.private,
                overrun=RERUN_MARGIN,
                files=data_files(program),
            )

        return self.borrow((program, limits), create)

    def service(
        self, program: Program, limits: Limits, host: type, *setup: Hashable
    ) -> AbstractContextManager[Service]:
        """Borrows a resident process that holds `host(path of the main file, *setup)`."""

        def create() -> Service:
            built = self.built(program)
            return Service(
                self.zygote,
                host,
                (built.source, *setup),
                readable=(built.folder,),
                limits=limits,
                private=self.private,
            )

        return self.borrow((program, limits, host, setup), create)

    @contextmanager
    def borrow(self, key: Hashable, create: Callable[[], _Held]) -> Iterator[_Held]:
        """Lends an idle object with this key, or else a new one. The worker closes it later."""
        with self._lock:
            places = [at for at, (idle_key, _) in enumerate(self._idle) if idle_key == key]
            held = self._idle.pop(places[-1])[1] if places else None
        held = held or create()
        try:
            yield held
        except BaseException:
            held.close()  # it may be in the middle of a run
            raise
        with self._lock:
            self._idle.append((key, held))
            surplus = self._idle.pop(0)[1] if len(self._idle) > self._most_idle else None
        if surplus:
            surplus.close()

    def shared(self, key: Hashable, create: Callable[[], _Shared]) -> _Shared:
        """Returns the one object with this key that all threads share. `create` must be quick."""
        with self._lock:
            if key not in self._shared:
                self._shared[key] = create()
            return cast(_Shared, self._shared[key])

    def keep(self, blob: Blob) -> Blob:
        """Copies a blob so that it lasts as long as this worker, on disk unless it is tiny."""
        if blob.size <= _KEPT_INLINE_BYTES:
            return Blob.of(blob.read())
        path = self._new_path()
        try:
            with open(path, "wb") as file:
                copy(blob, file)
        except OSError as error:
            disk_space.raise_if_full(error, self.zygote.folder)
            raise
        return Blob(blob.size, path=path)

    def clean_case(self, case: Case) -> Case:
        answer = case.answer and self.clean(case.answer)
        return case._replace(input=self.clean(case.input), answer=answer)

    def clean(self, blob: Blob) -> Blob:
        """Returns data as programs get it; see `Blob.hand_written`.

        Small data is read into memory.
        """
        try:
            if blob.size <= INLINE_BYTES or blob.data is not None:
                return Blob.of(clean_bytes(blob.read()) if blob.hand_written else blob.read())
            if not blob.hand_written:
                return blob
            key = (blob.path, os.stat(blob.path).st_ctime_ns)
            if key not in self._cleaned:
                self._cleaned[key] = clean_file(blob, self._new_path())
            return self._cleaned[key]
        except OSError as error:
            disk_space.raise_if_full(error, self.zygote.folder)
            raise JudgeError(f"{error.filename or blob.path}: {error.strerror}") from error

    def _new_path(self) -> str:
        return f"{self.zygote.folder}/kept-{next(self._file_numbers)}"

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for _, held in idle:
            held.close()
        self.zygote.close()
