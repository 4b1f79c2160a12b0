"""Changes an input at random, by editing its recorded choices."""

from collections import defaultdict
from random import Random

from judge.inputs.choices import Example, Recording, Replay, Site

_ATTEMPTS = 10
_NEARBY = 30


def mutate(
    example: Example, replay: Replay, rng: Random, *, nearby: bool = False
) -> Example | None:
    """Returns a valid input that differs in one variable or a few, or None if none was found.

    With `nearby`, values change by little, so a length cannot jump to its bound.
    """
    choices = example.choices
    places: dict[Site, list[int]] = defaultdict(list)
    for place, site in enumerate(choices.sites):
        places[site].append(place)
    for _ in range(_ATTEMPTS if places else 0):
        values = choices.values.copy()
        for own in rng.choices(list(places.values()), k=rng.choice((1, 1, 1, 2, 3))):
            length = len(own) if rng.random() < 0.3 else round(len(own) ** rng.random())
            start = rng.randint(0, len(own) - length)
            span = own[start : start + length]
            if nearby and len(own) == 1:
                values[own[0]] += rng.choice((-1, 1)) * rng.choice((1, 1, 1, 2, 3, 10))
                continue
            for place, value in zip(span, _edited(choices, span, rng, nearby), strict=True):
                values[place] = value
        varied = values != choices.values and replay(choices.sites, values)
        if varied and varied.data != example.data:
            return varied
    return None


def _edited(choices: Recording, span: list[int], rng: Random, nearby: bool) -> list[int]:
    """Returns new values for some choices. Replaying brings them back within their bounds."""
    old = [choices.values[place] for place in span]
    low, high = min(choices.lows[at] for at in span), max(choices.highs[at] for at in span)
    if nearby:
        low, high = max(low, min(old) - _NEARBY), min(high, max(old) + _NEARBY)
    if len(old) > 1 and rng.random() < 0.6:
        cut = rng.randrange(1, len(old))
        return rng.choice(
            (
                sorted(old),
                sorted(old, reverse=True),
                old[::-1],
                old[cut:] + old[:cut],
                (old[:cut] * (len(old) // cut + 1))[: len(old)],
                [rng.randint(low, high) for _ in old],
            )
        )
    if rng.random() < 0.5:
        return [rng.choice((high, high, low, rng.choice(old), rng.randint(low, high)))] * len(old)
    step = rng.choice((-1, 1)) << rng.choice((0, rng.randrange((high - low).bit_length() + 1)))
    return [value + step for value in old]
