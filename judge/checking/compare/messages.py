"""Builds the parts of a message about a difference: quotations, places and hints."""

from judge.checking.compare.tolerance import Tolerance, as_number
from judge.checking.compare.window_reader import Span, WindowReader, token_mask

QUOTED = 40  # bytes
ONLY_CASE = " (differs only in case)"
ONLY_SPACES = " (differs only in white space)"
_CLOSE = Tolerance(1e-4, 1e-4)


def quote(reader: WindowReader, span: Span, focus: int = 0) -> str:
    """Quotes a span, cut down to the part around `focus` bytes into it."""
    skipped = max(0, min(focus - QUOTED // 2, span.size - QUOTED))
    shown = reader.read(span.start + skipped, min(QUOTED, span.size))
    return _elided(shown, before=skipped > 0, after=skipped + QUOTED < span.size)


def shorten(text: bytes, focus: int = 0) -> str:
    """Like `quote`, for text that is already in memory."""
    skipped = max(0, min(focus - QUOTED // 2, len(text) - QUOTED))
    shown = text[skipped : skipped + QUOTED]
    return _elided(shown, before=skipped > 0, after=skipped + QUOTED < len(text))


def place(reader: WindowReader, offset: int, *, with_token: bool = False) -> str:
    """Describes an offset as "line 3" or, `with_token`, as "line 3, token 2"."""
    newlines = reader.count(b"\n", 0, offset)
    earlier_tokens, previous = 0, b" "
    if with_token:
        for chunk in reader.chunks(reader.after_newlines(newlines), offset):
            earlier_tokens += token_mask(previous + chunk).count(b" x")
            previous = chunk[-1:]
    return f"line {newlines + 1}" + (f", token {earlier_tokens + 1}" if earlier_tokens else "")


def hint(expected: bytes, actual: bytes, tolerance: Tolerance | None) -> str:
    """Returns a remark on why two tokens differ, such as letter case; or "" if there is none."""
    wanted, got = as_number(expected), as_number(actual)
    if wanted is None or got is None:
        if expected.lower() == actual.lower():
            return ONLY_CASE
        if actual == b"\xef\xbb\xbf" + expected or expected == b"\xef\xbb\xbf" + actual:
            return " (differs only in a byte-order mark)"
        return ""
    if tolerance is not None:
        error = abs(wanted - got)
        return f" (off by {error:.3g})" if 0 < error < float("inf") else ""
    both_integers = (expected.lstrip(b"+-") + actual.lstrip(b"+-")).isdigit()
    if not both_integers and _CLOSE.accepts(expected, actual):
        return " (close as numbers, but no float tolerance is set)"
    return ""


def _elided(shown: bytes, *, before: bool, after: bool) -> str:
    import codecs

    # A cut may fall inside a character, whose stray bytes would look like bad output.
    if before:
        shown = shown[:3].lstrip(bytes(range(0x80, 0xC0))) + shown[3:]
    text = codecs.getincrementaldecoder("utf-8")("backslashreplace").decode(shown, final=not after)
    if before:
        text = f"...{text}"
    return f"{text}..." if after else text
