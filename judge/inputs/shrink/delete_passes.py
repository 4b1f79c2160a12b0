"""Shrinks by deleting elements, lines or whole tests, and lowering the count of them."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from judge.inputs.binary_search import largest_passing
from judge.inputs.choices import Site
from judge.inputs.rounds import Loop, find_loop, is_above_least, without
from judge.inputs.shrink.state import ShrinkState

_PROBES_A_SITE = 4
_FEW_ROUNDS = 40
_MISSES_A_SIZE = 8
_SHORT_RECORDING = 60
_FEW_COMBINATIONS = 81


def _delete(state: ShrinkState, loop: Loop, a: int, b: int) -> bool:
    if not 0 < b - a <= loop.spare:
        return False
    for layout in loop.layouts:
        spans = layout(a, b)
        sites = without(loop.choices.sites, spans)
        for values in _lowered(loop, a, b):
            if state.attempt(without(values, spans), sites):
                return True
    return False


def _lowered(loop: Loop, a: int, b: int) -> Iterator[list[int]]:
    """Yields the values with the count lowered, and then with indexes into the loop renumbered
    too.
    """
    sites, values, _, highs = loop.choices
    count, lowered = loop.rounds, values.copy()
    lowered[loop.position] -= b - a
    yield lowered
    later = slice(loop.position + 1, None)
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
        if misses[site] < _PROBES_A_SITE and is_above_least(state.choices, position):
            if loop := _find_loop(state, position):
                _shorten(state, loop)
            else:
                # Each probe replays everything, so in a long input only a site's first is tried.
                misses[site] += 1 if len(state.values) < 5000 else _PROBES_A_SITE
        position += 1


def _find_loop(state: ShrinkState, position: int) -> Loop | None:
    return find_loop(state.choices, position, state.replay)


def _shorten(state: ShrinkState, loop: Loop | None) -> None:
    assert loop
    position = loop.position
    for from_the_end in (True, False):
        _trim(state, loop, from_the_end)
        if not (loop := _current(state, loop, position)):
            return
    if loop.rounds > _FEW_ROUNDS:
        middle = loop.rounds // 2
        if not any(_delete(state, loop, a, a + 1) for a in (middle, middle // 2)):
            return  # its length is what matters
    size = loop.rounds // 2
    while size:
        a = misses = 0
        while (loop := loop and _current(state, loop, position)) and a < loop.rounds:
            if not _delete(state, loop, a, min(a + min(size, loop.spare), loop.rounds)):
                a, misses = a + size, misses + 1
                if misses >= _MISSES_A_SIZE and loop.rounds > 4 * _FEW_ROUNDS:
                    break
        size //= 2


def _current(state: ShrinkState, loop: Loop, position: int) -> Loop | None:
    return loop if loop.choices is state.choices else _find_loop(state, position)


def _trim(state: ShrinkState, loop: Loop, from_the_end: bool) -> None:
    def delete(rounds: int) -> bool:
        a = 0 if from_the_end else loop.rounds - rounds
        return _delete(state, loop, a, a + rounds)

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
            state.attempt(without(values, spans), without(sites, spans))
            step = 1 if len(values) <= _SHORT_RECORDING else size
            start = min(start - step, len(state.values) - size)


def delete_last_rounds(state: ShrinkState) -> None:
    """Deletes an element by adding it to another, or deletes a different one from each array.

    These edits are costly, so they are tried only when few choices are left.
    """
    position = 0
    while position < len(state.values) <= _SHORT_RECORDING:
        loop = _find_loop(state, position)
        merged = loop and any(_merge(state, loop, a) for a in range(loop.rounds))
        if not (merged or (loop and _delete_unaligned(state, loop))):
            position += 1


def _delete_unaligned(state: ShrinkState, loop: Loop) -> bool:
    """Deletes a different element from each array, in case one was shuffled or sorted."""
    if len(loop.arrays) < 2 or loop.rounds ** len(loop.arrays) > _FEW_COMBINATIONS:
        return False
    sites, values = loop.choices.sites, loop.choices.values.copy()
    values[loop.position] -= 1
    for places in product(range(loop.rounds), repeat=len(loop.arrays)):
        spans = [s for array, a in zip(loop.arrays, places, strict=True) for s in array(a, a + 1)]
        if state.attempt(without(values, spans), without(sites, spans)):
            return True
    return False


def _merge(state: ShrinkState, loop: Loop, a: int) -> bool:
    """Adds the deleted element to another, for a failure that needs a sum."""
    sites, values, *_ = loop.choices
    spans = loop.layouts[0](a, a + 1)
    for gone in (at for start, end in spans for at in range(start, end) if values[at]):
        others = [at for at, site in enumerate(sites) if site == sites[gone] and at != gone]
        for other in sorted(others, key=lambda at: abs(at - gone))[:2]:
            merged = values.copy()
            merged[loop.position] -= 1
            merged[other] += values[gone]
            if state.attempt(without(merged, spans), without(sites, spans)):
                return True
    return False
