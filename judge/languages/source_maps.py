"""Turns the places in a bundled script back into those of its sources, by its source map."""

import json
import os
import re

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def with_source_lines(text: bytes, script: str) -> bytes:
    """Replaces each `script:line:column` in a stack trace with `source:line`."""
    if os.fsencode(script) not in text or not os.path.exists(f"{script}.map"):
        return text
    origins = _origins(script)

    def original(place: re.Match[bytes]) -> bytes:
        return origins.get(int(place[1]), place[0])

    return re.sub(re.escape(os.fsencode(script)) + rb":(\d+)(?::\d+)?", original, text)


def _origins(script: str) -> dict[int, bytes]:
    """Returns, for each line of the script, the place in a source at which it starts."""
    with open(f"{script}.map", "rb") as file:
        document = json.load(file)
    paths = [os.path.join(os.path.dirname(script), path) for path in document["sources"]]
    origins: dict[int, bytes] = {}
    source = line = 0
    for number, segments in enumerate(document["mappings"].split(";"), 1):
        for steps in map(_numbers, segments.split(",")):
            if len(steps) > 2:
                source, line = source + steps[1], line + steps[2]
                origins.setdefault(number, os.fsencode(f"{paths[source]}:{line + 1}"))
    return origins


def _numbers(segment: str) -> list[int]:
    """Decodes base 64 VLQ: five bits to a digit, the lowest first, with the sign in bit 0."""
    numbers, value, shift = [], 0, 0
    for digit in map(_DIGITS.index, segment):
        value, shift = value | (digit & 31) << shift, shift + 5
        if digit < 32:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            value = shift = 0
    return numbers
