"""Shrinks by deleting elements, lines or whole tests, and lowering the count that goes with them.

Nothing says which choices are counts. Lowering one by 1 shows which later choices depend on it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

from judge.inputs.binary_search import largest_passing
from judge.inputs.choices import Recording, Site
from judge.inputs.shrink.state import ShrinkState

_Item = TypeVar("_Item")
Span = tuple[int, int]
# The positions that hold the rounds of a loop from `a` up to `b`, counted back from the last.
Layout = Callable[[int, int], list[Span]]

_PROBES_A_SITE = 4
_FEW_ROUNDS = 40
_MISSES_A_SIZE = 8
_SHORT_RECORDING = 60
_FEW_COMBINATIONS = 81


class _Loop(NamedTuple):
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

    def delete(self, state: ShrinkState, a: int, b: int) -> bool:
        if not 0 < b - a <= self.spare:
            return False
        for layout in self.layouts:
            spans = layout(a, b)
            sites = _without(self.choices.sites, spans)
            for values in self._lowered(a, b):
                if state.attempt(_without(values, spans), sites):
                    return True
        return False

    def _lowered(self, a: int, b: int) -> Iterator[list[int]]:
        """Yields the values with the count lowered, and then with indexes into the loop renumbered
        too.
        """
        sites, values, _, highs = self.choices
        count, lowered = self.rounds, values.copy()
        lowered[self.position] -= b - a
        yield lowered
        later = slice(self.position + 1, None)
        if a and not {count, count - 1}.isdisjoint(highs[later]):
            tied = {s for s, high in zip(sites, highs, strict=True) if 0 <= count - high <= 1}
            lowered[later] = [
                (value - (b - a) if value >= count - a else min(value, count - b))
                if site in tied
                else value
                for site, value in zip(sites[later], values[later], strict=True)
            ]
            yield lowered


def delete_rounds(state: ShrinkState) -> None:
    """Finds each count, and deletes as many rounds of its loop as still fail."""
    misses: Counter[Site] = Counter()
    position = 0
    while position < len(state.values):
        site = state.choices.sites[position]
        if misses[site] < _PROBES_A_SITE and _is_above_least(state.choices, position):
            if loop := _find_loop(state, position):
                _shorten(state, loop)
            else:
                # Each probe replays everything, so in a long input only a site's first is tried.
                misses[site] += 1 if len(state.values) < 5000 else _PROBES_A_SITE
        position += 1


def _is_above_least(choices: Recording, position: int) -> bool:
    return choices.values[position] > max(choices.lows[position], 0)


def _find_loop(state: ShrinkState, position: int) -> _Loop | None:
    choices = state.choices
    if position >= len(choices.values) - 1 or not _is_above_least(choices, position):
        return None
    values = choices.values.copy()
    values[position] -= 1
    probe = state.replay(choices.sites, values, probing=True)
    if probe is None or len(probe.choices.sites) >= len(choices.sites):
        return None
    lost = _lost_spans(choices.sites, probe.choices.sites)
    readings = [_possible_layouts(choices, position, span) for span in lost[:8]]
    layouts: list[Layout] = [
        partial(_together, [each[min(which, len(each) - 1)] for each in readings])
        for which in range(max(map(len, readings)))
    ]
    return _Loop(choices, position, layouts, [each[0] for each in readings])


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


def _without(items: list[_Item], spans: list[Span]) -> list[_Item]:
    kept, reached = [], 0
    for start, end in sorted(spans):
        kept += items[reached:start]
        reached = max(reached, end)
    return kept + items[reached:]


def _shorten(state: ShrinkState, loop: _Loop | None) -> None:
    assert loop
    position = loop.position
    for from_the_end in (True, False):
        _trim(state, loop, from_the_end)
        if not (loop := _current(state, loop, position)):
            return
    if loop.rounds > _FEW_ROUNDS:
        middle = loop.rounds // 2
        if not any(loop.delete(state, a, a + 1) for a in (middle, middle // 2)):
            return  # its length is what matters
    size = loop.rounds // 2
    while size:
        a = misses = 0
        while (loop := loop and _current(state, loop, position)) and a < loop.rounds:
            if not loop.delete(state, a, min(a + min(size, loop.spare), loop.rounds)):
                a, misses = a + size, misses + 1
                if misses >= _MISSES_A_SIZE and loop.rounds > 4 * _FEW_ROUNDS:
                    break
        size //= 2


def _current(state: ShrinkState, loop: _Loop, position: int) -> _Loop | None:
    return loop if loop.choices is state.choices else _find_loop(state, position)


def _trim(state: ShrinkState, loop: _Loop, from_the_end: bool) -> None:
    def delete(rounds: int) -> bool:
        a = 0 if from_the_end else loop.rounds - rounds
        return loop.delete(state, a, a + rounds)

    # Two as well as one, since a failure may need an even or an odd length.
    if not delete(loop.spare) and (delete(1) or (from_the_end and delete(2))):
        largest_passing(lambda rounds: rounds <= 1 or delete(rounds), loop.spare)


def delete_spans(state: ShrinkState) -> None:
    """Deletes short runs of choices, for loops that no count controls."""
    if len(state.values) > 10 * _SHORT_RECORDING:
        return
    for size in (8, 4, 3, 2, 1):
        start = len(state.values) - size
        while start >= 0:
            sites, values, *_ = state.choices
            spans = [(start, start + size)]
            state.attempt(_without(values, spans), _without(sites, spans))
            step = 1 if len(values) <= _SHORT_RECORDING else size
            start = min(start - step, len(state.values) - size)


def delete_last_rounds(state: ShrinkState) -> None:
    """Tries the costly ways to delete one element, when only a few are left."""
    position = 0
    while position < len(state.values) <= _SHORT_RECORDING:
        loop = _find_loop(state, position)
        merged = loop and any(_merge(state, loop, a) for a in range(loop.rounds))
        if not (merged or (loop and _delete_unaligned(state, loop))):
            position += 1


def _delete_unaligned(state: ShrinkState, loop: _Loop) -> bool:
    """Deletes a different element from each array, in case one was shuffled or sorted."""
    if len(loop.arrays) < 2 or loop.rounds ** len(loop.arrays) > _FEW_COMBINATIONS:
        return False
    sites, values = loop.choices.sites, loop.choices.values.copy()
    values[loop.position] -= 1
    for places in product(range(loop.rounds), repeat=len(loop.arrays)):
        spans = [s for array, a in zip(loop.arrays, places, strict=True) for s in array(a, a + 1)]
        if state.attempt(_without(values, spans), _without(sites, spans)):
            return True
    return False


def _merge(state: ShrinkState, loop: _Loop, a: int) -> bool:
    """Adds the deleted element to another, for a failure that needs a sum."""
    sites, values, *_ = loop.choices
    spans = loop.layouts[0](a, a + 1)
    for gone in (at for start, end in spans for at in range(start, end) if values[at]):
        others = [at for at, site in enumerate(sites) if site == sites[gone] and at != gone]
        for other in sorted(others, key=lambda at: abs(at - gone))[:2]:
            merged = values.copy()
            merged[loop.position] -= 1
            merged[other] += values[gone]
            if state.attempt(_without(merged, spans), _without(sites, spans)):
                return True
    return False
