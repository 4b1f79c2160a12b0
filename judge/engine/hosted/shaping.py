"""Makes inputs of a chosen size, varies inputs, and reads which bounds an input reaches."""

import marshal
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random
from typing import Any

from judge.engine.hosted.loading import lent_bytes, load_namespace
from judge.inputs import sizing
from judge.inputs.choices import Example, Recording, Replay
from judge.inputs.constraints import Constraints
from judge.inputs.generating import Source
from judge.inputs.notation import INTEGERS
from judge.inputs.varying import vary
from judge.model.problem import GeneratorKind


class _Host:
    def __init__(
        self, path: str, kind: str, function: bool, caps: tuple[tuple[str, int], ...]
    ) -> None:
        narrowing = {variable: (-abs(most), most) for variable, most in caps}
        self._source = Source(
            load_namespace(path), GeneratorKind(kind), function=function, narrowing=narrowing
        )
        self._recorded = lru_cache(maxsize=1)(self._record)
        self._notations: dict[str, Any] | None = None

    @property
    def _constraints(self) -> Constraints:
        assert self._source.constraints
        return self._source.constraints

    def axis(self, by: tuple[str, ...]) -> tuple[tuple[Any, ...], int] | None:
        """The fields of an `Axis`, and its number of shapes."""
        axis = sizing.find_axis(self._constraints, by)
        return axis and (tuple(axis), sizing.shapes(self._constraints, axis))

    def sized(self, request: tuple[tuple[Any, ...], int, int, int]) -> bytes | None:
        return sizing.sized(self._constraints, sizing.Axis(*request[0]), *request[1:])

    def vary(self, request: tuple[bytes, int, int, int]) -> tuple[bytes, bytes] | None:
        """Gives the new input and, for a generator, its choices.

        The parent is an input for constraints. For a generator it is such choices, or at first
        nothing, which stands for those of its seed and size.
        """
        varied = vary(*self._recorded(*request[:3]), Random(request[3]))
        if varied is None:
            return None
        return varied.data, b"" if self._source.constraints else marshal.dumps(varied.choices[:2])

    def _record(self, parent: bytes, seed: int, size: int) -> tuple[Example, Replay]:
        if self._source.constraints:
            return self._constraints.read(parent), self._constraints.replay
        example, replay = self._source.recorded(seed, size)
        return (parent and replay(*marshal.loads(parent))) or example, replay

    def reach(self, lent: bytes | str) -> dict[tuple[str, bool], tuple[int, str]]:
        """By variable and whether it is the upper bound: the least gap to it, and it in words."""
        if self._notations is None:
            counts = self._constraints.survey.counts
            self._notations = sizing.Layout(self._constraints, lambda n: n not in counts).notations
        choices: Recording = self._constraints.read(lent_bytes(lent)).choices
        nearest: dict[tuple[str, bool], tuple[int, int, int]] = {}
        for site, value, low, high in zip(*choices, strict=True):
            for upper, bound in ((False, low), (True, high)):
                key, gap = (str(site), upper), abs(bound - value)
                if key not in nearest or gap < nearest[key][0]:
                    nearest[key] = gap, bound, value
        found = {}
        for (name, upper), (gap, *codes) in nearest.items():
            bound, value = self._notations.get(name, INTEGERS).values(codes) if gap else codes
            found[name, upper] = gap, f"{bound!r}; the nearest is {value!r}"
        return found


def operations(setup: tuple[Any, ...]) -> Mapping[str, Callable[[Any], Any]]:
    host = _Host(*setup)
    return {name: getattr(host, name) for name in vars(_Host) if not name.startswith("_")}
