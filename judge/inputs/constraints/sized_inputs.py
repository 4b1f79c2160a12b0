"""Finds the variables that set an input's size, and makes inputs of a chosen size and shape."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from random import Random
from time import process_time
from typing import NamedTuple

from judge.inputs.binary_search import largest_passing
from judge.inputs.choices import Rejected, clamp
from judge.inputs.constraints.arrays import Array, Pattern, Shape
from judge.inputs.constraints.corner_writer import corner_value
from judge.inputs.constraints.drawing_writer import DrawingWriter, DrawSettings
from judge.inputs.constraints.generate import Constraints
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.writer import MOST_VALUES, Writer
from judge.inputs.sizes import FULL_SIZE

_PATTERNS = tuple(Pattern)
_COMPARABLE = 100  # variables grow together if their bounds are within this factor
_MOST_REPEATED_VALUES = 2_000_000
_ATTEMPTS, _ATTEMPTS_S = 100, 0.3
_HEADER_SCALARS = 50


class Axis(NamedTuple):
    grown: dict[str, int]  # each with its largest value; the first is the size, the rest keep pace
    least: int
    held_low: tuple[str, ...] = ()  # every other count is held at its most
    is_swapped: bool = False  # those are at their most instead, and what they limit gives way

    @property
    def largest(self) -> int:
        return next(iter(self.grown.values()))


class Layout(Writer):
    """Runs the constraints at their bounds, only to see each variable's bounds and notation."""

    repairs = False

    def __init__(self, constraints: Constraints, is_high: Callable[[str], bool]) -> None:
        super().__init__(True, constraints.narrowing)
        self._is_high = is_high
        self.bounds: dict[str, tuple[int, int]] = {}  # of scalars
        self.notations: dict[str, Notation] = {}
        self.broken: set[str] = set()
        # Code after an unmet `require` may well fail. A real mistake shows when inputs are drawn.
        with suppress(Rejected, Exception):
            constraints.write(self)

    def choose(self, name: str, low: int, high: int) -> int:
        self.bounds.setdefault(name, (low, high))
        self._count_values(10)
        return high if self._is_high(name) else max(low, min(1, high))

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        self.notations[name] = notation
        return super().scalar(name, low, high, notation)

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        self.notations[name] = notation
        return super().choose_many(name, shape, notation)

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        self._count_values(shape.length)
        return self.choose_many(name, shape, notation)

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]:
        return self.row(name, shape, notation)

    def unmet(self, condition: Callable[[], str]) -> None:
        self.broken.add(condition())

    def _count_values(self, values: int) -> None:
        self._capacity -= values
        if self._capacity < 0:
            raise Rejected(f"the input has at most {MOST_VALUES:,} values")


def find_axis(constraints: Constraints, by: tuple[str, ...] = ()) -> Axis | None:
    """Chooses the variables that grow: `by`, or else the widest count and similar ones."""
    survey = constraints.survey
    outer = set(survey.repeated_by.values())
    small = Layout(constraints, lambda _: False).bounds
    large = Layout(constraints, lambda name: name not in outer)
    bounds = small | large.bounds
    tops = {name: high for name, (low, high) in bounds.items() if high > max(low, 1)}
    free = [name for name in tops if small.get(name, (0, 0))[1] == tops[name]]
    sizes = [name for name in tops if name in survey.counts] or free
    if not (by or sizes) or not tops.keys() >= set(by):
        return None
    leader = by[0] if by else max(sizes, key=lambda name: (name in free, tops[name]))
    nested = [pair for pair in survey.repeated_by.items() if tops.keys() >= set(pair)]
    tied = {name for pair in nested if leader in pair for name in pair}
    grown = by or [
        leader,
        *(
            name
            for name in sizes
            if name not in outer | tied
            and 1 / _COMPARABLE <= tops[name] / tops[leader] <= _COMPARABLE
        ),
    ]
    # Several tests in a file are all at full size, unless there is a bound on their sum.
    held_low = {inner if loop in grown else loop for inner, loop in nested} - set(grown)
    modest = all(tops[inner] * tops[loop] <= _MOST_REPEATED_VALUES for inner, loop in nested)
    if nested and modest and Layout(constraints, lambda _: True).broken <= large.broken:
        held_low = set()
    least = max(small.get(leader, bounds[leader])[0], 1)
    axis = Axis({name: tops[name] for name in grown}, least, tuple(sorted(held_low)))

    def is_allowed(size: int) -> bool:
        return _first_valid(constraints, _HeaderWriter, axis, size, 0, Random(0)) is not None

    if is_allowed(tops[leader]):
        return axis
    # A `require`, say on n * m, keeps them from reaching their bounds together.
    largest = least + largest_passing(lambda more: is_allowed(least + more), tops[leader] - least)
    return axis._replace(grown=_pins(axis, largest)) if largest > least else axis


