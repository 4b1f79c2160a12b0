"""Finds the variables that make an input longer, by raising each and comparing the lengths."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from judge.inputs.choices import Rejected, simplest
from judge.inputs.constraints.arrays import Pattern, Shape
from judge.inputs.constraints.declaration import Declare, run_declaration
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.writer import Writer

_MOST_SURVEYED = 40  # variables; names made in a loop could be endless


class Survey(NamedTuple):
    """The variables of a constraints.py, and which of them make an input longer."""

    scalars: tuple[str, ...]  # in the order declared, unstated lengths included
    arrays: tuple[str, ...]
    counts: frozenset[str]  # the scalars that the input's length grows with
    repeated_by: dict[str, str]  # a count inside a loop, and the count of that loop
    elements: frozenset[str] = frozenset()  # the other scalars inside loops


class _Probe(Writer):
    always_plants = True

    def __init__(self, step: int, raised: str = "") -> None:
        super().__init__(function=True, narrowing={})
        self._step, self._raised = step, raised
        self.scalars: Counter[str] = Counter()
        self.arrays: Counter[str] = Counter()

    def choose(self, name: str, low: int, high: int) -> int:
        self.scalars[name] += 1
        extra = 3 if name == self._raised else 0
        return min(simplest(low, high) + self._step + extra, high)

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        self.arrays[name] += shape.length
        return shape.draw(Random(0), Pattern.RANDOM)

    def unmet(self, condition: Callable[[], str]) -> None:
        """Ignores a failed `require`, since only the layout matters here."""

    def run(self, declare: Declare) -> "_Probe":
        # Code after an unmet `require` may well fail. A real mistake shows when inputs are drawn.
        with suppress(Rejected, Exception):
            run_declaration(declare, self)
        return self

    @property
    def total(self) -> int:
        return self.scalars.total() + self.arrays.total()


def survey(declare: Declare) -> Survey:
    """Lists the variables of a declaration, and finds those that are counts."""
    scalars: dict[str, int] = {}
    arrays: dict[str, int] = {}
    counts = set()
    loops: dict[str, str] = {}
    for step in (0, 1, 4):
        plain = _Probe(step).run(declare)
        scalars |= plain.scalars
        arrays |= plain.arrays
        for name in list(plain.scalars)[:_MOST_SURVEYED]:
            raised = _Probe(step, name).run(declare)
            # Two more, since a choice between two kinds of line is no count.
            if raised.total > plain.total + 1:
                counts.add(name)
                for inner, times in (raised.scalars - plain.scalars).items():
                    if inner != name and times > 1:
                        loops.setdefault(inner, name)
    repeated_by = {inner: outer for inner, outer in loops.items() if inner in counts}
    elements = frozenset(loops) - counts
    return Survey(tuple(scalars), tuple(arrays), frozenset(counts), repeated_by, elements)
