"""Counts what a search covered, for its summary."""

from collections.abc import Iterable, Sequence
from zlib import adler32, crc32

from judge.model.stress import Coverage

_MOST_FINGERPRINTS = 1_000_000  # so that a long search does not fill the memory
_LEAST_FOR_WARNING = 20  # distinct inputs


class CoverageTally:
    """Counts the inputs that were tried, and notes whether their answers varied.

    Each batch fills one tally, and the search adds them up.
    """

    def __init__(self) -> None:
        self.saw_an_answer = False  # some fresh run had an answer that is not blank
        self._coverage = Coverage()
        self._fingerprints: set[int] = set()
        self._answers: set[int] = set()  # only until there are two

    def add_inputs(self, inputs: Sequence[bytes], *, compared: bool) -> None:
        self._fingerprints.update([crc32(data) << 32 | adler32(data) for data in inputs])
        largest = max(map(len, inputs), default=0)
        if compared:
            self._merge(Coverage(compared=len(inputs), largest_compared=largest))
        else:
            self._merge(Coverage(only_run=len(inputs), largest_only_run=largest))

    def add_answers(self, answers: Iterable[bytes]) -> None:
        for answer in answers:
            if len(self._answers) > 1:
                return
            self._answers.add(crc32(answer.strip()))

    def add_split_inputs(self, count: int) -> None:
        self._merge(Coverage(split_into_tests=count))

    def add_dropped(self, count: int) -> None:
        self._merge(Coverage(dropped=count))

    def add(self, other: "CoverageTally") -> None:
        self.saw_an_answer |= other.saw_an_answer
        if len(self._fingerprints) < _MOST_FINGERPRINTS:
            self._fingerprints |= other._fingerprints
        if len(self._answers) < 2:
            self._answers |= other._answers
        self._merge(other._coverage)

    @property
    def coverage(self) -> Coverage:
        distinct = len(self._fingerprints)
        return self._coverage._replace(
            distinct=distinct, distinct_is_exact=distinct < _MOST_FINGERPRINTS
        )

    @property
    def answer_never_varied(self) -> bool:
        return len(self._answers) == 1 and len(self._fingerprints) >= _LEAST_FOR_WARNING

    def _merge(self, other: Coverage) -> None:
        own = self._coverage
        self._coverage = Coverage(
            compared=own.compared + other.compared,
            only_run=own.only_run + other.only_run,
            largest_compared=max(own.largest_compared, other.largest_compared),
            largest_only_run=max(own.largest_only_run, other.largest_only_run),
            split_into_tests=own.split_into_tests + other.split_into_tests,
            dropped=own.dropped + other.dropped,
        )
