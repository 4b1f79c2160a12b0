"""Makes a failing input as small as it can be while it still fails.

One input is smaller than another if it has fewer values, and then if they add up to less, signs
aside. Every candidate is made by the generator or by constraints.py, so every one is valid.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from judge.inputs import deleting, lowering
from judge.inputs.choices import Example, Replay
from judge.inputs.search import Exhausted, FirstFailing, Search

_USUAL_PASSES = (
    lowering.flatten_arrays,
    deleting.delete_rounds,
    lowering.rank_arrays,
    lowering.flatten_blocks,
    lowering.lower_equal_values,
    lowering.lower_each_value,
)
_LAST_RESORTS = (deleting.delete_spans, deleting.delete_last_rounds, lowering.lower_pairs)
_MOST_VISITS = 20_000
_MOST_FRUITLESS_VISITS = 1_500
_LONGEST_ENUMERATED = 40
_HEAVIEST_IN_REACH = 100  # beyond this sum, enumeration can only sample the smaller inputs
_BATCH = 250

# Given the most values that they may have, the inputs in order of size; None for a rejected one.
EveryInput = Callable[[int], Iterable[Example | None]]


def shrink(
    start: Example,
    replay: Replay,
    first_failing: FirstFailing,
    every_input: EveryInput | None = None,
    *,
    most_enumerated: int = 10_000,
) -> bytes:
    """To stop early, raise from `first_failing`: the last input that failed is the best so far."""
    search = Search(start, replay, first_failing)
    with suppress(Exhausted):
        _descend(search)
        if every_input and len(search.values) <= _LONGEST_ENUMERATED:
            before = search.improvements
            _enumerate(search, every_input(len(search.values)), most_enumerated)
            if search.improvements > before:
                _descend(search)
    return search.best.data


def _descend(search: Search) -> None:
    while _improves(search, _USUAL_PASSES) or _improves(search, _LAST_RESORTS):
        pass


def _improves(search: Search, passes: Iterable[Callable[[Search], None]]) -> bool:
    before = search.improvements
    for shrink_pass in passes:
        shrink_pass(search)
    return search.improvements > before


def _enumerate(search: Search, inputs: Iterable[Example | None], most: int) -> None:
    """Edits end at a local minimum. Trying the smallest inputs outright finds the true one."""
    visits = islice(inputs, _MOST_VISITS)
    if sum(map(abs, search.values)) > _HEAVIEST_IN_REACH:
        most //= 10
    # Inputs that are shorter but have larger values never run out, so they get a part only.
    most_heavier, fruitless = most // 10, 0
    while most > 0 and fruitless < _MOST_FRUITLESS_VISITS:
        batch = list(islice(visits, _BATCH))
        if not batch:
            return
        weight = sum(map(abs, search.values))
        smaller = []
        for example in batch:
            if example and search.is_smaller(example):
                is_heavier = sum(map(abs, example.choices.values)) > weight
                most_heavier -= is_heavier
                if not is_heavier or most_heavier >= 0:
                    smaller.append(example)
        fruitless = 0 if smaller else fruitless + len(batch)
        most -= len(smaller)
        while search.accept_first(smaller):
            pass
