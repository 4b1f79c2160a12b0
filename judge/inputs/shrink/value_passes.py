"""Shrinks by moving values towards their simplest, alone and together."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations

from judge.inputs.binary_search import largest_passing
from judge.inputs.choices import Site, simplest
from judge.inputs.shrink.state import ShrinkState

_SMALL_VALUES = 2
_MOST_PAIRED = 24
_FEW = 64


def _positions_by_site(state: ShrinkState) -> list[list[int]]:
    positions: dict[Site, list[int]] = {}
    for position, site in enumerate(state.choices.sites):
        positions.setdefault(site, []).append(position)
    return list(positions.values())


def _target(state: ShrinkState, position: int) -> int:
    return simplest(state.choices.lows[position], state.choices.highs[position])


def _not_simplest(state: ShrinkState) -> list[int]:
    _, values, lows, highs = state.choices
    return [
        at
        for at, (value, low, high) in enumerate(zip(values, lows, highs, strict=True))
        if value and value != (low if value > 0 else high)
    ]


def flatten_arrays(state: ShrinkState) -> None:
    """Sets all of each array to its simplest value."""
    for positions in _positions_by_site(state):
        if len(positions) > 1:
            state.change(dict.fromkeys(positions, 0))


def flatten_blocks(state: ShrinkState) -> None:
    """Sets ever smaller blocks to their simplest values, while that keeps working."""
    lowerable = _not_simplest(state)
    blocks = deque([lowerable] if len(lowerable) > 8 else [])
    while blocks and len(blocks) < _FEW:
        block = blocks.popleft()
        if not state.change(dict.fromkeys(block, 0)) and len(block) > 4:
            blocks += block[: len(block) // 2], block[len(block) // 2 :]


def rank_arrays(state: ShrinkState) -> None:
    """Replaces each array by the simplest one in the same order, and then by itself sorted."""
    for positions in _positions_by_site(state):
        if len(positions) > 1 and positions[-1] < len(state.values):
            values = [state.values[at] for at in positions]
            least = _target(state, positions[0])
            ranks = {value: rank for rank, value in enumerate(sorted(set(values)), least)}
            if state.change({at: ranks[v] for at, v in zip(positions, values, strict=True)}):
                values = [ranks[value] for value in values]
            state.change(dict(zip(positions, sorted(values, key=abs), strict=True)))


def lower_equal_values(state: ShrinkState) -> None:
    """Lowers equal values together, for a failure that needs them to stay equal."""
    groups: dict[object, list[int]] = {}
    sites, values, *_ = state.choices
    for at in _not_simplest(state):
        groups.setdefault(values[at], []).append(at)
        groups.setdefault((sites[at], values[at]), []).append(at)
    for group in dict.fromkeys(tuple(group) for group in groups.values() if len(group) > 1):
        _lower(state, group)


def lower_each_value(state: ShrinkState) -> None:
    for position in _not_simplest(state):
        _lower(state, [position])


def _lower(state: ShrinkState, positions: Sequence[int]) -> None:
    if positions[-1] >= len(state.values):
        return
    start, target = state.values[positions[0]], _target(state, positions[0])
    sign, distance = (1 if start > target else -1), abs(start - target)
    # A failure need not go on failing as a value grows, so bisection alone would miss these.
    likely = {target + sign * near for near in range(_SMALL_VALUES)}
    if len(state.values) <= _FEW:
        likely.update(target + sign * near for near in range(_FEW // 2))
        powers = [base**power for base in (2, 10) for power in range(5, abs(start).bit_length())]
        notable = {100, 1000, 10_000, *powers, *map(abs, state.values)}
        likely.update(sign * (each + step) for each in notable for step in (-1, 0, 1))
    nearer = [value for value in likely if 0 <= sign * (value - target) < distance]
    mirrored = [-start] if start < 0 and target == 0 else []
    state.change(*(dict.fromkeys(positions, v) for v in (*sorted(nearer, key=abs), *mirrored)))
    for step in (1, 2):  # steps of two keep parity
        if positions[-1] < len(state.values):
            _slide(state, dict.fromkeys(positions, step * _towards_zero(state, positions[0])))


def _slide(state: ShrinkState, steps: dict[int, int]) -> None:
    """Applies these steps together as many times as the input still fails."""
    values = state.values
    if max(steps) >= len(values):
        return

    def take(times: int) -> bool:
        return state.change({at: values[at] + times * step for at, step in steps.items()})

    first = next(iter(steps))
    limit = abs(values[first] - _target(state, first)) // abs(steps[first])
    if limit and take(1) and not take(limit):
        largest_passing(lambda times: times <= 1 or take(times), limit)


def lower_pairs(state: ShrinkState) -> None:
    """Changes two values at once: keeping their sum or difference, or swapping them."""
    if len(state.values) > _FEW:
        return
    lowerable = _not_simplest(state)[:_MOST_PAIRED]
    if len(lowerable) > 2:
        _slide(state, {at: _towards_zero(state, at) for at in lowerable})
    for one, other in combinations(range(len(state.values)), 2):
        if other >= len(state.values) or one not in lowerable:
            continue
        values, down = state.values, _towards_zero(state, one)
        if state.choices.sites[one] == state.choices.sites[other]:
            state.change({one: values[other], other: values[one]})
            state.change({one: -values[one], other: -values[other]})
        if other - one <= 8:
            _slide(state, {one: down, other: down})
            _slide(state, {one: down, other: -down})


def _towards_zero(state: ShrinkState, position: int) -> int:
    return -1 if state.values[position] > 0 else 1
