"""Reads the input of a function."""

from collections.abc import Sequence
from typing import Any

from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.notation import INTEGERS, Notation
from judge.inputs.constraints.reader import Cells, Parse, Reader, brief
from judge.inputs.constraints.strings import Strings


class ArgumentReader(Reader):
    """Reads a function's arguments, one for each declared variable."""

    _null = None

    def __init__(self, arguments: list[Any], start: int = 0) -> None:
        self._arguments = arguments
        self._number = 0  # of the argument being read, from 1
        self._taken = start

    def _place(self) -> str:
        return f"argument {max(self._number, 1)}"

    def _parser(self, notation: Notation) -> Parse:
        return notation.from_values

    def _peek(self, name: str) -> Any:
        self._number = self._taken + 1
        if self._taken == len(self._arguments):
            self._fail(f"{name} is missing")
        return self._arguments[self._taken]

    def _take(self, name: str) -> Any:
        value = self._peek(name)
        self._taken += 1
        return value

    def _sequence(self, name: str, value: Any, *, joined: bool = False) -> Sequence[Any]:
        if not isinstance(value, str if joined else list):
            kind = "a string" if joined else "a list"
            self._fail(f"{name} = {brief(repr(value))} is not {kind}")
        return value

    def _items(self, name: str, value: Any, count: int, notation: Notation) -> Sequence[Any]:
        items = self._sequence(name, value, joined=notation.joined)
        self._bounded(name, "length", len(items), count, count)
        return items

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        items, shape = [self._take(name)], Array(1, low, high)
        return self._codes(items, shape, notation, lambda _: (name, ""))[0]

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        items = self._items(name, self._take(name), shape.length, notation)
        return self._codes(items, shape, notation, lambda at: (f"{name}[{at}]", ""))

    def _cells(self, name: str, rows: int, columns: int, notation: Notation) -> Cells:
        table = self._sequence(name, self._take(name))
        self._bounded(name, "rows", len(table), rows, rows)
        items: list[Any] = []
        for index, row in enumerate(table):
            items += self._items(f"{name}[{index}]", row, columns, notation)
        return items, lambda _: ""

    def _listed(self, name: str, strings: Strings) -> Cells:
        found = list(self._items(name, self._take(name), strings.lengths.length, INTEGERS))
        for index, string in enumerate(found):
            self._sequence(f"{name}[{index}]", string, joined=True)
        return found, lambda _: ""

    def _tree(self, name: str) -> list[Any]:
        return list(self._sequence(name, self._take(name)))

    def length(
        self, name: str, low: int, high: int, notation: Notation, axis: str, until: str | None
    ) -> int:
        items = self._sequence(name, self._peek(name), joined=notation.joined and axis == "length")
        if axis == "nodes":
            items = [item for item in items if item is not None]
        if axis == "columns":
            if not items:
                return low
            items = self._sequence(f"{name}[0]", items[0], joined=notation.joined)
        return self._bounded(name, axis, len(items), low, high)

    def literal(self, text: str) -> None:
        """Does nothing, since arguments need no fixed words between them."""

    def position(self) -> int:
        return self._taken

    def ends_at(self, position: int, until: str) -> bool:
        return position == len(self._arguments)

    def newline(self) -> None:
        """Does nothing, since arguments have no lines."""

    def finish(self) -> None:
        if self._taken < len(self._arguments):
            self._fail(f"only {self._taken} are declared", f"argument {self._taken + 1}")
