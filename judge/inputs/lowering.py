"""Shrinks by moving values towards their simplest, alone and together."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations

from judge.inputs.choices import Site, simplest
from judge.inputs.search import Search, greatest

_SMALL_VALUES = 2
_MOST_PAIRED = 24
_FEW = 64


def _positions_by_site(search: Search) -> list[list[int]]:
    positions: dict[Site, list[int]] = {}
    for position, site in enumerate(search.choices.sites):
        positions.setdefault(site, []).append(position)
    return list(positions.values())


def _target(search: Search, position: int) -> int:
    return simplest(search.choices.lows[position], search.choices.highs[position])


def _unsettled(search: Search) -> list[int]:
    _, values, lows, highs = search.choices
    return [
        at
        for at, (value, low, high) in enumerate(zip(values, lows, highs, strict=True))
        if value and value != (low if value > 0 else high)
    ]


def flatten_arrays(search: Search) -> None:
    """Sets all of each array to its simplest value."""
    for positions in _positions_by_site(search):
        if len(positions) > 1:
            search.change(dict.fromkeys(positions, 0))


def flatten_blocks(search: Search) -> None:
    """Sets ever smaller blocks to their simplest values, while that keeps working."""
    unsettled = _unsettled(search)
    blocks = deque([unsettled] if len(unsettled) > 8 else [])
    while blocks and len(blocks) < _FEW:
        block = blocks.popleft()
        if not search.change(dict.fromkeys(block, 0)) and len(block) > 4:
            blocks += block[: len(block) // 2], block[len(block) // 2 :]


def rank_arrays(search: Search) -> None:
    """Replaces each array by the simplest one in the same order, and then by itself sorted."""
    for positions in _positions_by_site(search):
        if len(positions) > 1 and positions[-1] < len(search.values):
            values = [search.values[at] for at in positions]
            least = _target(search, positions[0])
            ranks = {value: rank for rank, value in enumerate(sorted(set(values)), least)}
            if search.change({at: ranks[v] for at, v in zip(positions, values, strict=True)}):
                values = [ranks[value] for value in values]
            search.change(dict(zip(positions, sorted(values, key=abs), strict=True)))


def lower_equal_values(search: Search) -> None:
    """A failure that needs two values to be equal lets neither fall alone."""
    groups: dict[object, list[int]] = {}
    sites, values, *_ = search.choices
    for at in _unsettled(search):
        groups.setdefault(values[at], []).append(at)
        groups.setdefault((sites[at], values[at]), []).append(at)
    for group in dict.fromkeys(tuple(group) for group in groups.values() if len(group) > 1):
        _lower(search, group)


def lower_each_value(search: Search) -> None:
    for position in _unsettled(search):
        _lower(search, [position])


def _lower(search: Search, positions: Sequence[int]) -> None:
    if positions[-1] >= len(search.values):
        return
    start, target = search.values[positions[0]], _target(search, positions[0])
    sign, distance = (1 if start > target else -1), abs(start - target)
    # A failure need not go on failing as a value grows, so bisection alone would miss these.
    likely = {target + sign * near for near in range(_SMALL_VALUES)}
    if len(search.values) <= _FEW:
        likely.update(target + sign * near for near in range(_FEW // 2))
        powers = [base**power for base in (2, 10) for power in range(5, abs(start).bit_length())]
        notable = {100, 1000, 10_000, *powers, *map(abs, search.values)}
        likely.update(sign * (each + step) for each in notable for step in (-1, 0, 1))
    nearer = [value for value in likely if 0 <= sign * (value - target) < distance]
    mirrored = [-start] if start < 0 and target == 0 else []
    search.change(*(dict.fromkeys(positions, v) for v in (*sorted(nearer, key=abs), *mirrored)))
    for step in (1, 2):  # steps of two keep parity
        if positions[-1] < len(search.values):
            _slide(search, dict.fromkeys(positions, step * _downhill(search, positions[0])))


def _slide(search: Search, steps: dict[int, int]) -> None:
    """Takes as many of these steps together as still fail."""
    values = search.values
    if max(steps) >= len(values):
        return

    def take(times: int) -> bool:
        return search.change({at: values[at] + times * step for at, step in steps.items()})

    first = next(iter(steps))
    limit = abs(values[first] - _target(search, first)) // abs(steps[first])
    if limit and take(1) and not take(limit):
        greatest(lambda times: times <= 1 or take(times), limit)


def lower_pairs(search: Search) -> None:
    """Keeps the difference or the sum of two values, or swaps them."""
    if len(search.values) > _FEW:
        return
    unsettled = _unsettled(search)[:_MOST_PAIRED]
    if len(unsettled) > 2:
        _slide(search, {at: _downhill(search, at) for at in unsettled})
    for one, other in combinations(range(len(search.values)), 2):
        if other >= len(search.values) or one not in unsettled:
            continue
        values, down = search.values, _downhill(search, one)
        if search.choices.sites[one] == search.choices.sites[other]:
            search.change({one: values[other], other: values[one]})
            search.change({one: -values[one], other: -values[other]})
        if other - one <= 8:
            _slide(search, {one: down, other: down})
            _slide(search, {one: down, other: -down})


def _downhill(search: Search, position: int) -> int:
    return -1 if search.values[position] > 0 else 1
