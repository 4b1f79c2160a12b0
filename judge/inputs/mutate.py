"""Changes an input at random, by editing its recorded choices."""

from collections import defaultdict
from random import Random

from judge.inputs.choices import Example, Recording, Replay, Site
from judge.inputs.constraints.textures import edited, log_uniform
from judge.inputs.rounds import find_loop, without

_ATTEMPTS = 10
_PROBES = 3
_NEARBY = 30


def mutate(
    example: Example, replay: Replay, rng: Random, *, nearby: bool = False
) -> Example | None:
    """Returns a valid input that differs in some values or elements, or None if none was found.

    With `nearby`, values change by little, so a length cannot jump to its bound.
    """
    choices = example.choices
    places: dict[Site, list[int]] = defaultdict(list)
    for place, site in enumerate(choices.sites):
        places[site].append(place)
    by_site = list(places.values())
    for _ in range(_ATTEMPTS if places else 0):
        roll = rng.random()
        if roll < 0.35:
            varied = _resized(choices, by_site, replay, rng, nearby)
        else:
            values = (_retyped if roll < 0.55 else _rewritten)(choices, by_site, rng, nearby)
            varied = replay(choices.sites, values) if values != choices.values else None
        if varied and varied.data != example.data:
            return varied
    return None


def _rewritten(
    choices: Recording, by_site: list[list[int]], rng: Random, nearby: bool
) -> list[int]:
    """Changes a run of values in one variable or a few."""
    values = choices.values.copy()
    for own in rng.choices(by_site, k=rng.choice((1, 1, 1, 2, 3))):
        length = len(own) if rng.random() < 0.3 else round(len(own) ** rng.random())
        start = rng.randint(0, len(own) - length)
        span = own[start : start + length]
        if nearby and len(own) == 1:
            values[own[0]] += rng.choice((-1, 1)) * rng.choice((1, 1, 1, 2, 3, 10))
            continue
        for place, value in zip(span, _edited(choices, span, rng, nearby), strict=True):
            values[place] = value
    return values


def _retyped(choices: Recording, by_site: list[list[int]], rng: Random, nearby: bool) -> list[int]:
    """Replaces or swaps one to four characters or elements of one variable."""
    [own] = rng.choices(by_site, [min(len(each), 10) for each in by_site])
    values = choices.values.copy()
    old = [values[place] for place in own]
    new = edited(rng, old, *_range(choices, own, nearby), resize=False)
    for place, value in zip(own, new, strict=True):
        values[place] = value
    return values


def _resized(
    choices: Recording, by_site: list[list[int]], replay: Replay, rng: Random, nearby: bool
) -> Example | None:
    """Deletes, duplicates or inserts some characters, elements, rows or tests."""
    sites, values, _, highs = choices
    # A count stands alone, whereas the elements of an array are side by side.
    alone = [own for own in by_site if len(own) == 1 or own[1] > own[0] + 1]
    loop = None
    for own in rng.sample(alone, min(len(alone), _PROBES)):
        if loop := find_loop(choices, rng.choice(own), replay):
            break
    if loop is None:
        return None
    room = highs[loop.position] - loop.rounds
    deleting = room == 0 or rng.random() < 0.35
    most = loop.spare if deleting else min(room, loop.rounds)
    size = 1 if rng.random() < 0.6 else log_uniform(rng, most)
    first = rng.randint(0, loop.rounds - size)
    spans = rng.choice(loop.layouts)(first, first + size)
    sites, values = sites.copy(), values.copy()
    values[loop.position] += -size if deleting else size
    if deleting:
        return replay(without(sites, spans), without(values, spans))
    is_new, is_before = rng.random() < 0.5, rng.random() < 0.5
    for start, end in sorted(spans, reverse=True):
        added = choices.values[start:end]
        # Counts within a round stay as they are, or else what follows them would shift.
        for at in range(start, end) if is_new else ():
            if end - start <= size or choices.sites[at] in choices.sites[at + 1 : at + 2]:
                added[at - start] = rng.randint(*_range(choices, [at], nearby))
        place = start if is_before else end
        values[place:place] = added
        sites[place:place] = choices.sites[start:end]
    return replay(sites, values)


def _range(choices: Recording, span: list[int], nearby: bool) -> tuple[int, int]:
    """Returns the bounds within which new values for some choices are drawn."""
    low, high = min(choices.lows[at] for at in span), max(choices.highs[at] for at in span)
    if nearby:
        old = [choices.values[at] for at in span]
        return max(low, min(old) - _NEARBY), min(high, max(old) + _NEARBY)
    return low, high


def _edited(choices: Recording, span: list[int], rng: Random, nearby: bool) -> list[int]:
    """Returns new values for some choices. Replaying brings them back within their bounds."""
    old = [choices.values[place] for place in span]
    low, high = _range(choices, span, nearby)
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
