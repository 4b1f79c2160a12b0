"""How to make an input of a constraints.py again.

An input does not show its hidden witness, so only its recipe allows it to be varied or shrunk.
"""

from collections.abc import Sequence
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


def variation(parents: Sequence[Sequence[Recipe]], seed: int) -> Recipe:
    """Returns the recipe for a variation of one parent. Each group is chosen equally often."""
    groups = [group for group in parents if group] or [[Recipe(Start.RANDOM, seed, size=4)]]
    rest, which = divmod(seed, len(groups))
    parent = groups[which][rest % len(groups[which])]
    return parent._replace(variations=(*parent.variations, seed))
