"""The loops of `i.tests` and `i.repeat`, and the bounds on sums over their rounds."""

import sys
from collections.abc import Iterator, Mapping
from math import prod
from typing import NamedTuple

from judge.inputs.choices import Recording
from judge.inputs.constraints import arguments
from judge.inputs.constraints.backend import Allowance, Backend
from judge.inputs.constraints.misuse import Misuse, declared_names, users_frame
from judge.model.errors import suggestion


class TestPositions(NamedTuple):
    """Where each test of an input begins, followed by where the last one ends."""

    edges: list[int]
    is_counted: bool  # their number comes just before the first


class _Total:
    """A bound on the sum of a variable, or of a product such as `n*m`."""

    def __init__(self, expression: str, most: int) -> None:
        self.factors = [factor.strip() for factor in expression.split("*")]
        self.rounds = 1  # still to come, the current one included
        self.seen: set[str] = set()
        self._expression, self._most, self._left = expression, most, most
        self._pending: dict[str, int] = {}

    def allowance(self) -> Allowance:
        so_far = max(prod(self._pending.values()), 1)
        factors = sum(factor not in self._pending for factor in self.factors)
        return Allowance(self._left // so_far, self.rounds, factors)

    def add(self, factor: str, value: int) -> bool:
        """Counts a value. Returns True if that takes the sum past its bound."""
        self.seen.add(factor)
        self._pending[factor] = value
        if len(self._pending) < len(set(self.factors)):
            return False
        before = self._left
        self._left -= prod(self._pending[each] for each in self.factors)
        self._pending = {}
        return self._left < 0 <= before

    def describe(self) -> str:
        return f"the sum of {self._expression} is at most {self._most}"


class Loops:
    """The loops of one run of a declaration."""

    def __init__(self, backend: Backend, recording: Recording | None) -> None:
        self._backend = backend
        self._recording = recording
        self.totals: dict[str, list[_Total]] = {}  # by factor
        self.tests: TestPositions | None = None

    def before(self, factor: str, site: str) -> None:
        """Gives the backend the tightest remaining budget of the sums that include a variable."""
        allowances = [total.allowance() for total in self.totals[factor]]
        self._backend.allow(site, min(allowances, key=lambda each: each.left // each.rounds))

    def after(self, factor: str, value: int) -> None:
        for total in self.totals[factor]:
            if total.add(factor, value):
                self._backend.unmet(total.describe)

    def run(
        self,
        site: str,
        count: int | arguments.Bounds,
        total: Mapping[str, int] | None,
        until: str | None,
        *,
        is_tests: bool = False,
    ) -> Iterator[int]:
        """Returns the round numbers of a loop, which begins and ends a line around each."""
        if total is not None and not isinstance(total, Mapping):
            raise Misuse(f"the total of {site!r} must be like {{'n': 200_000}}, not {total!r:.40}")
        totals = [
            _Total(str(expression), arguments.whole(site, most, "total"))
            for expression, most in (total or {}).items()
        ]
        edges: list[int] = []
        if is_tests and self.tests is None:
            self.tests = TestPositions(edges, isinstance(count, int))
        return self._rounds(site, count, totals, until or "", edges)

    def _rounds(
        self,
        site: str,
        count: int | arguments.Bounds,
        totals: list[_Total],
        until: str,
        edges: list[int],
    ) -> Iterator[int]:
        backend, recording = self._backend, self._recording
        planned = count if isinstance(count, int) else backend.rounds(site, *count)
        place = len(recording.values) if recording else 0
        if recording and not isinstance(count, int):
            recording.add(site, (planned or 0,), *count)
        outer, self.totals = self.totals, {name: own.copy() for name, own in self.totals.items()}
        for total in totals:
            for factor in set(total.factors):
                self.totals.setdefault(factor, []).append(total)

        done = 0
        edges.append(backend.position())
        try:
            while not backend.ends_at(edges[-1], until) if planned is None else done < planned:
                for total in totals:
                    total.rounds = (planned or done + 1) - done
                yield done
                done += 1
                edges.append(backend.position())
                if planned is None and edges[-1] == edges[-2]:
                    raise Misuse(f"the loop of {site!r} declares nothing, so it would never end")
                if until and backend.ends_at(edges[-2], until):
                    backend.unmet(lambda: f"no round of {site} begins with {until!r}")
        finally:
            self.totals = outer

        if planned is None and not isinstance(count, int):
            if not count[0] <= done <= count[1]:
                backend.unmet(lambda: f"{site} is from {count[0]} to {count[1]}, but it is {done}")
            if recording:
                recording.values[place] = done
        if until:
            backend.literal(until)
            backend.newline()
        for total in totals if done else ():
            for factor in set(total.factors) - total.seen:
                _refuse_unknown(factor)


def _refuse_unknown(factor: str) -> None:
    """Raises Misuse if a total names a variable that the user's source file never declares.

    The source is searched because the variable may be in a branch that this input never took.
    """
    known = declared_names(users_frame(sys._getframe()).f_code.co_filename)
    if factor not in known and factor.rpartition(".")[0] not in known:
        hint = suggestion(factor, known)
        raise Misuse(f"the total names {factor!r}, which the loop does not declare; {hint}")
