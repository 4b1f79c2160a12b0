"""The named inputs at the bounds, such as the least one and the longest with sorted values."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from judge.inputs.binary_search import largest_passing
from judge.inputs.choices import Rejected, clamp
from judge.inputs.constraints.arrays import Array, Pattern, Shape
from judge.inputs.constraints.drawing_writer import DrawingWriter, DrawSettings
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.variables import Survey
from judge.inputs.constraints.writer import Writer
from judge.inputs.sizes import FULL_SIZE

Caps = Mapping[str, int]  # by scalar: how far above its least it may be
_MAIN_PATTERNS = (Pattern.RANDOM, Pattern.MOST, Pattern.LEAST)
_CAPPED_ATTEMPTS = 30
_IMPOSSIBLE = ""  # as a condition: every variable can be made, and they are not too long
_LEVELS = 256
_MOST_RAISED = 6  # variables
_HEADER_SCALARS = 50
# Effort is counted in array elements and not in seconds, so that a seed always gives one input.
_SCALAR_EFFORT, _MOST_ELEMENTS, _MOST_EFFORT = 30, 4_200_000, 40_000_000


class Boundary(NamedTuple):
    """One named input at the bounds."""

    name: str
    most: bool  # where scalars go, unless `exceptions` says otherwise
    pattern: Pattern
    exceptions: Mapping[str, bool] = {}

    def is_most(self, name: str) -> bool:
        return self.exceptions.get(name, self.most)


def boundaries(survey: Survey) -> Iterator[Boundary]:
    """Yields the named boundary inputs: the simplest, the main extremes, and then the rest."""
    yield Boundary("least", False, Pattern.LEAST)
    yield Boundary("most", True, Pattern.MOST)
    # With several tests in a file, arrays are longest when there is only one.
    one_test = dict.fromkeys(survey.repeated_by.values(), False)
    if survey.arrays or survey.elements:
        for pattern in _MAIN_PATTERNS:
            if one_test or pattern is not Pattern.MOST:
                yield Boundary(f"longest, {pattern}", True, pattern, one_test)
        shortest = dict.fromkeys(survey.counts, False)
        yield Boundary("shortest, all most", True, Pattern.MOST, shortest)
        if one_test:
            yield Boundary("most tests, random", True, Pattern.RANDOM)
        for pattern in Pattern:
            if survey.arrays and pattern not in _MAIN_PATTERNS:
                yield Boundary(f"longest, {pattern}", True, pattern, one_test)
    for name in survey.scalars:
        yield Boundary(f"most {name}", False, Pattern.RANDOM, {name: True})
    for name in survey.scalars:
        yield Boundary(f"least {name}", True, Pattern.RANDOM, {name: False})


class BoundaryWriter(DrawingWriter):
    """Writes one boundary input, with its values at their bounds.

    After each rejected attempt it moves more values off the bounds, so that every `require` can
    hold.
    """

    def __init__(
        self, setting: DrawSettings, rng: Random, boundary: Boundary, attempt: int, caps: Caps
    ) -> None:
        super().__init__(setting, rng, FULL_SIZE, attempt)
        self._boundary = boundary
        self._caps = caps if attempt < _CAPPED_ATTEMPTS else {}

    def choose(self, name: str, low: int, high: int) -> int:
        if name in self._caps:
            high = min(high, low + self._caps[name])
        return super().choose(name, low, high)

    def _count(self, name: str, low: int, high: int) -> int:
        return self._bound(name, low, high, stray=self._attempt >= 6)

    def _value(self, name: str, low: int, high: int) -> int:
        patience = 8 if name in self._boundary.exceptions else 1 if self._caps else 0
        return self._bound(name, low, high, stray=self._attempt > patience)

    def _bound(self, name: str, low: int, high: int, stray: bool) -> int:
        most = self._boundary.is_most(name)
        # A scalar in a loop is an element of an array in all but name.
        if name in self._survey.elements and name not in self._boundary.exceptions:
            if self._boundary.pattern is Pattern.RANDOM:
                return self._near(low, high, FULL_SIZE)
            most = most and self._boundary.pattern is not Pattern.LEAST
        if not stray or self._rng.random() > (0.3 if self._attempt < 60 else 0.8):
            return high if most else low
        if self._attempt > 20:  # for a condition that only the other extreme meets
            return self._rng.choice((low if most else high, self._near(low, high, self._size)))
        step = self._rng.randint(1, 1 + self._attempt // 8)
        return clamp(high - step if most else low + step, low, high)

    def choose_lengths(self, name: str, lengths: Array) -> list[int]:
        if self._boundary.pattern is Pattern.RANDOM and lengths.length > 1:
            return lengths.draw(self._rng, Pattern.RANDOM)
        return [lengths.high if self._boundary.is_most(name) else lengths.low] * lengths.length

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        rng = self._rng
        if self._attempt > 3:
            return shape.draw(rng, self._boundary.pattern if rng.random() < 0.3 else Pattern.RANDOM)
        codes = shape.draw(rng, self._boundary.pattern)
        if self._attempt > bool(self._caps) and codes and isinstance(shape, Array):
            codes[-1] += 1 if codes[-1] < shape.high else -1
            return shape.repair(codes)
        return codes


class _Stop(BaseException):
    """Ends a trial run early, when it is past the input's header or over its limit of effort."""


