"""Compares two texts as collections of lines. Blank lines and the spacing in a line do not count.

A collection is summed up by adding the 64-bit hashes of its lines, which takes no memory and ignores
their order. Only when the sums differ are the texts read again, to name a line.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import blake2b
from itertools import chain, compress, count, zip_longest

from judge.checking import wording
from judge.checking.matching import Row, unmatched
from judge.checking.reader import Reader, shared_prefix, single_spaced
from judge.checking.tolerance import Tolerance, as_number
from judge.model.errors import JudgeError
from judge.model.result import Difference

LONGEST_LINE = 1 << 20  # bytes; a longer line is stood in for by its digest
MOST_TOKENS_PAIRED = 400_000  # in an answer whose reordered lines must be paired under a tolerance

_BYTES_A_BUCKET = 1 << 18
_DIGEST_MARK = b"\n"  # no real line starts with it
_PLAIN_SPACES = bytes.maketrans(b"\t\v\f\r", b"    ")

# Gives a fresh pass over one side's lines. Blank ones are kept, so that places are line numbers.
Lines = Callable[[], Iterator[bytes]]
Strays = tuple[int | None, int | None]  # the places of a missing line and of an extra one


def compare_in_any_order(
    answer: Reader, output: Reader, tolerance: Tolerance | None, ignore_case: bool
) -> Difference | None:
    def expected() -> Iterator[bytes]:
        return chain.from_iterable(_line_batches(answer, ignore_case))

    def actual() -> Iterator[bytes]:
        return chain.from_iterable(_line_batches(output, ignore_case))

    if _digest(expected) == _digest(actual):
        return None
    buckets = 1 + (answer.size + output.size) // _BYTES_A_BUCKET
    if tolerance is None:
        missing, extra = _strays(expected, actual, buckets)
    else:
        missing, extra = _strays_under(tolerance, expected, actual, buckets)
    if missing is None and extra is None:
        return None
    return _difference(answer, missing, output, extra)


def _line_batches(reader: Reader, ignore_case: bool) -> Iterator[list[bytes]]:
    start = 0
    while window := reader.read(start, reader.window):
        size = window.rfind(b"\n") + 1
        if not size:
            end = reader.after_newlines(1, start)
            yield [_long_line(reader.chunks(start, end), ignore_case)]
            start = end
            continue
        text = window[: size - 1].translate(_PLAIN_SPACES)
        if b" " in text:
            while b"  " in text:
                text = text.replace(b"  ", b" ")
            text = text.replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")
        yield (text.lower() if ignore_case else text).split(b"\n")
        start += size


def _long_line(chunks: Iterator[bytes], ignore_case: bool) -> bytes:
    digest, line = blake2b(), bytearray()
    for piece in single_spaced(map(bytes.lower, chunks) if ignore_case else chunks):
        digest.update(piece)
        if len(line) <= LONGEST_LINE:
            line += piece
    return bytes(line) if len(line) <= LONGEST_LINE else _DIGEST_MARK + digest.hexdigest().encode()


def _digest(lines: Lines) -> int:
    return sum(map(hash, filter(None, lines())))


def _strays(expected: Lines, actual: Lines, buckets: int) -> Strays:
    """Counts the lines in only those buckets of hashes whose sums differ, to bound the memory."""
    sums = [0] * buckets
    for sign, lines in ((1, expected), (-1, actual)):
        for key in map(hash, filter(None, lines())):
            sums[key % buckets] += sign * key
    examined = set(list(compress(count(), sums))[:2])
    wanted, got = (
        Counter(key for key in map(hash, filter(None, lines())) if key % buckets in examined)
        for lines in (expected, actual)
    )
    return _first_surplus(expected, wanted, got), _first_surplus(actual, got, wanted)


def _first_surplus(lines: Lines, own: Counter[int], other: Counter[int]) -> int | None:
    """The place of the first line that the other side has no copy left for."""
    copies_left = {key: other[key] for key in own - other}
    if copies_left:
        for place, key in enumerate(map(hash, lines())):
            if key in copies_left:
                if not copies_left[key]:
                    return place
                copies_left[key] -= 1
    return None


def _strays_under(tolerance: Tolerance, expected: Lines, actual: Lines, buckets: int) -> Strays:
    pairs = zip_longest(filter(None, expected()), filter(None, actual()), fillvalue=b"")
    if all(_lines_match(wanted, got, tolerance) for wanted, got in pairs):
        return None, None

    def expected_shapes() -> Iterator[bytes]:
        return map(_shape, expected())

    def actual_shapes() -> Iterator[bytes]:
        return map(_shape, actual())

    # The rows of an output are held only if it has the answer's shapes, and so its size.
    tokens = [sum(line.count(b" ") + 1 for line in lines() if line) for lines in (expected, actual)]
    if max(tokens) > MOST_TOKENS_PAIRED:
        if _digest(expected_shapes) != _digest(actual_shapes):
            return _strays(expected_shapes, actual_shapes, buckets)
        raise JudgeError(
            f"cannot pair more than {MOST_TOKENS_PAIRED:,} reordered tokens under a float "
            "tolerance; use a checker for this problem"
        )
    return unmatched(_rows(expected), _rows(actual), tolerance)


def _lines_match(expected: bytes, actual: bytes, tolerance: Tolerance) -> bool:
    wanted, got = expected.split(b" "), actual.split(b" ")
    return len(wanted) == len(got) and all(map(tolerance.accepts, wanted, got))


def _shape(line: bytes) -> bytes:
    """The line with every number as 0."""
    return b" ".join(token if as_number(token) is None else b"0" for token in line.split(b" "))


def _rows(lines: Lines) -> list[Row]:
    return [
        Row(hash(_shape(line)), tuple(t for t in line.split(b" ") if as_number(t) is not None), at)
        for at, line in enumerate(lines())
        if line
    ]


def _difference(
    answer: Reader, missing: int | None, output: Reader, extra: int | None
) -> Difference:
    in_answer = answer.size if missing is None else answer.after_newlines(missing)
    in_output = output.size if extra is None else output.after_newlines(extra)
    expected, actual = _line_start(answer, in_answer), _line_start(output, in_output)
    parts = []
    if extra is not None:
        parts.append(f"line {extra + 1} is not expected: {wording.shorten(actual.strip())}")
    if missing is not None:
        parts.append(
            f"line {missing + 1} of the answer is missing: {wording.shorten(expected.strip())}"
        )
    same = shared_prefix(expected, actual)
    return Difference("; ".join(parts), in_answer + same, in_output + same)


def _line_start(reader: Reader, offset: int) -> bytes:
    return reader.read(offset, LONGEST_LINE).partition(b"\n")[0]
