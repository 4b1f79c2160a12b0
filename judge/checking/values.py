"""The arguments and results of function problems, as the rest of the judge handles them."""

from collections.abc import Iterable
from contextlib import suppress

from judge.checking.compare import identical
from judge.checking.literals import DEEPEST_NESTING, TooDeep, read_arguments, read_result, write
from judge.checking.reader import Reader, first_mismatch
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import Comparison
from judge.model.result import Difference

_ALWAYS_PARSED = 1 << 20  # bytes of output


def parse_arguments(data: bytes) -> list[object]:
    """The arguments that a case holds. A ValueError names the line."""
    return [value for value, _ in read_arguments(data)]


def format_arguments(values: Iterable[object]) -> bytes:
    """A case's text: one line, or a line an argument if any is a list or an object.

    Raises ValueError for a value that JSON cannot hold.
    """
    written = list(map(write, values))
    nested = any(text.startswith((b"[", b"{")) for text in written)
    return (b"\n" if nested else b" ").join(written) + b"\n"


def driver_input(data: bytes) -> bytes:
    """A case's arguments as one strict JSON value a line. A ValueError names the line."""
    # JSON has no raw line ends inside strings, so all of these are between tokens.
    return b"".join(
        text.encode(errors="backslashreplace").translate(None, b"\r\n") + b"\n"
        for _, text in read_arguments(data)
    )


def canonical_result(data: bytes) -> bytes:
    """An answer or an output as strict JSON. One that is nested too deeply becomes a string."""
    with suppress(TooDeep):
        return write(read_result(data))
    return write(data.decode(errors="surrogateescape").strip())


def compare_values(answer: Blob, output: Blob, comparison: Comparison) -> Difference | None:
    """The first difference between two results, by structure and type, or None."""
    if identical(answer, output):
        return None
    if _has_too_many_elements(answer, output):
        return _unparsed_difference("the result has far too many elements", answer, output)
    answer_text, output_text = answer.read(), output.read()
    expected, actual = _read(answer_text), _read(output_text)
    if expected is actual is TooDeep:
        raise InputError(f"cannot compare with the answer: its {TooDeep()}")
    if TooDeep in (expected, actual):
        which = "answer" if expected is TooDeep else "result"
        message = f"only the {which} is nested more than {DEEPEST_NESTING} deep"
        return _unparsed_difference(message, answer, output)
    # Python's own `==` is right except that it takes True for 1.
    if expected == actual and not _may_hold_booleans(answer_text + output_text):
        return None
    from judge.checking.structure import compare_structures

    return compare_structures(expected, answer_text, actual, output_text, comparison)


def _read(data: bytes) -> object:
    try:
        return read_result(data)
    except TooDeep:
        return TooDeep


def _may_hold_booleans(text: bytes) -> bool:
    return b"rue" in text or b"alse" in text


def _has_too_many_elements(answer: Blob, output: Blob) -> bool:
    """Spots a runaway result without parsing it, which would take many times its size."""
    if output.size <= max(_ALWAYS_PARSED, answer.size):
        return False
    with Reader(output) as reader:
        return reader.count(b",") > answer.size


def _unparsed_difference(message: str, answer: Blob, output: Blob) -> Difference:
    with Reader(answer) as expected, Reader(output) as actual:
        offset = first_mismatch(expected.chunks(), actual.chunks()) or 0
    return Difference(message, offset, offset)
