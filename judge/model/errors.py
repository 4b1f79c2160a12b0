"""The two ways in which the judge stops short of a verdict."""

from collections.abc import Iterable


class JudgeError(Exception):
    """Something other than a solution failed. The message is shown as it is; the exit is 2."""


class InputError(JudgeError):
    """A mistake in the command or the files: one line with the file, the cause and the fix."""


class ToolError(JudgeError):
    """A program that the judge relies on failed, such as a generator or the reference."""

    def __init__(self, summary: str, details: str = "") -> None:
        super().__init__(summary, details)
        self.summary = summary  # one line
        self.details = details  # such as the end of the program's stderr

    def __str__(self) -> str:
        return f"JE: {self.summary}\n{self.details}".rstrip()


class NoInputInTime(ToolError):
    """A generator timed out, or constraints.py gave up on finding a valid input."""


def nearest_name(mistyped: str, known: Iterable[str]) -> str | None:
    """Returns the known name that is most like a mistyped one, if any is close."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in sorted(known)}
    nearest = get_close_matches(mistyped.casefold(), by_folded, n=1)
    return by_folded[nearest[0]] if nearest else None


def suggestion(mistyped: str, known: Iterable[str]) -> str:
    """Returns the end of a message about an unknown name: the nearest name, or some choices."""
    names = sorted(set(known))
    if nearest := nearest_name(mistyped, names):
        return f"did you mean {nearest!r}?"
    if not names:
        return "there are none"
    return "choose from " + ", ".join(names[:12]) + (", ..." if len(names) > 12 else "")
