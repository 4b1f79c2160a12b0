"""A way from one input to a distant one in steps of 1, which a search can bisect."""

from collections import defaultdict
from collections.abc import Container
from random import Random

from judge.inputs.choices import Example, Recording, Replay, Site, clamp
from judge.inputs.constraints.textures import log_uniform

_LEAST_SPAN = 4  # random inputs try every value of a narrower variable
_ATTEMPTS = 4

_Move = tuple[int, int]  # the place of a choice, and how much is added to it


class Slide:
    """The inputs from `start` up to `steps` steps away. Each step changes one value by 1.

    Some variables that are not `counts` are chosen at random, and their values move one by one.
    """

    def __init__(
        self, start: Example, replay: Replay, counts: Container[Site], rng: Random
    ) -> None:
        self._start, self._replay = start, replay
        self._moves: list[_Move] = []
        variables = _wide_variables(start.choices, counts)
        for _ in range(_ATTEMPTS if variables else 0):
            self._moves = _random_moves(start.choices, variables, rng)
            if self.at(self.steps):
                return
        self._moves = []

    @property
    def steps(self) -> int:
        return sum(abs(change) for _, change in self._moves)

    def at(self, step: int) -> Example | None:
        """Returns the input after this many steps, or None if it is not valid."""
        if not step:
            return self._start
        values = self._start.choices.values.copy()
        for place, change in self._moves:
            made = clamp(change, -step, step)
            values[place] += made
            step -= abs(made)
        return self._replay(self._start.choices.sites, values)


def _wide_variables(choices: Recording, counts: Container[Site]) -> list[list[int]]:
    """Returns the places of each variable's values, but for counts and narrow variables."""
    places: dict[Site, list[int]] = defaultdict(list)
    for place, (site, _, low, high) in enumerate(zip(*choices, strict=True)):
        if high - low >= _LEAST_SPAN and site not in counts and not str(site).endswith(".length"):
            places[site].append(place)
    return list(places.values())


def _random_moves(choices: Recording, variables: list[list[int]], rng: Random) -> list[_Move]:
    _, values, lows, highs = choices
    moves = []
    for places in rng.sample(variables, rng.randint(1, len(variables))):
        is_near, is_single = rng.random() < 0.4, rng.random() < 0.2
        for place in [rng.choice(places)] if is_single else places:
            value, low, high = values[place], lows[place], highs[place]
            if is_near:
                distance = log_uniform(rng, high - low)
                low, high = max(low, value - distance), min(high, value + distance)
            moves.append((place, rng.randint(low, high) - value))
    rng.shuffle(moves)
    return moves
