"""Remarks for the user that change no verdict."""

from collections.abc import Iterable
from typing import Self


class Note(str):
    """One remark. It is a `str` because the public reports give their notes as text."""

    path: str  # the file that it is about, as shown to the user; "" if there is none
    is_warning: bool  # the user should act on it

    def __new__(cls, text: str, *, path: str = "", is_warning: bool = False) -> Self:
        note = super().__new__(cls, text)
        note.path = path
        note.is_warning = is_warning
        return note


def some_of(names: Iterable[str], at_most: int = 5) -> str:
    """Lists the first few names and counts the rest: "a, b and 3 more"."""
    listed = list(names)
    shown = ", ".join(listed[:at_most])
    if len(listed) > at_most:
        return f"{shown} and {len(listed) - at_most:,} more"
    return shown