def shapes(constraints: Constraints, axis: Axis) -> int:
    """Returns how many differently shaped inputs are worth trying at one size."""
    survey = constraints.survey
    has_values = set(survey.scalars) - survey.counts - axis.grown.keys()
    return (len(_PATTERNS) if survey.arrays else 1) + (16 if has_values else 0)


def sized(constraints: Constraints, axis: Axis, size: int, shape: int, seed: int) -> bytes | None:
    """Makes an input of this size and shape, or returns None if no valid one was found."""
    return _first_valid(constraints, _SizedWriter, axis, size, shape, Random(f"{seed} {shape}"))


def _pins(axis: Axis, size: int) -> dict[str, int]:
    largest = axis.largest
    return {name: (top * size + largest // 2) // largest for name, top in axis.grown.items()}


def _swapped(
    pins: Mapping[str, int], held: tuple[str, ...], repeated_by: Mapping[str, str]
) -> dict[str, int]:
    """Returns the pins that turn one long test into many short ones, or the reverse.

    A count that is not pinned takes its upper bound.
    """
    swapped = {name: pin for name, pin in pins.items() if name not in held}
    for inner, loop in repeated_by.items():
        if loop in held:
            swapped.pop(inner, None)
        elif inner in held:
            swapped[loop] = 1
    return swapped


def _first_valid(
    constraints: Constraints,
    kind: type["_SizedWriter"],
    axis: Axis,
    size: int,
    shape: int,
    rng: Random,
) -> bytes | None:
    setting = DrawSettings(constraints.function, constraints.narrowing, constraints.survey)
    pins = dict.fromkeys(axis.held_low, 1) | _pins(axis, size)
    if axis.is_swapped:
        pins = _swapped(pins, axis.held_low, constraints.survey.repeated_by)
    give_up_at = process_time() + _ATTEMPTS_S
    for attempt in range(_ATTEMPTS):
        try:
            return constraints.write(kind(setting, rng, attempt, pins, shape))
        except _HeaderIsValid:
            return b""
        except Rejected:
            if attempt > 3 and process_time() > give_up_at:
                break
    return None


class _SizedWriter(DrawingWriter):
    """Writes an input whose size variables are pinned and whose arrays follow a chosen pattern.

    After rejected attempts it uses random arrays and smaller counts, so that every `require` can
    hold.
    """

    def __init__(
        self, setting: DrawSettings, rng: Random, attempt: int, pins: Mapping[str, int], shape: int
    ) -> None:
        super().__init__(setting, rng, FULL_SIZE, attempt)
        self._pins, self._shape = pins, shape
        self._is_plain = shape < (len(_PATTERNS) if setting.survey.arrays else 1)
        self._seen: set[str] = set()

    def choose(self, name: str, low: int, high: int) -> int:
        if name not in self._pins:
            return super().choose(name, low, high)
        one_less = self._attempt > 2 and self._rng.random() < 0.3  # for a size that must be even
        self._latest[name] = clamp(self._pins[name] - one_less, low, high)
        return self._latest[name]

    def _count(self, name: str, low: int, high: int) -> int:
        attempt = self._attempt
        return high if attempt < 3 else max(low, high >> self._rng.randrange(attempt))

    def _value(self, name: str, low: int, high: int) -> int:
        repeated = name in self._seen
        self._seen.add(name)
        if repeated and self._shape % 2 == 0:  # such as the bounds of queries
            return self._near(low, high, FULL_SIZE)
        return high if self._is_plain and not self._attempt else corner_value(self._rng, low, high)

    def choose_lengths(self, name: str, lengths: Array) -> list[int]:
        return [lengths.high] * lengths.length

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        pattern = Pattern.RANDOM if self._attempt > 1 else _PATTERNS[self._shape % len(_PATTERNS)]
        return shape.draw(self._rng, pattern)


class _HeaderIsValid(BaseException):
    pass


class _HeaderWriter(_SizedWriter):
    """Writes only the scalars before the bulk of an input, to test a size quickly."""

    _scalars = 0

    def choose(self, name: str, low: int, high: int) -> int:
        self._scalars += 1
        if self._scalars > _HEADER_SCALARS:
            raise _HeaderIsValid
        return super().choose(name, low, high)

    def _allowed(self, name: str, shape: Shape, scale: int) -> Shape:
        raise _HeaderIsValid
