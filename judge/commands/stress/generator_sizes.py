"""Records, for each generator and size, the mean input length and whether generation timed out."""

from collections import Counter
from typing import NamedTuple

from judge.engine.input_source import DrawMode, InputSource
from judge.model.errors import JudgeError, NoInputInTime
from judge.model.notes import Note
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

LARGE_INPUT_TIMEOUT_S = 2.0

_MOST_TIMEOUTS = 3  # of one file, after which its named boundary inputs are left out
_MEASURED_INPUTS = 6
_ENOUGH_BYTES = 1 << 16
_UNKNOWN_BYTES = 1 << 20


class GeneratorSizes:
    def __init__(self, pool: Pool) -> None:
        self.notes: list[Note] = []
        self._pool = pool
        self._bytes: dict[tuple[str, int], int] = {}
        self._timeouts: Counter[str] = Counter()  # by file
        self._walks_are_lost = False
        self._lost: set[tuple[str, int]] = set()

    def measure(self, source: InputSource) -> int:
        """Returns the mean length of a source's first inputs."""
        key = source.generator.name, source.size
        if key not in self._bytes and not self.is_lost(source):
            try:
                [self._bytes[key]] = perform_all(self._pool, [_Measure(source)])
            except NoInputInTime as error:
                self.lose(source, error.summary)
            except JudgeError:
                self._bytes[key] = _UNKNOWN_BYTES  # the search meets the error in its turn
        return self._bytes.get(key, _UNKNOWN_BYTES)

    def lose(self, source: InputSource, cause: str) -> None:
        """Records that a generator gave no input of this size in time."""
        name = source.generator.name
        if source.mode is DrawMode.THRESHOLDS:
            self._walks_are_lost = True
            return
        if not self._timeouts[source.generator.program.path]:
            self.notes.append(Note(f"{cause}; inputs of that size and above were left out"))
        self._timeouts[source.generator.program.path] += 1
        if source.mode is DrawMode.RANDOM:
            self._lost.add((name, source.size))

    def is_lost(self, source: InputSource) -> bool:
        if source.mode is DrawMode.THRESHOLDS:
            return self._walks_are_lost
        if source.mode is DrawMode.NAMED_BOUNDARIES:  # some are short, so one timeout proves little
            return self._timeouts[source.generator.program.path] >= _MOST_TIMEOUTS
        return source.mode is DrawMode.RANDOM and any(
            name == source.generator.name and size <= source.size for name, size in self._lost
        )


class _Measure(NamedTuple):
    source: InputSource

    def perform(self, worker: Worker) -> int:
        source = self.source._replace(timeout_s=LARGE_INPUT_TIMEOUT_S)
        lengths: list[int] = []
        while len(lengths) < _MEASURED_INPUTS and sum(lengths) < _ENOUGH_BYTES:
            lengths.extend(map(len, source.inputs(worker, [len(lengths)])))
        return sum(lengths) // len(lengths)
