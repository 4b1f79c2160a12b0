"""Finds the loops in a recording: which choice is a count, and which choices are its rounds.

Nothing says which choices are counts. Lowering one by 1 shows which later choices depend on it.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

from judge.inputs.choices import Recording, Replay, Site

_Item = TypeVar("_Item")
Span = tuple[int, int]
# The positions that hold the rounds of a loop from `a` up to `b`, counted back from the last.
Layout = Callable[[int, int], list[Span]]


class Loop(NamedTuple):
    """A count in a recording, and the positions of the rounds that it repeats."""

    choices: Recording
    position: int
    layouts: list[Layout]
    arrays: list[Layout]  # the parts of the first layout, where a count serves several

    @property
    def rounds(self) -> int:
        return self.choices.values[self.position]

    @property
    def spare(self) -> int:
        return self.rounds - max(self.choices.lows[self.position], 0)


def is_above_least(choices: Recording, position: int) -> bool:
    return choices.values[position] > max(choices.lows[position], 0)


def find_loop(choices: Recording, position: int, replay: Replay) -> Loop | None:
    """Returns the loop that the choice at a position counts, if it counts one."""
    if position >= len(choices.values) - 1 or not is_above_least(choices, position):
        return None
    values = choices.values.copy()
    values[position] -= 1
    probe = replay(choices.sites, values, probing=True)
    if probe is None or len(probe.choices.sites) >= len(choices.sites):
        return None
    lost = _lost_spans(choices.sites, probe.choices.sites)
    readings = [_possible_layouts(choices, position, span) for span in lost[:8]]
    layouts: list[Layout] = [
        partial(_together, [each[min(which, len(each) - 1)] for each in readings])
        for which in range(max(map(len, readings)))
    ]
    return Loop(choices, position, layouts, [each[0] for each in readings])


def _lost_spans(before: list[Site], after: list[Site]) -> list[Span]:
    """Finds the choices that `before` has and `after` lacks: the last round of each loop."""
    spans: list[Span] = []
    remaining = iter(after)
    wanted = next(remaining, None)
    for position, site in enumerate(before):
        if site == wanted:
            wanted = next(remaining, None)
        elif spans and spans[-1][1] == position:
            spans[-1] = spans[-1][0], position + 1
        else:
            spans.append((position, position + 1))
    return spans


def _possible_layouts(choices: Recording, position: int, last_round: Span) -> list[Layout]:
    """Lists the ways in which a loop with this last round could be laid out."""
    start, end = last_round
    sites, count = choices.sites, choices.values[position]
    leader = sites[start]
    width = sites[start:end].count(leader)
    leaders = [at for at in range(position + 1, end) if sites[at] == leader] or [start]
    edges = [*leaders[len(leaders) % width :: width], end]
    readings: list[Layout] = [partial(_rounds, edges)]
    first = leaders[0]
    if width > 1 and end - first == len(leaders):  # one block, which may be a grid
        if len(leaders) == count * count and width == 2 * count - 1:
            rows = range(first, end + 1, count)
            return [partial(_together, [partial(_rounds, rows), partial(_columns, rows)])]
        if len(leaders) % width == 0:
            readings.append(partial(_columns, range(first, end + 1, len(leaders) // width)))
    return readings


def _rounds(edges: Sequence[int], a: int, b: int) -> list[Span]:
    last = len(edges) - 1
    return [(edges[max(last - b, 0)], edges[max(last - a, 0)])]


def _columns(rows: range, a: int, b: int) -> list[Span]:
    return [(max(end - b, start), max(end - a, start)) for start, end in pairwise(rows)]


def _together(layouts: list[Layout], a: int, b: int) -> list[Span]:
    return [span for layout in layouts for span in layout(a, b)]


def without(items: list[_Item], spans: list[Span]) -> list[_Item]:
    kept, reached = [], 0
    for start, end in sorted(spans):
        kept += items[reached:start]
        reached = max(reached, end)
    return kept + items[reached:]
