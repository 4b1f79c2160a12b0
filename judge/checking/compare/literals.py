"""Reads and writes the values of function problems: JSON, and Python's spelling of it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from math import isinf
from typing import Any

DEEPEST_NESTING = 200
LONGEST_ARGUMENT_INTEGER = 100_000  # digits; turning them into an `int` takes quadratic time

# The closing quote is optional, so that an unclosed string is scanned once and not at every quote.
STRING = r""""[^"\\]*+(?:\\.[^"\\]*+)*+"?|'[^'\\]*+(?:\\.[^'\\]*+)*+'?"""
_JSON_WORDS = {"True": "true", "False": "false", "None": "null"}
_PLAIN_DIGITS = 600  # Python's limit on `int(text)` cannot be set lower than 640
_DEPTH_CHANGES = bytes(1 if byte in b"[{" else 255 if byte in b"]}" else 0 for byte in range(256))


class TooDeep(ValueError):
    def __init__(self) -> None:
        super().__init__(f"values are nested more than {DEEPEST_NESTING} deep; flatten them")


def read_result(data: bytes) -> Any:
    """Parses an answer or output as one value, or else as a bare string. May raise TooDeep.

    A number that is too long for an `int` or too large for a `float` is a Decimal.
    """
    text = bare_string(data)
    for spelling in _spellings(text):
        with suppress(json.JSONDecodeError, ArithmeticError):
            value, end = _decode(spelling, 0, _RESULT, _LONG_RESULT)
            if end == len(spelling):
                return value
    return text


def bare_string(data: bytes) -> str:
    return data.decode("utf-8-sig", "surrogateescape").strip(" \t\n\v\f\r").replace("\r\n", "\n")


def read_arguments(data: bytes) -> list[tuple[object, str]]:
    """Parses each argument, and gives its strict JSON too. Raises ValueError with the line."""
    try:
        *_, text = _spellings(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line}: the text is not UTF-8; save it as UTF-8") from None
    separator = re.compile(r"\s*,\s*|\s+|\Z")
    label = re.compile(r"[^\W\d]\w*\s*=\s*")  # as in LeetCode's examples: `nums = [2,7], k = 9`
    arguments = []
    position = len(text) - len(text.lstrip())
    try:
        while position < len(text):
            if named := label.match(text, position):
                position = named.end()
            value, end = _decode(text, position, _ARGUMENT, _LONG_ARGUMENT)
            arguments.append((value, text[position:end]))
            if not (gap := separator.match(text, end)):
                raise json.JSONDecodeError("Expecting a space or a comma", text, end)
            position = gap.end()
    except json.JSONDecodeError as error:
        found = text[error.pos : error.pos + 20].partition("\n")[0].rstrip()
        cause = error.msg.lower().removesuffix(" at").replace("expecting value", "no JSON value")
        raise ValueError(
            f"line {error.lineno}: {cause} at {repr(found) if found else 'the end'}; "
            "write each argument as JSON, with strings in quotes"
        ) from None
    except ValueError as error:
        line = text.count("\n", 0, position) + 1
        raise ValueError(f"line {line}: {error}") from None
    return arguments


def write(value: object) -> bytes:
    """Writes a value as strict, compact JSON. Raises ValueError if JSON cannot hold it."""
    try:
        text = _written(value)
    except RecursionError:
        raise TooDeep from None
    return text.encode(errors="backslashreplace")  # which is JSON's escape for a lone surrogate


def _written(value: object) -> str:
    with suppress(TypeError, ValueError):
        return _ENCODER.encode(value)
    from decimal import Decimal

    # The encoder refuses very long integers and Decimals, so go down to the one that it met.
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(_written, value)) + "]"
    if isinstance(value, dict):
        members = (f"{_written(str(key))}:{_written(item)}" for key, item in value.items())
        return "{" + ",".join(members) + "}"
    if isinstance(value, int | Decimal):
        return str(Decimal(value))
    what = repr(value) if isinstance(value, float) else f"a {type(value).__name__}"
    raise ValueError(f"{what} cannot be written as JSON")


def _spellings(text: str) -> Iterator[str]:
    """Yields the text, and then its translation to JSON if it may be in Python's syntax."""
    yield text
    if any(sign in text for sign in ("'", *_JSON_WORDS)):
        yield re.sub(rf"{STRING}|\b(?:True|False|None)\b", _respell, text)


def _respell(match: re.Match[str]) -> str:
    found = match[0]
    if len(found) > 1 and found[0] == found[-1] == "'" and "\n" not in found:
        with suppress(UnicodeDecodeError):
            escaped = found[1:-1].encode("latin-1", "backslashreplace")
            return _ENCODER.encode(escaped.decode("unicode_escape"))
    return _JSON_WORDS.get(found, found)


def _decode(
    text: str, start: int, decoder: json.JSONDecoder, for_long_integers: json.JSONDecoder
) -> tuple[Any, int]:
    try:
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError:
            raise
        except ValueError:  # Python's limit on the digits of an integer
            value, end = for_long_integers.raw_decode(text, start)
    except RecursionError:
        raise TooDeep from None
    if end - start > DEEPEST_NESTING and _too_deep(text[start:end]):
        raise TooDeep
    return value, end


def _too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= DEEPEST_NESTING:
        return False
    if '"' in text:
        text = re.sub(STRING, "", text)
    changes = text.encode().translate(_DEPTH_CHANGES).replace(b"\0", b"")
    return max(accumulate(memoryview(changes).cast("b")), default=0) > DEEPEST_NESTING


def _exact(number: str) -> object:
    from decimal import Decimal

    return Decimal(number)


def _result_float(number: str) -> object:
    return _exact(number) if isinf(value := float(number)) else value


def _result_integer(digits: str) -> object:
    return int(digits) if len(digits) < _PLAIN_DIGITS else _exact(digits)


def _argument_float(number: str) -> float:
    if isinf(value := float(number)) or number == "NaN":
        raise ValueError(f"{number[:20]} is not a finite number; pass it as a string")
    return value


def _argument_integer(digits: str) -> int:
    if len(digits) > LONGEST_ARGUMENT_INTEGER:
        raise ValueError(
            f"an integer has more than {LONGEST_ARGUMENT_INTEGER:,} digits; pass it as a string"
        )
    if len(digits) < _PLAIN_DIGITS:
        return int(digits)
    from decimal import Decimal

    return int(Decimal(digits))


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))
# NaN and Infinity are not JSON, so in a result they are bare words like any other.
_RESULT, _LONG_RESULT = (
    json.JSONDecoder(parse_int=integer, parse_float=_result_float, parse_constant=str)
    for integer in (int, _result_integer)
)
_ARGUMENT, _LONG_ARGUMENT = (
    json.JSONDecoder(parse_int=integer, parse_float=_argument_float, parse_constant=_argument_float)
    for integer in (int, _argument_integer)
)
