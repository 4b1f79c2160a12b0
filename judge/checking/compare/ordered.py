"""Compares two texts from front to back, as tokens and the gaps of white space between them.

Whole windows that match are skipped in bulk. Whatever stops that (a difference, the end, or a token
or gap longer than a window) is settled by one careful step, which streams.
"""

from enum import Enum
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from judge.checking.compare import messages
from judge.checking.compare.tolerance import LONGEST_NUMBER, Tolerance
from judge.checking.compare.window_reader import SPACES, Span, WindowReader, first_mismatch
from judge.model.result import Difference

# Turns spaces into letters and everything else into a space, so that `split` gives the gaps.
_GAPS_AS_TOKENS = bytes(byte + 64 if byte in SPACES else ord(" ") for byte in range(256))
_SPACE_NAMES = {
    b" ": "a space",
    b"\t": "a tab",
    b"\n": "a new line",
    b"\r": "\\r",
    b"\v": "\\v",
    b"\f": "\\f",
    b"": "the end of the output",
}


class Spacing(Enum):
    FREE = "any white space separates tokens"
    LINES = "it must match, except at the end of a line or of the text"
    EXACT = "it must match"


class Rules(NamedTuple):
    spacing: Spacing
    tolerance: Tolerance | None
    ignore_case: bool


def compare_in_order(answer: WindowReader, output: WindowReader, rules: Rules) -> Difference | None:
    """Finds the first difference between two texts under these rules."""
    # Both offsets are always at the start of the text or just past matching tokens.
    in_answer = in_output = 0
    while True:
        expected, actual = _whole_tokens(answer, in_answer), _whole_tokens(output, in_output)
        answer_step, output_step = _matching_prefixes(expected, actual, rules)
        if answer_step:
            in_answer += answer_step
            in_output += output_step
            continue
        answer_gap, output_gap = answer.gap_at(in_answer), output.gap_at(in_output)
        wanted, got = answer.token_at(answer_gap.end), output.token_at(output_gap.end)
        if rules.spacing is Spacing.EXACT or (
            rules.spacing is Spacing.LINES and wanted.size and got.size
        ):
            offsets = _gap_mismatch(answer, answer_gap, output, output_gap, rules.spacing)
            # Where one side has run out, the missing or extra token is the better thing to name.
            if offsets and (bool(wanted.size) == bool(got.size)):
                return _spacing_difference(answer, output, *offsets)
            if offsets:
                return _length_difference(answer, wanted, output, got)._replace(
                    answer_offset=offsets[0], output_offset=offsets[1]
                )
        if not wanted.size and not got.size:
            return None
        if not wanted.size or not got.size:
            return _length_difference(answer, wanted, output, got)
        if difference := _token_difference(answer, wanted, output, got, rules):
            return difference
        in_answer, in_output = wanted.end, got.end


def _whole_tokens(reader: WindowReader, start: int) -> bytes:
    """Reads one window, cut back to the end of the last token that is surely complete."""
    window = reader.read(start, reader.window)
    if len(window) < reader.window or window[-1:].isspace():
        return window.rstrip()
    *complete, _ = window.rsplit(None, 1)
    return complete[0] if complete else b""


def _matching_prefixes(expected: bytes, actual: bytes, rules: Rules) -> tuple[int, int]:
    """Returns the sizes of the longest prefixes that match and end with a token."""
    if rules.ignore_case:
        expected, actual = expected.lower(), actual.lower()
    if expected == actual:
        return len(expected), len(actual)
    wanted, got = expected.split(), actual.split()
    mismatches = [_first_unequal(wanted, got, rules.tolerance)]
    if rules.spacing is not Spacing.FREE:
        gaps = _gaps(expected, rules.spacing), _gaps(actual, rules.spacing)
        mismatches.append(_first_unequal(*gaps, None))
    matched = min(len(wanted), len(got), *mismatches)
    if not matched:
        return 0, 0
    return (
        len(expected.rsplit(None, len(wanted) - matched)[0]),
        len(actual.rsplit(None, len(got) - matched)[0]),
    )


def _first_unequal(expected: list[bytes], actual: list[bytes], tolerance: Tolerance | None) -> int:
    shorter = min(len(expected), len(actual))
    if expected[:shorter] == actual[:shorter]:
        return shorter
    if tolerance is None:
        return next(compress(count(), map(ne, expected, actual)))
    return next(tolerance.rejected(expected, actual), shorter)


def _gaps(text: bytes, spacing: Spacing) -> list[bytes]:
    """Returns a token that encodes the white space before each real token."""
    if spacing is Spacing.LINES:
        text = b"\n".join(map(bytes.rstrip, text.split(b"\n")))
    return (b"^" + text.translate(_GAPS_AS_TOKENS)).split()


def _gap_mismatch(
    answer: WindowReader, expected: Span, output: WindowReader, actual: Span, spacing: Spacing
) -> tuple[int, int] | None:
    """Finds the offsets at which two runs of white space first differ."""
    if spacing is Spacing.LINES:
        breaks = answer.count(b"\n", *expected), output.count(b"\n", *actual)
        expected = Span(answer.after_newlines(min(breaks), expected.start), expected.end)
        actual = Span(output.after_newlines(min(breaks), actual.start), actual.end)
        if breaks[0] > breaks[1]:
            return answer.after_newlines(1, expected.start) - 1, actual.end
        if breaks[0] < breaks[1]:
            return expected.end, output.after_newlines(1, actual.start) - 1
    same = first_mismatch(answer.chunks(*expected), output.chunks(*actual))
    return None if same is None else (expected.start + same, actual.start + same)


def _spacing_difference(
    answer: WindowReader, output: WindowReader, in_answer: int, in_output: int
) -> Difference:
    def name(reader: WindowReader, offset: int) -> str:
        space = _SPACE_NAMES.get(reader.read(offset, 1))
        return space or messages.quote(reader, reader.token_at(offset))

    where = messages.place(output, in_output)
    message = f"{where}: expected {name(answer, in_answer)}, got {name(output, in_output)}"
    return Difference(message, in_answer, in_output)


def _length_difference(
    answer: WindowReader, wanted: Span, output: WindowReader, got: Span
) -> Difference:
    if got.size:
        where = messages.place(output, got.start, with_token=True)
        message = f"{where}: expected the end of the output, got {messages.quote(output, got)}"
    elif output.gap_at(0).end == got.start:
        message = f"expected {messages.quote(answer, wanted)}, but the output is empty"
    else:
        where = messages.place(answer, wanted.start, with_token=True)
        message = f"{where}: expected {messages.quote(answer, wanted)}, but the output ends"
    return Difference(message, wanted.start, got.start)


def _token_difference(
    answer: WindowReader, wanted: Span, output: WindowReader, got: Span, rules: Rules
) -> Difference | None:
    same = first_mismatch(
        answer.chunks(*wanted), output.chunks(*got), ignore_case=rules.ignore_case
    )
    if same is None:
        return None
    hint = ""
    if max(wanted.size, got.size) <= LONGEST_NUMBER:
        expected, actual = answer.read(wanted.start, wanted.size), output.read(got.start, got.size)
        if rules.tolerance is not None and rules.tolerance.accepts(expected, actual):
            return None
        hint = messages.hint(expected, actual, rules.tolerance)
    message = (
        f"{messages.place(output, got.start, with_token=True)}: "
        f"expected {messages.quote(answer, wanted, same)}, got {messages.quote(output, got, same)}"
    )
    return Difference(message + hint, wanted.start + same, got.start + same)
