"""constraints.py as a validator, and as a way to read an existing input back into choices."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import Any

from judge.checking.compare.function_values import parse_arguments
from judge.inputs.choices import Recording
from judge.inputs.constraints.argument_reader import ArgumentReader
from judge.inputs.constraints.declaration import Declare, run_declaration
from judge.inputs.constraints.reader import Invalid
from judge.inputs.constraints.text_reader import TextReader
from judge.model.errors import InputError


def declared_in(namespace: Mapping[str, Any]) -> Declare:
    """Returns the `constraints` function of a loaded file. Raises InputError if it has none."""
    declare: Declare | None = namespace.get("constraints")
    if not callable(declare):
        raise InputError("constraints.py must define a function, `def constraints(i):`")
    return declare


def units_of(data: bytes, function: bool) -> list[Any]:
    """Splits an input into arguments or lines. Raises ValueError if arguments cannot be parsed."""
    return parse_arguments(data) if function else data.decode("utf-8-sig", "replace").split("\n")


def reader_of(units: list[Any], function: bool, start: int = 0) -> ArgumentReader | TextReader:
    return ArgumentReader(units, start) if function else TextReader(units, start)


def validate(
    namespace: Mapping[str, Any], data: bytes, *, function: bool, into: Recording | None = None
) -> str | None:
    """Returns why an input is invalid, or None. A valid input's choices are added to `into`."""
    declare = declared_in(namespace)
    try:
        reader = reader_of(units_of(data, function), function)
    except ValueError as error:
        return str(error)
    return _fault(declare, reader, into)


def validate_strictly(namespace: Mapping[str, Any], data: bytes, blank_lines: bool) -> str | None:
    """Returns why a contest would refuse a program's input, or None. See `StrictReader`."""
    from judge.inputs.constraints.strict_reader import StrictReader

    if b"\r" in data or data.startswith(BOM_UTF8):
        return "the input has a carriage return or a byte-order mark"
    reader = StrictReader(units_of(data, function=False), blank_lines=blank_lines)
    return _fault(declared_in(namespace), reader)


def _fault(
    declare: Declare, reader: ArgumentReader | TextReader, into: Recording | None = None
) -> str | None:
    try:
        run_declaration(declare, reader, into)
        reader.finish()
    except Invalid as error:
        return str(error)
    return None
