"""The steps that a driver performs, and how their replies become one result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from judge.checking.compare.literals import write


class BadStructure(Exception):
    """The returned nodes cannot be written as an answer is. The message stands as the result."""


class Script(NamedTuple):
    text: bytes  # the driver's standard input
    replies: int  # how many lines the driver writes for it
    render: Callable[[list[bytes]], bytes]

    def result(self, output: bytes) -> bytes:
        """Returns the result as an answer would be written; nothing if the driver ended early."""
        lines = output.split(b"\n")[:-1]
        if len(lines) != self.replies:
            return b""
        try:
            return self.render(lines) + b"\n"
        except BadStructure as fault:
            return f"{fault}\n".encode()
        except (ValueError, TypeError, LookupError):
            return b"a result of the wrong type\n"


def step(header: str, lines: Sequence[bytes] = ()) -> bytes:
    """Writes a step that is followed by its arguments, which the header counts."""
    return b"\n".join([f"#{header} {len(lines)}".encode(), *lines, b""])


def written(values: Sequence[object]) -> list[bytes]:
    return list(map(write, values))
