"""The pool that performs tasks on this machine."""

import os
import threading
from queue import SimpleQueue
from typing import Any, Self

from judge.model.errors import JudgeError
from judge.process.zygote import Zygote
from judge.workers.pool import Inbox, Task
from judge.workers.worker import Worker


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class LocalPool:
    """Performs tasks on threads, which is enough as they mostly wait for other processes."""

    task_seconds = 0.1

    def __init__(self, zygote: Zygote, jobs: int, private: tuple[str, ...] = ()) -> None:
        self.slots = jobs
        self._worker = Worker(zygote, jobs, private)
        self._queue: SimpleQueue[tuple[Task[Any], object, Inbox] | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._closed = False
        for _ in range(jobs):
            threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, task: Task[Any], tag: object, inbox: Inbox) -> None:
        with self._lock:
            if self._closed:
                inbox.put((tag, None, JudgeError("the run was stopped")))
            else:
                self._queue.put((task, tag, inbox))

    def _serve(self) -> None:
        while work := self._queue.get():
            task, tag, inbox = work
            try:
                with self._worker.cpu_lock.shared():
                    if self._closed:
                        raise JudgeError("the run was stopped")
                    inbox.put((tag, task.perform(self._worker), None))
            except BaseException as error:
                inbox.put((tag, None, error))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for _ in range(self.slots):
                self._queue.put(None)
        self._worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
