"""Design problems: a case names a class and its methods, and lists the arguments of each call."""

from typing import Any

from judge.checking.shapes.build_nodes import NodeTable
from judge.checking.shapes.node_calls import with_table
from judge.checking.shapes.steps import Script, step, written
from judge.checking.shapes.write_nodes import structure_text
from judge.model.shape import CODEC_METHODS, Shape, plain_name


def is_list_of_calls(values: list[Any]) -> bool:
    """Tests whether a case's arguments are a list of names and as many lists of arguments."""
    if len(values) != 2 or not all(isinstance(each, list) and each for each in values):
        return False
    names, arguments = values
    return (
        len(names) == len(arguments)
        and all(isinstance(name, str) and name.isidentifier() for name in names)
        and all(each is None or isinstance(each, list) for each in arguments)
    )


def class_script(shape: Shape, values: list[Any]) -> Script:
    """Returns the script that constructs the class and makes the calls. Raises ValueError."""
    if not is_list_of_calls(values):
        return _round_trip(shape, values)
    names, arguments = values
    if plain_name(names[0]) != shape.name:
        raise ValueError(f"its first call is {names[0]!r}; start with the name of the class")
    take_one = {plain_name(name) for name, count in shape.methods if count == 1}
    steps: list[bytes] = []
    for name, given in zip(names, arguments, strict=True):
        # Some statements write the lack of arguments as `[null]` or `null`.
        is_empty = given is None or (given == [None] and plain_name(name) not in take_one)
        steps.append(step(f"call {name}" if steps else "new", [] if is_empty else written(given)))
    return Script(b"".join(steps), len(steps), lambda replies: b"[" + b",".join(replies) + b"]")


def _round_trip(shape: Shape, values: list[Any]) -> Script:
    """Returns the script in which one object encodes the argument, and decodes what that gave."""
    methods = {plain_name(name) for name, _ in shape.methods}
    pair = next((pair for pair in CODEC_METHODS if methods.issuperset(pair)), None)
    if pair is None or len(values) != 1:
        raise ValueError(
            "a case for a class is two lists of the same length: its name and the methods to "
            "call, and then the arguments of each call"
        )

    def steps(argument: object) -> bytes:
        encode = step(f"call {pair[0]}", written([argument]))
        return step("new") + encode + step(f"call {pair[1]}", [b"$"])

    if shape.node_type != "Node":
        return Script(steps(values[0]), 3, lambda replies: replies[-1])
    table = NodeTable(shape.node_kind)
    calls = steps(table.build(values[0]))
    return with_table(
        shape, table, calls, 3, lambda result, nodes: structure_text(table.kind, nodes, result)
    )
