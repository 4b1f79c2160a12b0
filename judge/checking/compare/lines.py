"""A text as a collection of lines, in which blank lines and the spacing in a line do not count.

A collection is summed up by adding the 64-bit hashes of its lines, which takes no memory and
ignores their order. Only when two sums differ are the texts read again, to name a line.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from itertools import chain, compress, count
from typing import NamedTuple

from judge.checking.compare.matching import Unmatched, first_surplus
from judge.checking.compare.normal_forms import sorted_words
from judge.checking.compare.window_reader import WindowReader, collapse_whitespace, single_spaced

LONGEST_LINE = 1 << 20  # bytes; a longer line is stood in for by its token count and digest

_DIGEST_MARK = b"\n"  # starts a stand-in, and no real line
_BYTES_A_BUCKET = 1 << 16


class Lines(NamedTuple):
    """The normalised lines of a text, blank ones included, which can be read many times."""

    reader: WindowReader
    ignore_case: bool
    transform: Callable[[bytes], bytes] | None = None
    sort_words: bool = False

    def read(self) -> Iterator[bytes]:
        lines = chain.from_iterable(self._batches())
        return lines if self.transform is None else map(self.transform, lines)

    def hashes(self) -> Iterator[int]:
        return map(hash, filter(None, self.read()))

    def widths(self) -> Iterator[int]:
        """Yields the number of tokens on each line that is not blank."""
        return map(width, filter(None, self.read()))

    def _batches(self) -> Iterator[list[bytes]]:
        start = 0
        while window := self.reader.read(start, self.reader.window):
            if size := window.rfind(b"\n") + 1:
                text = collapse_whitespace(window[: size - 1], keep_newlines=True)
                if b" " in text:
                    text = text.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")
                lines = (text.lower() if self.ignore_case else text).split(b"\n")
                yield list(map(sorted_words, lines)) if self.sort_words else lines
                start += size
            else:
                end = self.reader.after_newlines(1, start)
                yield [self._long_line(self.reader.chunks(start, end))]
                start = end

    def _long_line(self, chunks: Iterable[bytes]) -> bytes:
        digest, line, tokens = blake2b(), bytearray(), 1
        word_sum, unfinished = 0, b""
        for piece in single_spaced(map(bytes.lower, chunks) if self.ignore_case else chunks):
            if self.sort_words:
                *words, unfinished = (unfinished + piece).split(b" ")
                word_sum += sum(map(hash, words))
            else:
                digest.update(piece)
            tokens += piece.count(b" ")
            if len(line) <= LONGEST_LINE:
                line += piece
        if len(line) <= LONGEST_LINE:
            return sorted_words(bytes(line)) if self.sort_words else bytes(line)
        digest.update(b"%d" % (word_sum + hash(unfinished)))
        return _DIGEST_MARK + f"{tokens}:{digest.hexdigest()}".encode()


def is_digest(line: bytes) -> bool:
    return line.startswith(_DIGEST_MARK)


def width(line: bytes) -> int:
    return int(line.partition(b":")[0]) if is_digest(line) else line.count(b" ") + 1


def same_collection(expected: Lines, actual: Lines) -> bool:
    return sum(expected.hashes()) == sum(actual.hashes())


def missing_and_extra(expected: Lines, actual: Lines) -> Unmatched:
    """Finds a missing line and an extra one, in two collections that are known to differ.

    To bound the memory, the hashes are dealt into buckets. Lines are counted in only a few of the
    buckets whose sums differ.
    """
    buckets = 1 + (expected.reader.size + actual.reader.size) // _BYTES_A_BUCKET
    sums = [0] * buckets
    for key in expected.hashes():
        sums[key % buckets] += key
    for key in actual.hashes():
        sums[key % buckets] -= key
    examined = set(list(compress(count(), sums))[:4])
    wanted, got = (
        Counter(key for key in lines.hashes() if key % buckets in examined)
        for lines in (expected, actual)
    )
    return (
        first_surplus(map(hash, expected.read()), wanted, got),
        first_surplus(map(hash, actual.read()), got, wanted),
    )
