"""Splits an input of several tests into inputs of one test each."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from judge.checking.compare.function_values import format_arguments
from judge.inputs.choices import Recording
from judge.inputs.constraints.declaration import Declare, run_declaration
from judge.inputs.constraints.loops import TestPositions
from judge.inputs.constraints.reader import Invalid
from judge.inputs.constraints.validate import declared_in, reader_of, units_of, validate

# A plain loop over n rows looks just like one over n tests, so only the count's name can tell.
_COUNTS_TESTS = re.compile(r"tt?|tc|(n|num|number_of)?_?(tests?|(test_?)?cases)(_count)?", re.I)


def split_tests(namespace: Mapping[str, Any], data: bytes, *, function: bool) -> list[bytes] | None:
    """Returns None unless the input is valid, has two tests or more, and each is valid alone."""
    declare, recording = declared_in(namespace), Recording.empty()
    try:
        units = units_of(data, function)
    except ValueError:
        return None
    try:
        reader = reader_of(units, function)
        tests = run_declaration(declare, reader, recording).tests
        reader.finish()
        if tests is None and recording.sites and _COUNTS_TESTS.fullmatch(str(recording.sites[0])):
            tests = _plain_loop(declare, units.copy(), function, recording.values[0])
    except Invalid:
        return None
    if tests is None or len(tests.edges) < 3:
        return None

    edges = tests.edges
    header, trailer = units[: edges[0]], units[edges[-1] :]
    if tests.is_counted:
        header[-1] = 1 if function else re.sub(r"\S+(\s*)$", r"1\1", header[-1])
    pieces = []
    for start, end in pairwise(edges):
        own = header + units[start:end] + trailer
        piece = format_arguments(own) if function else "\n".join(own).encode()
        pieces.append(piece if piece.endswith(b"\n") else piece + b"\n")
    if any(validate(namespace, piece, function=function) for piece in pieces):
        return None
    return pieces


def _plain_loop(
    declare: Declare, units: list[Any], function: bool, count: int
) -> TestPositions | None:
    """Finds the tests by reading one at a time, each with a count of 1 put just before it."""
    first = 0 if function else next(at for at, line in enumerate(units) if line.strip())
    if not function and len(units[first].split()) > 1:
        return None
    edges = [first + 1]
    for _ in range(count):
        units[edges[-1] - 1] = 1 if function else "1"
        reader = reader_of(units, function, edges[-1] - 1)
        run_declaration(declare, reader)
        edges.append(reader.position())
        if edges[-1] == edges[-2]:
            return None
    reader_of(units, function, edges[-1]).finish()
    return TestPositions(edges, is_counted=True)
