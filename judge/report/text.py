"""Makes users' text safe to show, and measures and cuts it in terminal columns."""

import re
import shlex
from bisect import bisect_right
from collections.abc import Iterable
from enum import StrEnum

from judge.model.verdict import FAILURES, Verdict

# ASCII, since terminals disagree about the width of the one-character ellipsis.
ELLIPSIS = "..."
_FIRST_COMBINING = "\u0300"  # each printable character before it is one column wide
_SHORT_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_BAD_BYTES = range(0xDC80, 0xDD00)  # where "surrogateescape" puts bytes that are not UTF-8
_MOST_CHARACTERS_A_COLUMN = 4  # a letter and its combining marks


class Style(StrEnum):
    """Terminal colours, as their SGR codes."""

    BOLD = "1"
    DIM = "2"
    GOOD = "32"
    WARNING = "33"
    BAD = "1;31"


def paint(text: str, style: Style | None, colour: bool) -> str:
    """Colours text with ANSI codes, if `colour` is true."""
    if not (colour and style):
        return text
    return "\n".join(line and f"\x1b[{style}m{line}\x1b[0m" for line in text.split("\n"))


def verdict_style(verdict: Verdict, *, expected: bool = False) -> Style:
    if verdict in FAILURES:
        return Style.WARNING if expected else Style.BAD
    return Style.GOOD if verdict is Verdict.AC else Style.DIM


def decoded(data: bytes | str) -> str:
    """Decodes UTF-8, keeping each bad byte as one character for `printable` to escape."""
    return data if isinstance(data, str) else data.decode("utf-8", "surrogateescape")


def printable(data: bytes | str, *, keep: str = "\n\t") -> str:
    """Escapes bad UTF-8 and all control or invisible characters but those in `keep`."""
    text = decoded(data)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in keep else _escape(c) for c in text)


def one_line(data: bytes | str) -> str:
    """Like `printable`, with newlines and tabs escaped too: for names, and for exact columns."""
    return printable(data, keep="")


def _escape(character: str) -> str:
    code = ord(character)
    if code < 0x80 or code in _BAD_BYTES:
        return _SHORT_ESCAPES.get(character, f"\\x{code & 0xFF:02x}")
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def columns(text: str) -> int:
    """Returns the width on a terminal of one printable line."""
    if text.isascii() or max(text) < _FIRST_COMBINING:  # spares a slow import, for a `×` say
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def head(text: str, room: int) -> str:
    """Returns the longest start of a printable line that fits in `room` columns."""
    lengths = range(1, min(len(text), room * _MOST_CHARACTERS_A_COLUMN) + 1)
    return text[: bisect_right(lengths, room, key=lambda length: columns(text[:length]))]


def tail(text: str, room: int) -> str:
    """Returns the longest end of a printable line that fits in `room` columns."""
    lengths = range(1, min(len(text), room * _MOST_CHARACTERS_A_COLUMN) + 1)
    kept = bisect_right(lengths, room, key=lambda length: columns(text[-length:]))
    return text[len(text) - kept :]


def clip(text: str, room: int) -> str:
    """Drops the end of a printable line that is too wide."""
    return text if columns(text) <= room else head(text, room - len(ELLIPSIS)) + ELLIPSIS


def abridge(text: str, room: int) -> str:
    """Drops the middle of a printable line that is too wide: names differ at either end."""
    if columns(text) <= room:
        return text
    start = head(text, (room - len(ELLIPSIS)) // 2) + ELLIPSIS
    return start + tail(text, room - columns(start))


def wrap(text: str, room: int, *, after: str = " ") -> list[str]:
    """Splits a printable line to fit, if possible after one of the characters in `after`."""
    lines = []
    while len(piece := head(text, room) or text[:1]) < len(text):
        boundary = max((piece.rfind(character) for character in after), default=-1) + 1
        if boundary > len(piece) // 3:
            piece = piece[:boundary]
        lines.append(piece)
        text = text[len(piece) :]
    return [*lines, text]


def paragraph(text: bytes | str, room: int) -> list[str]:
    """Escapes and wraps any text into printable lines that fit."""
    lines = printable(text).expandtabs(4).rstrip("\n").split("\n")
    return [piece.rstrip() for line in lines for piece in wrap(line, room)]


def labelled(label: str, lines: Iterable[str], indent: int) -> list[str]:
    """Indents lines, with a label in the margin of the first."""
    margin = label + " " * (indent - len(re.sub(r"\x1b\[[\d;]*m", "", label)))
    return [(" " * indent if number else margin) + line for number, line in enumerate(lines)]


def shell_command(words: Iterable[str]) -> str:
    """Quotes words into a printable line that a shell splits into exactly those words."""
    return " ".join(shlex.quote(w) if w.isprintable() else _dollar_quoted(w) for w in words)


def _dollar_quoted(word: str) -> str:
    data = word.encode("utf-8", "surrogateescape")
    escaped = (chr(b) if 32 <= b < 127 and b not in b"'\\" else f"\\{b:03o}" for b in data)
    return f"$'{''.join(escaped)}'"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def byte_size(size: int) -> str:
    if size < 10_000:
        return counted(size, "byte")
    return f"{size / (1 << 10):.0f} KiB" if size < 1 << 20 else f"{size / (1 << 20):.1f} MiB"
