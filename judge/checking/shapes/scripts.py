"""Decides what a driver is asked to do for one case."""

import json

from judge.checking.compare.function_values import parse_arguments
from judge.checking.shapes.class_calls import class_script
from judge.checking.shapes.node_calls import needs_table, node_script
from judge.checking.shapes.steps import BadStructure, Script, step, written
from judge.model.shape import Shape


def script_for(shape: Shape, arguments: bytes) -> Script | None:
    """Returns the script for a case, or None if the driver can take its arguments as they are.

    `arguments` is what `driver_input` gives. Raises ValueError if they do not fit the shape.
    """
    if shape.is_class:
        return class_script(shape, parse_arguments(arguments))
    lines = arguments.split(b"\n")[:-1]
    if shape.reports_prefix:
        return Script(step("prefix", lines), 2, _count_and_prefix)
    if shape.node_type and needs_table(shape, lines):
        return node_script(shape, parse_arguments(arguments))
    return None


def script_among_others(shape: Shape, arguments: bytes) -> Script:
    """Returns a script for any case, so that it can be run in one process with other cases."""
    if script := script_for(shape, arguments):
        return script
    return Script(step("function", arguments.split(b"\n")[:-1]), 1, lambda replies: replies[0])


def _count_and_prefix(replies: list[bytes]) -> bytes:
    count, elements = map(json.loads, replies)
    if type(count) is not int:
        return replies[0]
    if not 0 <= count <= len(elements):
        raise BadStructure(f"a count of {count} for {len(elements)} elements")
    shown = written(elements[:count]) + [b"_"] * (len(elements) - count)
    return b"%d, [%s]" % (count, b",".join(shown))
