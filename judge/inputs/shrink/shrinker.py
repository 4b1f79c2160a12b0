"""Makes a failing input as small as it can be while it still fails.

One input is smaller than another if it has fewer values, and then if they add up to less, signs
aside. Every candidate is made by the generator or by constraints.py, so every one is valid.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from judge.inputs.choices import Example, Replay
from judge.inputs.shrink import delete_passes, value_passes
from judge.inputs.shrink.state import Exhausted, FirstFailing, ShrinkState

_USUAL_PASSES = (
    value_passes.flatten_arrays,
    delete_passes.delete_rounds,
    value_passes.rank_arrays,
    value_passes.flatten_blocks,
    value_passes.lower_equal_values,
    value_passes.lower_each_value,
)
_COSTLY_PASSES = (
    delete_passes.delete_spans,
    delete_passes.delete_last_rounds,
    value_passes.lower_pairs,
)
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
    """Returns the smallest failing input that it finds.

    To stop early, raise from `first_failing`.
    """
    state = ShrinkState(start, replay, first_failing)
    with suppress(Exhausted):
        _descend(state)
        if every_input and len(state.values) <= _LONGEST_ENUMERATED:
            before = state.improvements
            _enumerate(state, every_input(len(state.values)), most_enumerated)
            if state.improvements > before:
                _descend(state)
    return state.best.data


def _descend(state: ShrinkState) -> None:
    while _improves(state, _USUAL_PASSES) or _improves(state, _COSTLY_PASSES):
        pass


def _improves(state: ShrinkState, passes: Iterable[Callable[[ShrinkState], None]]) -> bool:
    before = state.improvements
    for shrink_pass in passes:
        shrink_pass(state)
    return state.improvements > before


def _enumerate(state: ShrinkState, inputs: Iterable[Example | None], most: int) -> None:
    """Tries the smallest inputs outright, since edits alone may end at a local minimum."""
    visits = islice(inputs, _MOST_VISITS)
    if sum(map(abs, state.values)) > _HEAVIEST_IN_REACH:
        most //= 10
    # Inputs that are shorter but have larger values never run out, so they get a part only.
    most_heavier, fruitless = most // 10, 0
    while most > 0 and fruitless < _MOST_FRUITLESS_VISITS:
        batch = list(islice(visits, _BATCH))
        if not batch:
            return
        weight = sum(map(abs, state.values))
        smaller = []
        for example in batch:
            if example and state.is_smaller(example):
                is_heavier = sum(map(abs, example.choices.values)) > weight
                most_heavier -= is_heavier
                if not is_heavier or most_heavier >= 0:
                    smaller.append(example)
        fruitless = 0 if smaller else fruitless + len(batch)
        most -= len(smaller)
        while state.accept_first(smaller):
            pass
