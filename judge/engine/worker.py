"""What one machine keeps between units of work: builds, sandboxes and resident tools."""

import itertools
import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from judge.checking.execution import RERUN_MARGIN
from judge.engine.cleaning import clean_bytes, clean_file
from judge.engine.gate import Gate
from judge.languages.build import Built, CompileFailure, MissingToolchain, build, with_limits
from judge.languages.cache import cache_folder
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.execution import Limits
from judge.model.problem import Case
from judge.model.program import Program
from judge.process.sandbox import Sandbox
from judge.process.service import Service
from judge.process.streams import INLINE_BYTES, copy
from judge.process.zygote import Zygote

BuildOutcome = Built | CompileFailure | MissingToolchain
TOOLS = "judge.engine.hosted.tools"

_KEPT_INLINE_BYTES = 512  # a run may keep 100,000 outputs
_Held = TypeVar("_Held", Sandbox, Service)


def cannot_run(program: Program, outcome: CompileFailure | MissingToolchain) -> JudgeError:
    if isinstance(outcome, MissingToolchain):
        return JudgeError(f"{program.path} cannot run: {outcome.reason}")
    words = outcome.output.decode(errors="replace").rstrip()
    return JudgeError(f"JE: {program.path} does not compile:\n{words}")


class Worker:
    """Shared by all the threads that perform units. No program can read the `private` folders."""

    def __init__(self, zygote: Zygote, slots: int, private: tuple[str, ...] = ()) -> None:
        self.zygote = zygote
        self.gate = Gate()
        self._private = (*private, str(cache_folder()), zygote.folder)
        # Each holds up to three descriptors, of which a process often has only 1,024.
        self._most_idle = min(24 * slots + 16, os.sysconf("SC_OPEN_MAX") // 5)
        self._lock = threading.Lock()
        self._build_locks: dict[Program, threading.Lock] = {}
        self._builds: dict[Program, BuildOutcome] = {}
        self._idle: list[tuple[Hashable, Any]] = []  # the longest unused first
        self._file_numbers = itertools.count()
        self._cleaned: dict[tuple[str, int], Blob] = {}

    def build(self, program: Program) -> BuildOutcome:
        with self._lock:
            lock = self._build_locks.setdefault(program, threading.Lock())
        with lock:
            if program not in self._builds:
                self._builds[program] = build(program, self.zygote, private=self._private)
            return self._builds[program]

    def built(self, program: Program) -> Built:
        """For a program that has to run: failing to build it is an error, not a verdict."""
        outcome = self.build(program)
        if not isinstance(outcome, Built):
            raise cannot_run(program, outcome)
        return outcome

    def sandbox(self, program: Program, limits: Limits) -> AbstractContextManager[Sandbox]:
        def create() -> Sandbox:
            command = with_limits(self.built(program).command, limits)
            return Sandbox(self.zygote, command, limits, self._private, overrun=RERUN_MARGIN)

        return self._borrow((program, limits), create)

    def service(
        self, program: Program, limits: Limits, module: str = TOOLS, setup: Hashable = None
    ) -> AbstractContextManager[Service]:
        """`module.operations` gets `setup`, or by default the path of the program's main file."""

        def create() -> Service:
            built = self.built(program)
            return Service(
                self.zygote,
                module,
                built.source if setup is None else setup,
                readable=(built.folder,),
                limits=limits,
                private=self._private,
            )

        return self._borrow((program, limits, module, setup), create)

    @contextmanager
    def _borrow(self, key: Hashable, create: Callable[[], _Held]) -> Iterator[_Held]:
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

    def keep(self, blob: Blob) -> Blob:
        """A copy that lasts as long as this worker, and takes little memory."""
        if blob.size <= _KEPT_INLINE_BYTES:
            return Blob.of(blob.read())
        path = self._new_path()
        with open(path, "wb") as file:
            copy(blob, file)
        return Blob(blob.size, path=path)

    def clean_case(self, case: Case) -> Case:
        answer = case.answer and self.clean(case.answer)
        return case._replace(input=self.clean(case.input), answer=answer)

    def clean(self, blob: Blob) -> Blob:
        """The data as programs get it; see `Blob.hand_written`. Small data is read in."""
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
            raise JudgeError(f"{error.filename or blob.path}: {error.strerror}") from error

    def _new_path(self) -> str:
        return f"{self.zygote.folder}/kept-{next(self._file_numbers)}"

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for _, held in idle:
            held.close()
        self.zygote.close()
