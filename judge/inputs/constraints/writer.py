"""The base of all that makes an input: subclasses choose the codes, and this lays them out."""

from collections.abc import Callable, Mapping

from judge.checking.compare.function_values import format_arguments
from judge.inputs.choices import Rejected
from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.declaration import split_rows, weighted_rows
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.notation import INTEGERS, Notation

# Narrower bounds for variables, by name: (7, 7) pins one. An array's are for its elements.
Narrowing = Mapping[str, tuple[int, int]]

MOST_VALUES = 12_000_000  # in one input: more would not fit in a generator's memory


class Writer:
    def __init__(self, function: bool, narrowing: Narrowing) -> None:
        self._function = function
        self._narrowing = narrowing
        self._items: list[object] = []  # the arguments, or the words of the line being written
        self._lines: list[str] = []
        self._capacity = MOST_VALUES
        self._only_integers = True  # then arguments look like a line of text, which is quicker

    def choose(self, name: str, low: int, high: int) -> int:
        raise NotImplementedError

    def choose_many(self, name: str, shape: Shape) -> list[int]:
        """Chooses the codes of an array. This default suits a writer that needs only the layout."""
        return [shape.low] * shape.length

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        if self._narrowing or low > high:
            low, high = self._narrowed(name, low, high, notation.scale)
        code = self.choose(name, low, high)
        if notation is INTEGERS:
            self._items.append(code)
        else:
            codes, self._only_integers = [code], False
            self._items.append(
                notation.values(codes)[0] if self._function else notation.text(codes)
            )
        return code

    def length(self, name: str, low: int, high: int, notation: Notation, axis: str) -> int:
        name = f"{name}.{axis}"
        return self.choose(name, *self._narrowed(name, low, high))

    def _narrowed(self, name: str, low: int, high: int, scale: int = 1) -> tuple[int, int]:
        if name in self._narrowing:
            least, most = self._narrowing[name]
            low, high = max(low, least * scale), min(high, most * scale)
        if low > high:
            raise Rejected(f"{name} has a value from {low} to {high}")
        return low, high

    def _narrowed_codes(self, name: str, shape: Shape, scale: int = 1) -> list[int]:
        if name in self._narrowing:
            least, most = self._narrowing[name]
            shape = shape.within(least * scale, most * scale)
        return self._codes(name, shape)

    def _codes(self, name: str, shape: Shape) -> list[int]:
        if not shape.possible():
            raise Rejected(f"{name} can be made with the length and the bounds that it is given")
        self._only_integers = False
        self._capacity -= shape.length
        if self._capacity < 0:
            raise Rejected(f"the input has at most {MOST_VALUES:,} values")
        return self.choose_many(name, shape)

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        codes = self._narrowed_codes(name, shape, notation.scale)
        self._items.append(notation.values(codes) if self._function else notation.text(codes))
        return codes

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]:
        codes = self._narrowed_codes(name, shape)
        self._add_rows(split_rows(codes, rows, columns), notation)
        return codes

    def weighted(self, name: str, graph: Graph, weights: Array) -> tuple[list[int], list[int]]:
        codes = self._codes(name, graph), self._narrowed_codes(f"{name}.weight", weights)
        self._add_rows(weighted_rows(*codes), INTEGERS)
        return codes

    def _add_rows(self, table: list[list[int]], notation: Notation) -> None:
        if self._function:
            self._items.append(list(map(notation.values, table)))
        else:
            self.newline()
            self._lines += map(notation.text, table)

    def newline(self) -> None:
        if not self._function:
            self._end_line()

    def _end_line(self) -> None:
        if self._items:
            self._lines.append(" ".join([str(item) for item in self._items if item != ""]))
            self._items = []

    def unmet(self, condition: Callable[[], str]) -> None:
        raise Rejected(condition)

    def finish(self) -> bytes:
        if self._function and not self._only_integers:
            return format_arguments(self._items)
        self._end_line()
        return "\n".join([*self._lines, ""]).encode()
