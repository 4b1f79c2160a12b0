"""Keeps shrunk inputs among those that a generator function could plausibly give.

A generator may count on a few values from a wide range being distinct, as one does that puts them
in a set. Making them equal would give an input that it never gives, and that may be invalid.
"""

from collections.abc import Iterator, Sequence

from judge.inputs.choices import Example, Recording, Replay, Site
from judge.inputs.constraints.arrays import Array

_IMPLAUSIBLE = 1000  # a repeated value is implausible if it comes in fewer than one input of these
_FLOATS = (0, (1 << 53) - 1)  # the bounds of `random()`, whose neighbours are equal in any input


def keeping_distinct(replay: Replay, start: Recording) -> Replay:
    """Wraps `replay` to keep values distinct where the generator would almost never repeat one."""
    repeating = {site for site, places in _places(start).items() if _repeats(start, places)}

    def implausible(choices: Recording) -> Iterator[tuple[list[int], Array]]:
        for site, places in _places(choices).items():
            if site not in repeating and _repeats(choices, places):
                low = max(choices.lows[at] for at in places)
                high = min(choices.highs[at] for at in places)
                pairs = len(places) * (len(places) - 1) // 2
                if pairs * _IMPLAUSIBLE < high - low and (low, high) != _FLOATS:
                    yield places, Array(len(places), low, high, distinct=True)

    def careful(
        sites: Sequence[Site], values: Sequence[int], *, probing: bool = False
    ) -> Example | None:
        example = replay(sites, values, probing=probing)
        if probing or example is None or not (found := list(implausible(example.choices))):
            return example
        moved = example.choices.values.copy()
        for places, array in found:
            for at, value in zip(places, array.repair([moved[at] for at in places]), strict=True):
                moved[at] = value
        example = replay(example.choices.sites, moved)
        return None if example is None or any(implausible(example.choices)) else example

    return careful


def _places(choices: Recording) -> dict[Site, list[int]]:
    places: dict[Site, list[int]] = {}
    for at, site in enumerate(choices.sites):
        places.setdefault(site, []).append(at)
    return places


def _repeats(choices: Recording, places: list[int]) -> bool:
    return len(set(map(choices.values.__getitem__, places))) < len(places)
