"""Lets a run skip the work that the run before it did on the very same programs and data.

Nothing here outlives the command: a plain `judge run` measures everything afresh.
"""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Hashable, Mapping
from queue import SimpleQueue
from typing import Any

from judge.engine.pool import Inbox, Pool, Unit
from judge.engine.units import Draw, JudgeCases, Judged
from judge.engine.validation import Validate
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict

_RECALL_S = 1e-5  # what a remembered case costs; the scheduler sizes its units by this


class Memory:
    """Outcomes by all that they depend on. Large outputs go in `folder`, to outlast any pool."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._topics: dict[Hashable, object] = {}
        self._earlier: dict[tuple[object, Hashable], Any] = {}
        self._used: dict[tuple[object, Hashable], Any] = {}

    def topic(self, shared: Hashable) -> object:
        """A token for what many keys share, such as a program, which is slow to compare."""
        with self._lock:
            return self._topics.setdefault(shared, object())

    def recall(self, key: tuple[object, Hashable]) -> Any:
        with self._lock:
            if key in self._earlier:
                self._used[key] = self._earlier.pop(key)
            return self._used.get(key)

    def store(self, key: tuple[object, Hashable], outcome: object) -> None:
        with self._lock:
            self._used[key] = outcome

    def keep(self, blob: Blob) -> Blob:
        """Names a file by its content, so that an answer that comes out the same is the same."""
        with open(blob.path, "rb") as file:
            path = f"{self._folder}/{hashlib.file_digest(file, 'sha256').hexdigest()}"
        if not os.path.exists(path):  # the original stays the pool's, which may share it
            os.replace(shutil.copyfile(blob.path, f"{path}.part"), path)
        return blob._replace(path=path)

    def forget_unused(self) -> None:
        """Drops all that has not been used since the last call. Call it between runs."""
        with self._lock:
            self._earlier, self._used = self._used, {}
            tokens = {token for token, _ in self._earlier}
            self._topics = {topic: t for topic, t in self._topics.items() if t in tokens}
            results = (each for each in self._earlier.values() if isinstance(each, Result))
            wanted = {result.output.path for result in results if result.output}
        for name in os.listdir(self._folder):
            if (path := f"{self._folder}/{name}") not in wanted:
                os.unlink(path)


class RememberingPool:
    """One run's view of a pool that outlives it.

    `stamps` tell one state of each user's file from another. Any other file is named by its
    content, or is written only once.
    """

    def __init__(self, pool: Pool, memory: Memory, stamps: Mapping[str, Hashable]) -> None:
        self._pool, self._memory, self._stamps = pool, memory, stamps
        self._changed = threading.Condition()
        self._under_way = 0
        self._accepting = self._trusted = True
        self.runs = 0  # of a solution on a case, not counting the remembered ones
        self.left_bytes = 0  # of the outputs that stay on the pool's disk until it is closed

    @property
    def slots(self) -> int:
        return self._pool.slots

    @property
    def unit_seconds(self) -> float:
        return self._pool.unit_seconds

    def submit(self, unit: Unit[Any], tag: object, inbox: Inbox) -> None:
        def deliver(outcome: object, error: BaseException | None = None) -> None:
            inbox.put((tag, outcome, error))

        if isinstance(unit, JudgeCases):
            self._judge(unit, deliver)
        elif not (key := self._unit_key(unit)):
            self._send(unit, deliver, lambda outcome: outcome)
        elif (known := self._memory.recall(key)) is not None:
            deliver(known)
        else:
            self._send(unit, deliver, lambda outcome: self._stored(key, outcome))

    def _judge(self, unit: JudgeCases, deliver: Callable[..., None]) -> None:
        """Sends only the cases that are not remembered, and merges the two kinds of result."""
        topic = self._memory.topic(unit.trial)
        keys, results = [], []
        for case in unit.cases:
            keys.append((topic, self._case_key(case)))
            results.append(known := self._memory.recall(keys[-1]))
            if known and known.verdict in case.rules.ends_group:
                break  # what follows may never be needed
        missing = [at for at, result in enumerate(results) if result is None]

        def merged(judged: Judged) -> Judged:
            for at, result in zip(missing, judged.results, strict=False):
                if (output := result.output) and output.data is None:
                    self.left_bytes += output.size
                    result = result._replace(output=self._memory.keep(output))
                # The judge's own failure may pass, so it is always tried again.
                is_lasting = result.verdict is not Verdict.JE
                results[at] = self._stored(keys[at], result) if is_lasting else result
            self.runs += len(judged.results)
            left = missing[len(judged.results) :]
            return Judged(results[: left[0]] if left else results, judged.seconds)

        if missing:
            rest = unit._replace(cases=tuple(unit.cases[at] for at in missing))
            self._send(rest, deliver, merged)
        else:
            deliver(Judged(results, _RECALL_S * len(results)))

    def _stored(self, key: tuple[object, Hashable], outcome: Any) -> Any:
        self._memory.store(key, outcome)
        return outcome

    def _unit_key(self, unit: Unit[Any]) -> tuple[object, Hashable] | None:
        """None for builds and generated cases, which the cache already holds."""
        if isinstance(unit, Validate):
            topic = (Validate, unit._replace(cases=()))
            return self._memory.topic(topic), tuple(map(self._case_key, unit.cases))
        if isinstance(unit, Draw):
            return self._memory.topic(Draw), (unit, self._case_key(unit.case))
        return None

    def _case_key(self, case: Case) -> Hashable:
        blobs = (case.input, case.answer, *(blob for _, blob in case.rules.files))
        return case, *(blob and self._stamps.get(blob.path) for blob in blobs)

    def _send(
        self, unit: Unit[Any], deliver: Callable[..., None], digest: Callable[[Any], Any]
    ) -> None:
        def arrived(outcome: object, error: BaseException | None) -> None:
            with self._changed:
                try:
                    error = error if self._trusted else _stopped()
                    deliver(None if error else digest(outcome), error)
                except OSError as failure:
                    deliver(None, failure)
                finally:
                    self._under_way -= 1
                    self._changed.notify_all()

        with self._changed:
            if not self._accepting:
                deliver(None, _stopped())
                return
            self._under_way += 1
        self._pool.submit(unit, None, _Relay(arrived))

    def wind_down(self, seconds: float) -> bool:
        """Takes no more work, and waits that long for the rest. True if the pool is then idle."""
        with self._changed:
            self._accepting = False
            is_idle = self._changed.wait_for(lambda: not self._under_way, seconds)
            self.close()
            return is_idle

    def close(self) -> None:
        """Leaves the pool open. What comes later is dropped: its program may have been killed."""
        with self._changed:
            self._accepting = self._trusted = False


class _Relay(SimpleQueue[tuple[Any, Any, BaseException | None]]):
    """An inbox that hands its one entry straight on, in the thread that brings it."""

    def __init__(self, arrived: Callable[[object, BaseException | None], None]) -> None:
        self._arrived = arrived

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        self._arrived(*item[1:])


def _stopped() -> JudgeError:
    return JudgeError("the run was stopped")
