"""The pool that performs tasks on the workers of a Dask cluster."""

import asyncio
import itertools
import threading
from concurrent.futures import Future
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self

from judge.model.errors import InputError, JudgeError
from judge.model.limits import Limits
from judge.workers.pool import Inbox, Task

if TYPE_CHECKING:
    from judge.workers.cluster.connection import Connection

_TASKS_PER_THREAD = (
    2  # one waits on the worker while the other runs, which hides the network's delay
)
_CLOSE_S = 2.0


class ClusterPool:
    """A pool on a Dask cluster. It connects at once, and raises JudgeError if that fails.

    Outputs that come back are kept in `folder`. `jobs` caps the tasks under way. `timeout_s` is how
    long to wait for the scheduler, and then for a first worker.
    """

    task_seconds = 1.0

    def __init__(
        self,
        address: str,
        folder: str,
        *,
        jobs: int | None = None,
        private: tuple[str, ...] = (),
        memory_mib: float = Limits().memory_mib,
        timeout_s: float = 4.0,
    ) -> None:
        if not find_spec("distributed"):
            raise InputError(
                "--cluster needs Dask; in the judge's clone, run: pip install '.[cluster]'"
            )
        from judge.workers.cluster.connection import connect

        self._jobs = jobs
        self._connecting = connect(address, private, memory_mib, folder, timeout_s)
        self._connected: Future[Connection] = Future()
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._unanswered: dict[int, tuple[object, Inbox]] = {}
        self._failure: BaseException | None = None
        self._queue: asyncio.Queue[tuple[int, Task[Any]]] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._main = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run_loop, daemon=True)
        self._thread.start()
        try:
            self._workers = self._connected.result().workers
        except BaseException:
            self.close()
            raise

    @property
    def slots(self) -> int:
        """The number of tasks to keep under way, which changes as workers join and leave."""
        return self._slots_for(self._workers.threads)

    @property
    def notes(self) -> tuple[str, ...]:
        """Notes on the limitations of the workers that have been used so far."""
        return self._workers.notes

    def submit(self, task: Task[Any], tag: object, inbox: Inbox) -> None:
        with self._lock:
            if self._failure:
                inbox.put((tag, None, self._failure))
            else:
                self._unanswered[number := next(self._numbers)] = tag, inbox
                self._loop.call_soon_threadsafe(self._queue.put_nowait, (number, task))

    def close(self) -> None:
        if self._fail(JudgeError("the run was stopped")):
            with suppress(RuntimeError):  # the loop has just ended by itself
                self._loop.call_soon_threadsafe(self._main.cancel)
        self._thread.join(_CLOSE_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _slots_for(self, threads: int) -> int:
        slots = max(1, _TASKS_PER_THREAD * threads)
        return min(slots, self._jobs or slots)

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(asyncio.wait([self._main]))

    async def _serve(self) -> None:
        senders: list[asyncio.Task[None]] = []
        try:
            async with self._connecting as connection:
                self._connected.set_result(connection)
                try:
                    while True:
                        while len(senders) < self._slots_for(connection.workers.threads):
                            senders.append(asyncio.create_task(self._send_tasks(connection)))
                        await connection.watch()
                finally:
                    for sender in senders:
                        sender.cancel()
        except Exception as error:
            self._fail(error)
            if not self._connected.done():
                self._connected.set_exception(error)

    async def _send_tasks(self, connection: "Connection") -> None:
        while True:
            number, task = await self._queue.get()
            try:
                self._answer(number, await connection.perform(task), None)
            except Exception as error:
                self._answer(number, None, error)

    def _answer(self, number: int, outcome: object, error: Exception | None) -> None:
        with self._lock:
            if waiting := self._unanswered.pop(number, None):
                tag, inbox = waiting
                inbox.put((tag, outcome, error))

    def _fail(self, error: Exception) -> bool:
        """Fails every task, now and from now on. Returns False if the pool had failed already."""
        with self._lock:
            if self._failure:
                return False
            self._failure = error
            for tag, inbox in self._unanswered.values():
                inbox.put((tag, None, error))
            self._unanswered.clear()
            return True
