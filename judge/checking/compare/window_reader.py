"""Reads any part of an answer or an output while holding only one window of it in memory."""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from judge.model.blob import Blob

WINDOW = 1 << 16  # small enough that its tokens stay in the processor's cache
SPACES = b" \t\n\v\f\r"
END = sys.maxsize  # an offset past the end of anything

# Turns every space into " " and everything else into "x", so that `find` and `count` see tokens.
_TOKEN_MASK = bytes(ord(" " if byte in SPACES else "x") for byte in range(256))
_PLAIN = bytes.maketrans(SPACES, b" " * len(SPACES))
_PLAIN_BUT_NEWLINES = bytes.maketrans(b"\t\v\f\r", b"    ")


def token_mask(data: bytes) -> bytes:
    return data.translate(_TOKEN_MASK)


class Span(NamedTuple):
    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start


class WindowReader:
    """Reads a blob by offset."""

    def __init__(self, blob: Blob, window: int = WINDOW) -> None:
        self.size = blob.size
        self.window = window
        self._file = blob.open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def read(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)

    def chunks(self, start: int = 0, end: int = END) -> Iterator[bytes]:
        while start < end and (chunk := self.read(start, min(self.window, end - start))):
            yield chunk
            start += len(chunk)

    def gap_at(self, start: int) -> Span:
        """Returns the run of white space that starts here, which may be empty."""
        return self._run_until(b"x", start)

    def token_at(self, start: int) -> Span:
        return self._run_until(b" ", start)

    def count(self, byte: bytes, start: int = 0, end: int = END) -> int:
        return sum(chunk.count(byte) for chunk in self.chunks(start, end))

    def after_newlines(self, count: int, start: int = 0) -> int:
        """Returns the offset just past this many newlines, or the end if there are fewer."""
        for chunk in self.chunks(start):
            here = chunk.count(b"\n")
            if count <= here:
                return start + len(chunk) - len(chunk.split(b"\n", count)[-1])
            count -= here
            start += len(chunk)
        return start

    def _run_until(self, kind: bytes, start: int) -> Span:
        end = start
        for chunk in self.chunks(start):
            found = token_mask(chunk).find(kind)
            if found >= 0:
                return Span(start, end + found)
            end += len(chunk)
        return Span(start, end)


def shared_prefix(first: bytes, second: bytes) -> int:
    """Counts the leading bytes that are equal, by bisection so that C does the comparing."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first[low:middle] == second[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def first_mismatch(
    first: Iterator[bytes], second: Iterator[bytes], *, ignore_case: bool = False
) -> int | None:
    """Finds the offset at which two streams first differ. Their chunks must be of one size."""
    offset = 0
    while True:
        one, other = next(first, b""), next(second, b"")
        if ignore_case:
            one, other = one.lower(), other.lower()
        if one != other:
            return offset + shared_prefix(one, other)
        if not one:
            return None
        offset += len(one)


def collapse_whitespace(text: bytes, *, keep_newlines: bool = False) -> bytes:
    """Replaces each run of white space with one space, much faster than splitting would."""
    text = text.translate(_PLAIN_BUT_NEWLINES if keep_newlines else _PLAIN)
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text


def single_spaced(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yields a stream's tokens with one space between them and none around them."""
    started = gap_pending = False
    for chunk in chunks:
        gap_pending = gap_pending or chunk[:1].isspace()
        if tokens := collapse_whitespace(chunk).strip():
            yield b" " + tokens if started and gap_pending else tokens
            started, gap_pending = True, chunk[-1:].isspace()
