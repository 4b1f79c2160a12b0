"""How the cases of a scored problem add up."""

from typing import NamedTuple


class ScoreGroup(NamedTuple):
    """A node of the tree of scored groups."""

    name: str  # "" for the whole problem
    children: tuple["ScoreGroup", ...] = ()
