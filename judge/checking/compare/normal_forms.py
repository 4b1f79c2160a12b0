"""Rewrites values and lines so that those which differ only in order or letter case are equal."""

from decimal import Decimal
from typing import Any

from judge.checking.compare.matching import sort_value
from judge.checking.compare.tolerance import as_number

_ASCII_LOWER = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def lower_case(value: Any) -> Any:
    """Returns a value with the ASCII letters of its strings in lower case. Keys are kept."""
    if isinstance(value, list):
        return [lower_case(item) for item in value]
    if isinstance(value, dict):
        return {key: lower_case(item) for key, item in value.items()}
    return value.translate(_ASCII_LOWER) if isinstance(value, str) else value


def deeply_sorted(value: Any) -> Any:
    """Returns a value with every list in it sorted, numbers by size."""
    if isinstance(value, list):
        return sorted(map(deeply_sorted, value), key=_sort_key)
    if isinstance(value, dict):
        return {key: deeply_sorted(item) for key, item in value.items()}
    return value


def _sort_key(value: Any) -> tuple[str, Any]:
    if isinstance(value, list):
        return "list", [_sort_key(item) for item in value]
    if isinstance(value, dict):
        return "object", [(key, _sort_key(value[key])) for key in sorted(value)]
    if type(value) in (int, float, Decimal):
        return "number", value
    return type(value).__name__, "" if value is None else value


def sorted_words(line: bytes) -> bytes:
    return b" ".join(sorted(line.split(b" ")))


def number_order(word: bytes) -> tuple[bool, float, bytes]:
    """A sort key that puts numbers in order of size, so that close ones line up."""
    return (True, 0, word) if as_number(word) is None else (False, sort_value(word), word)
