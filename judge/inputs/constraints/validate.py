"""constraints.py as a validator, and as a way to read an existing input back into choices."""

from collections.abc import Callable, Mapping
from typing import Any

from judge.checking.compare.function_values import parse_arguments
from judge.inputs.choices import Recording
from judge.inputs.constraints.declaration import Declaration
from judge.inputs.constraints.readers import ArgumentReader, Invalid, TextReader
from judge.model.errors import InputError

Declare = Callable[[Declaration], object]


def declared_in(namespace: Mapping[str, Any]) -> Declare:
    """Returns the `constraints` function of a loaded file. Raises InputError if it has none."""
    declare: Declare | None = namespace.get("constraints")
    if not callable(declare):
        raise InputError("constraints.py must define a function, `def constraints(i):`")
    return declare


def validate(
    namespace: Mapping[str, Any], data: bytes, *, function: bool, into: Recording | None = None
) -> str | None:
    """Returns why an input is invalid, or None. A valid input's choices are added to `into`."""
    declare = declared_in(namespace)
    reader: ArgumentReader | TextReader
    try:
        if function:
            reader = ArgumentReader(parse_arguments(data))
        else:
            reader = TextReader(data.decode("utf-8-sig", "replace"))
    except ValueError as error:
        return str(error)
    try:
        declare(Declaration(reader, into))
        reader.finish()
    except Invalid as error:
        return str(error)
    return None
