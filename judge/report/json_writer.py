"""Writes any report as JSON, in pieces, so that a large one is never in memory as a whole."""

import json
import math
from collections.abc import Iterator, Mapping

from judge.report.text import printable

SCHEMA = 1


def json_document(fields: Mapping[str, object]) -> Iterator[str]:
    """Yields a document with these fields, in ASCII. An iterator becomes a list, a line an item."""
    document = {"schema": SCHEMA, **fields}
    if any(isinstance(value, Iterator) for value in fields.values()):
        yield from _pieces(document)
    else:
        yield json.dumps(_strict(document), indent=2)
    yield "\n"


def _pieces(value: object) -> Iterator[str]:
    if isinstance(value, Iterator):
        yield "["
        for index, item in enumerate(value):
            yield ",\n" if index else "\n"
            yield from _pieces(item)
        yield "]"
    elif isinstance(value, dict) and any(hasattr(each, "__next__") for each in value.values()):
        for index, (key, each) in enumerate(value.items()):
            yield f'{", " if index else "{"}"{key}": '
            yield from _pieces(each)
        yield "}"
    else:
        yield json.dumps(_strict(value))


def _strict(value: object) -> object:
    """Replaces what strict parsers refuse: infinity, NaN, and bytes that were not UTF-8."""
    if isinstance(value, str):
        if value.isascii():
            return value
        return "".join(printable(c) if "\ud800" <= c <= "\udfff" else c for c in value)
    if isinstance(value, float):
        return round(value, 6) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_strict(each) for each in value]
    return value
