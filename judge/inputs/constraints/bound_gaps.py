"""Measures how near an input comes to each bound of the constraints."""

from judge.inputs.constraints.generate import Constraints
from judge.inputs.constraints.notation import INTEGERS
from judge.inputs.constraints.sized_inputs import Layout

# By variable and whether the bound is its upper one: the least distance to it, and that in words.
BoundGaps = dict[tuple[str, bool], tuple[int, str]]


class BoundMeter:
    def __init__(self, constraints: Constraints) -> None:
        self._constraints = constraints
        counts = constraints.survey.counts
        self._notations = Layout(constraints, lambda name: name not in counts).notations

    def gaps(self, data: bytes) -> BoundGaps:
        """Finds, for each bound, the value of a valid input that is nearest to it."""
        nearest: dict[tuple[str, bool], tuple[int, int, int]] = {}
        for site, value, low, high in zip(*self._constraints.read(data).choices, strict=True):
            for is_upper, bound in ((False, low), (True, high)):
                key = str(site), is_upper
                gap = abs(bound - value)
                if key not in nearest or gap < nearest[key][0]:
                    nearest[key] = gap, bound, value

        gaps: BoundGaps = {}
        for key, (gap, *codes) in nearest.items():
            notation = self._notations.get(key[0], INTEGERS) if gap else INTEGERS
            shown_bound, shown_value = notation.values(codes)
            gaps[key] = gap, f"{shown_bound!r}; the nearest is {shown_value!r}"
        return gaps