class _Trial(BoundaryWriter):
    """Runs a declaration with placeholders for its arrays, to see which conditions fail."""

    repairs = False

    def __init__(
        self, setting: DrawSettings, boundary: Boundary, caps: Caps, header_only: bool
    ) -> None:
        super().__init__(setting._replace(function=True), Random(0), boundary, 1, caps)
        self._header_only = header_only
        self._elements = 0
        self.effort = 0
        self.spans: dict[str, int] = {}
        self.broken: dict[str, bool] = {}  # whether each is in the header, before any array

    @property
    def _in_header(self) -> bool:
        return not self._elements and self.effort <= _HEADER_SCALARS * _SCALAR_EFFORT

    def choose(self, name: str, low: int, high: int) -> int:
        self.spans[name] = max(self.spans.get(name, 0), high - low)
        self._spend(_SCALAR_EFFORT)
        return super().choose(name, low, high)

    def _value(self, name: str, low: int, high: int) -> int:
        return high if self._boundary.is_most(name) else low

    def _allowed(self, name: str, shape: Shape, scale: int) -> Shape:
        self._elements += shape.length
        self._spend(0)
        if self._elements > _MOST_ELEMENTS or not shape.possible():
            raise Rejected
        self._spend(shape.length)
        return shape

    def _spend(self, effort: int) -> None:
        self.effort += effort
        if (self._header_only and not self._in_header) or self.effort > _MOST_EFFORT:
            raise _Stop

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        if isinstance(shape, Array) and shape.distinct:  # a witness may count on that
            return shape.draw(self._rng, Pattern.LEAST)
        return Writer.choose_many(self, name, shape, notation)

    def choose_lengths(self, name: str, lengths: Array) -> list[int]:
        return [lengths.low] * lengths.length

    def unmet(self, condition: Callable[[], str]) -> None:
        self.broken.setdefault(condition(), self._in_header)

    def run(self, write: Callable[[Writer], object]) -> "_Trial":
        try:
            # Code after an unmet `require` may well fail, and a real mistake shows elsewhere.
            with suppress(_Stop, Exception):
                write(self)
        except Rejected:
            self.broken[_IMPOSSIBLE] = False
        return self

    def finish(self) -> bytes:
        return b""


def joint_caps(write: Callable[[Writer], object], setting: DrawSettings, which: Boundary) -> Caps:
    """Finds how large the variables can be together, where something such as n * m limits them.

    They first grow in step, and then each in turn takes what is left.
    """
    names = [name for name in setting.survey.scalars if which.is_most(name)]
    # What fails when all is small is about values, and smaller counts would not help.
    always: set[str] = set()
    for cap in (0, 1):
        small = _Trial(setting, which, dict.fromkeys(names, cap), False).run(write)
        always |= small.broken.keys() - {_IMPOSSIBLE}
    full = _Trial(setting, which, {}, False).run(write)
    in_header = [early for condition, early in full.broken.items() if condition not in always]
    if not in_header:
        return {}
    spans = {name: full.spans[name] for name in names if name in full.spans}
    effort = 0

    def holds(caps: Caps, header_only: bool) -> bool:
        nonlocal effort
        if effort > _MOST_EFFORT:
            return False
        trial = _Trial(setting, which, caps, header_only).run(write)
        effort += trial.effort
        return trial.broken.keys() <= always

    if any(in_header):  # such trials cost almost nothing
        caps = _largest(spans, lambda caps: holds(caps, header_only=True))
        if holds(caps, header_only=False):
            return caps
    return _largest(spans, lambda caps: holds(caps, header_only=False))


def _largest(spans: Caps, holds: Callable[[Caps], bool]) -> Caps:
    def at_level(level: int) -> dict[str, int]:
        power = level / _LEVELS
        return {name: round(min(span + 1, 1e300) ** power) - 1 for name, span in spans.items()}

    caps = at_level(largest_passing(lambda level: holds(at_level(level)), _LEVELS))
    limited = []
    for name in list(spans)[:_MOST_RAISED]:
        if holds(caps | {name: spans[name]}):
            caps[name] = spans[name]
        else:
            limited.append(name)
    for name in limited:

        def can_add(more: int, name: str = name) -> bool:
            return holds(caps | {name: caps[name] + more})

        if can_add(1):
            caps[name] += largest_passing(can_add, spans[name] - caps[name])
    return caps
