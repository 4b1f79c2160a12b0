"""The state of a shrinker: the smallest failing input so far, and how a smaller one replaces it."""

from collections.abc import Callable, Iterable, Sequence

from judge.inputs.choices import Example, Recording, Replay, Site

# Given some inputs, answers with the index of the first that still fails, or None.
FirstFailing = Callable[[Sequence[bytes]], int | None]

# Effort is counted in values replayed and not in seconds, so that a seed always ends the same way.
_FRUITLESS_EFFORT = 1_200_000
_EFFORT_OF_AN_ATTEMPT = 60


class Exhausted(Exception):
    """Raised to stop shrinking when the limit of effort is spent without real progress."""


class ShrinkState:
    def __init__(self, start: Example, replay: Replay, first_failing: FirstFailing) -> None:
        self.best = start
        self.improvements = 0
        self._first_failing = first_failing
        self._replay = replay
        self._size = self._milestone = _size(start)
        self._passing: set[int] = set()
        self._effort = 0

    @property
    def choices(self) -> Recording:
        return self.best.choices

    @property
    def values(self) -> list[int]:
        return self.best.choices.values

    def replay(
        self, sites: Sequence[Site], values: Sequence[int], *, probing: bool = False
    ) -> Example | None:
        self._effort += len(values) // (4 if probing else 1) + _EFFORT_OF_AN_ATTEMPT
        if self._effort > _FRUITLESS_EFFORT + 3 * len(self.values):
            raise Exhausted
        return self._replay(sites, values, probing=probing)

    def attempt(self, values: Sequence[int], sites: Sequence[Site]) -> bool:
        """Replays these choices, and keeps the input if it is smaller and still fails."""
        return self.accept_first([self.replay(sites, values)])

    def change(self, *alternatives: dict[int, int]) -> bool:
        """Tries each set of new values by position, in one batch, and keeps the first that
        improves.
        """
        examples = []
        for changes in alternatives:
            if max(changes, default=0) < len(self.values):
                values = self.values.copy()
                for position, value in changes.items():
                    values[position] = value
                if values != self.values:
                    examples.append(self.replay(self.choices.sites, values))
        return self.accept_first(examples)

    def accept_first(self, examples: Iterable[Example | None]) -> bool:
        """Keeps the first example that is smaller and still fails.

        Returns whether there was one.
        """
        untried: list[Example] = []
        for example in examples:
            if example and hash(example.data) not in self._passing and self.is_smaller(example):
                if example.data == self.best.data and not untried:
                    self._accept(example)
                    return True
                untried.append(example)
        index = self._first_failing([each.data for each in untried]) if untried else None
        self._passing.update(hash(example.data) for example in untried[:index])
        if index is not None:
            self._accept(untried[index])
        return index is not None

    def is_smaller(self, example: Example) -> bool:
        size = _size(example)
        if size != self._size:
            return size < self._size
        pairs = zip(example.choices.values, self.values, strict=True)
        new, old = next((pair for pair in pairs if pair[0] != pair[1]), (0, 0))
        return (abs(new), new < 0) < (abs(old), old < 0)

    def _accept(self, example: Example) -> None:
        self.best, self._size = example, _size(example)
        self.improvements += 1
        if self._size[:2] < self._milestone[:2] or 4 * self._size[2] < 3 * self._milestone[2]:
            self._milestone, self._effort = self._size, 0


def _size(example: Example) -> tuple[int, int, int]:
    """Returns the sort key of an input: fewer words, then fewer choices, then smaller values."""
    data, values = example.data, example.choices.values
    words = data.count(b" ") + data.count(b"\n") + data.count(b",")
    return words, len(values), sum(map(abs, values))
