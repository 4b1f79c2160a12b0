"""The options of `judge audit`."""

from typing import NamedTuple

from judge.commands.options import SessionOptions

DEFAULT_SECONDS = 20.0


class AuditOptions(NamedTuple):
    session: SessionOptions = SessionOptions()
    solutions: tuple[str, ...] = ()  # patterns for those to mutate; all are judged in any case
    seconds: float = DEFAULT_SECONDS
    seed: int = 0
    save: bool = False  # keep the suggested cases
