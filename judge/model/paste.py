"""What `judge paste` did."""

from typing import NamedTuple


class PasteReport(NamedTuple):
    """The cases, settings and statement from `judge paste`. Paths are as shown to the user."""

    cases: tuple[str, ...]  # the new inputs
    known_cases: int  # examples that were saved before
    settings_file: str
    settings: tuple[str, ...]  # the lines added to it
    statement: str
    notes: tuple[str, ...]
