"""How to make an input of a constraints.py again.

An input does not show its hidden witness, so only its recipe allows it to be varied or shrunk.
"""

from typing import NamedTuple


class Start:
    """Where the first input of a recipe comes from. They are plain strings, for `marshal`."""

    STORED = "stored"
    RANDOM = "random"
    CORNER = "corner"
    BOUNDARY = "boundary"


class Recipe(NamedTuple):
    """A stored or drawn input, and the seed of each variation that was made of it in turn."""

    start: str
    seed: int = 0
    size: int = 0
    boundary: int = 0  # the number of a named boundary input
    stored: bytes = b""
    variations: tuple[int, ...] = ()
    slides: tuple[tuple[int, int], ...] = ()  # after those, the seed of each `Slide` and its step

    def slid(self, seed: int, step: int) -> "Recipe":
        return self._replace(slides=(*self.slides, (seed, step)))

    def varied(self, seed: int) -> "Recipe":
        return self._replace(variations=(*self.variations, seed))


class Parents(NamedTuple):
    """The inputs to vary. The stored ones get a third of the turns, and the groups the rest."""

    stored: tuple[Recipe, ...] = ()
    groups: tuple[tuple[Recipe, ...], ...] = ()

    def choose(self, seed: int) -> Recipe:
        rest, turn = divmod(seed, 3)
        if self.groups and (turn or not self.stored):
            rest, which = divmod(rest, len(self.groups))
            group = self.groups[which]
        else:
            group = self.stored or (Recipe(Start.RANDOM, seed, size=4),)
        return group[rest % len(group)]
