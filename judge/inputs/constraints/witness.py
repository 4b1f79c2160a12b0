"""Writes the variables that were built from a hidden witness, after checking their bounds."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from judge.inputs.choices import Rejected
from judge.inputs.constraints.argument_reader import ArgumentReader
from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.reader import Invalid
from judge.inputs.constraints.rows import Rows
from judge.inputs.constraints.strings import Strings
from judge.inputs.constraints.writer import Writer

_Read = TypeVar("_Read")


class Planted:
    """A source that takes the variables in `values` from there, and the rest from a writer."""

    def __init__(self, writer: Writer, values: Mapping[str, Any]) -> None:
        self._writer = writer
        self._values = values
        self.unused = set(values)

    def _read(self, name: str, read: Callable[[ArgumentReader], _Read]) -> _Read:
        self.unused.discard(name)
        try:
            return read(ArgumentReader([_as_lists(self._values[name])]))
        except Invalid as error:
            raise Rejected(f"the witness gives a valid input, but {error.cause}") from None

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        if name not in self._values:
            return self._writer.scalar(name, low, high, notation)
        code = self._read(name, lambda reader: reader.scalar(name, low, high, notation))
        self._writer.put_scalar(code, notation)
        return code

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        if name not in self._values:
            return self._writer.row(name, shape, notation)
        codes = self._read(name, lambda reader: reader.row(name, shape, notation))
        self._writer.put_row(codes, notation)
        return codes

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]:
        if name not in self._values:
            return self._writer.table(name, shape, rows, columns, notation)
        codes = self._read(name, lambda reader: reader.table(name, shape, rows, columns, notation))
        self._writer.put_table(codes, rows, columns, notation)
        return codes

    def weighted(
        self, name: str, graph: Graph, weights: Array, notation: Notation
    ) -> tuple[list[int], list[int]]:
        if name not in self._values:
            return self._writer.weighted(name, graph, weights, notation)
        codes = self._read(name, lambda reader: reader.weighted(name, graph, weights, notation))
        self._writer.put_weighted(*codes, notation)
        return codes

    def rows(self, name: str, rows: Rows) -> list[list[int]]:
        if name not in self._values:
            return self._writer.rows(name, rows)
        columns = self._read(name, lambda reader: reader.rows(name, rows))
        self._writer.put_columns(columns, [column.notation for column in rows.columns])
        return columns

    def strings(self, name: str, strings: Strings) -> list[str]:
        if name not in self._values:
            return self._writer.strings(name, strings)
        found = self._read(name, lambda reader: reader.strings(name, strings))
        self._writer.put_strings(found, strings.inline)
        return found

    def binary_tree(self, name: str, values: Array) -> tuple[list[int], list[int]]:
        if name not in self._values:
            return self._writer.binary_tree(name, values)
        codes = self._read(name, lambda reader: reader.binary_tree(name, values))
        self._writer.put_binary_tree(*codes, values.ascending)
        return codes

    def length(
        self, name: str, low: int, high: int, notation: Notation, axis: str, until: str | None
    ) -> int:
        if name not in self._values:
            return self._writer.length(name, low, high, notation, axis, until)
        return self._read(name, lambda reader: reader.length(name, low, high, notation, axis, None))


def _as_lists(value: Any) -> Any:
    """Turns tuples and ranges into lists, as a function's arguments have them."""
    if not isinstance(value, list | tuple | range):
        return value
    return [list(item) if isinstance(item, tuple) else item for item in value]
