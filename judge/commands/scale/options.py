"""The options of `judge scale`."""

from typing import NamedTuple

from judge.commands.options import SessionOptions

DEFAULT_SECONDS = 15.0


class ScaleOptions(NamedTuple):
    session: SessionOptions = SessionOptions()
    solutions: tuple[str, ...] = ()  # patterns; none means all
    by: tuple[str, ...] = ()  # the variables that grow together
    generator: str | None = None  # a pattern; its `size` grows in place of a variable
    largest: int | None = None  # the size to predict at
    seconds: float = DEFAULT_SECONDS
    seed: int = 0
