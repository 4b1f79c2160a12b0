"""How running time and memory grow with the size of the input."""

import math
from enum import StrEnum
from typing import NamedTuple

from judge.model.notes import Note
from judge.model.problem import Problem
from judge.model.status import Status, exit_status
from judge.model.verdict import Verdict

_LARGEST_LOG = 600  # keeps an exponential prediction a finite float


class Growth(StrEnum):
    CONSTANT = "1"
    LOGARITHMIC = "log n"
    LINEAR = "n"
    LINEARITHMIC = "n log n"
    QUADRATIC = "n^2"
    CUBIC = "n^3"
    EXPONENTIAL = "exponential"


class Fit(NamedTuple):
    """A curve through `base + excess` at `size`, growing as n^power (log n)^logs e^(rate n)."""

    base: float
    size: int = 1
    excess: float = 0.0
    power: float = 0.0
    logs: int = 0
    rate: float = 0.0
    classes: tuple[Growth, ...] = ()  # those that the data allows, the best first
    exponent: float | None = None  # the slope on a log-log plot; None if too small to measure
    is_loose: bool = False  # no class fits well; if a plain power of n does, the curve is that

    def log_factor(self, size: float) -> float:
        return (
            self.power * math.log(size / self.size)
            + self.logs * math.log(math.log(size + 1) / math.log(self.size + 1))
            + self.rate * (size - self.size)
        )

    def at(self, size: float) -> float:
        return self.base + self.excess * math.exp(min(self.log_factor(size), _LARGEST_LOG))


class Point(NamedTuple):
    """The measurements of the slowest input that was tried at one size."""

    size: int
    cpu_s: float
    memory_mib: float


class Curve(NamedTuple):
    solution: str
    points: tuple[Point, ...] = ()  # in order of size
    time: Fit = Fit(0)
    memory: Fit = Fit(0)
    predicted: Point | None = None  # the last point itself, if the largest size was measured
    fits: bool | None = None  # None if there is no largest size, or nothing to predict from
    breaks: Verdict | None = None  # how it is predicted to fail, or did
    note: str = ""  # why it was not measured further
    other_extreme: str = ""  # what happened when the lengths that were held low were at their most


class ScaleReport(NamedTuple):
    problem: Problem
    by: str  # the variable, or "size"
    source: str  # what else grows or is held, or the generator, in words
    largest: int | None  # None for a generator, unless the user gave one
    curves: tuple[Curve, ...]
    seconds: float = 0.0
    notes: tuple[Note, ...] = ()
    errors: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        """Returns the exit status, which is success unless there were errors.

        A prediction is not a verdict, so it never fails the command.
        """
        return exit_status(ok=True, broken=bool(self.errors))
