"""The `i` that constraints.py is given.

It turns each call into integer codes between bounds. Its backend then either reads those from an
input, or chooses them and writes them out.
"""

import sys
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from judge.inputs.choices import Recording
from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.notation import INTEGERS, Decimals, Notation, Options, letters

# Inside the class, `int` and `float` are its methods.
Whole = int
Real = float
Bounds = tuple[int, int]
# A number, or the least and the most for a length that the input does not state.
Length = int | Bounds


class Backend(Protocol):
    """A reader or a writer, which supplies the codes that a declaration asks for."""

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int: ...

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]: ...

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]: ...

    def weighted(self, name: str, graph: Graph, weights: Array) -> tuple[list[int], list[int]]:
        """Supplies a table of `u v weight`: the codes of the ends, and those of the weights."""

    def length(self, name: str, low: int, high: int, notation: Notation, axis: str) -> int:
        """Supplies the unstated length, rows or columns of the row or table that comes next."""

    def newline(self) -> None: ...

    def unmet(self, condition: Callable[[], str]) -> None: ...


class Declaration:
    def __init__(self, backend: Backend, recording: Recording | None = None) -> None:
        self._backend = backend
        self._recording = recording

    def int(self, name: str, low: Whole, high: Whole) -> Whole:
        if type(low) is not int or type(high) is not int:
            low, high = _whole(name, low), _whole(name, high)
        code = self._backend.scalar(name, low, high, INTEGERS)
        if self._recording is not None:
            self._recording.add(name, (code,), low, high)
        return code

    def float(self, name: str, low: Real, high: Real, *, digits: Whole = 6) -> Any:
        notation = Decimals(digits)
        return self._scalar(name, *notation.bounds(low, high), notation)

    def choice(self, name: str, options: Iterable[Any]) -> Any:
        # A set has no order of its own, and the same seed must give the same input.
        listed = sorted(options, key=repr) if isinstance(options, set) else list(options)
        notation = Options(listed)
        return self._scalar(name, 0, notation.last, notation)

    def ints(
        self,
        name: str,
        length: Length,
        low: Whole,
        high: Whole,
        *,
        distinct: bool = False,
        sorted: bool = False,
    ) -> Any:
        bounds = _whole(name, low), _whole(name, high)
        return self._row(name, length, bounds, INTEGERS, distinct, sorted)

    def floats(
        self,
        name: str,
        length: Length,
        low: Real,
        high: Real,
        *,
        digits: Whole = 6,
        distinct: bool = False,
        sorted: bool = False,
    ) -> Any:
        notation = Decimals(digits)
        return self._row(name, length, notation.bounds(low, high), notation, distinct, sorted)

    def string(self, name: str, length: Length, alphabet: Iterable[str] = "a-z") -> Any:
        notation = letters("".join(alphabet))
        return self._row(name, length, (0, notation.last), notation)

    def permutation(self, name: str, length: Length, *, first: Whole = 1) -> Any:
        count = self._length(name, length, INTEGERS, "length")
        return self._row(name, count, (first, first + count - 1), INTEGERS, distinct=True)

    def grid(self, name: str, rows: Length, columns: Length, alphabet: Iterable[str]) -> Any:
        notation = letters("".join(alphabet))
        return self._rectangle(name, rows, columns, (0, notation.last), notation)

    def matrix(self, name: str, rows: Length, columns: Length, low: Whole, high: Whole) -> Any:
        bounds = _whole(name, low), _whole(name, high)
        return self._rectangle(name, rows, columns, bounds, INTEGERS)

    def tree(
        self, name: str, vertices: Whole, *, first: Whole = 1, weights: Bounds | None = None
    ) -> Any:
        edges = max(vertices - 1, 0)
        return self.graph(name, vertices, edges, first=first, connected=True, weights=weights)

    def graph(
        self,
        name: str,
        vertices: Whole,
        edges: Length,
        *,
        first: Whole = 1,
        connected: bool = False,
        directed: bool = False,
        weights: Bounds | None = None,
    ) -> Any:
        count = self._length(name, edges, INTEGERS, "rows")
        shape = Graph(_whole(name, vertices), count, first, connected, directed)
        if weights is None:
            return self._table(name, shape, count, 2, INTEGERS)
        if not isinstance(weights, tuple | list) or len(weights) != 2:
            raise TypeError(f"the weights of {name!r} must be (least, most), not {weights!r}")
        column = Array(count, _whole(name, weights[0]), _whole(name, weights[1]))
        ends, codes = self._backend.weighted(name, shape, column)
        self._recorded(name, ends, shape.low, shape.high)
        return weighted_rows(ends, self._recorded(f"{name}.weight", codes, column.low, column.high))

    def newline(self) -> None:
        self._backend.newline()

    def require(self, condition: object, message: str = "") -> None:
        if not condition:
            caller = sys._getframe(1)
            file, line = caller.f_code.co_filename, caller.f_lineno
            self._backend.unmet(lambda: message or _quote(file, line))

    def _scalar(self, name: str, low: Whole, high: Whole, notation: Notation) -> Any:
        codes = [self._backend.scalar(name, low, high, notation)]
        return notation.values(self._recorded(name, codes, low, high))[0]

    def _length(self, name: str, length: Length, notation: Notation, axis: str) -> Whole:
        if not isinstance(length, tuple):
            return _whole(name, length)
        low, high = (_whole(name, bound) for bound in length)
        count = self._backend.length(name, low, high, notation, axis)
        return self._recorded(f"{name}.{axis}", [count], low, high)[0]

    def _row(
        self,
        name: str,
        length: Length,
        bounds: Bounds,
        notation: Notation,
        distinct: bool = False,
        ascending: bool = False,
    ) -> Any:
        shape = Array(self._length(name, length, notation, "length"), *bounds, distinct, ascending)
        codes = self._backend.row(name, shape, notation)
        # A copy, since constraints.py may sort or change what it is given.
        return notation.values(self._recorded(name, codes, *bounds).copy())

    def _rectangle(
        self,
        name: str,
        rows: Length,
        columns: Length,
        bounds: Bounds,
        notation: Notation,
    ) -> Any:
        height = self._length(name, rows, notation, "rows")
        width = self._length(name, columns, notation, "columns")
        return self._table(name, Array(height * width, *bounds), height, width, notation)

    def _table(
        self, name: str, shape: Shape, rows: Whole, columns: Whole, notation: Notation
    ) -> Any:
        codes = self._backend.table(name, shape, rows, columns, notation)
        self._recorded(name, codes, shape.low, shape.high)
        return [notation.values(row) for row in split_rows(codes, rows, columns)]

    def _recorded(self, name: str, codes: list[Whole], low: Whole, high: Whole) -> list[Whole]:
        if self._recording is not None:
            self._recording.add(name, codes, low, high)
        return codes


def split_rows(codes: list[int], rows: int, columns: int) -> list[list[int]]:
    return [codes[row * columns : (row + 1) * columns] for row in range(rows)]


def weighted_rows(ends: list[int], weights: list[int]) -> list[list[int]]:
    return list(map(list, zip(ends[::2], ends[1::2], weights, strict=True)))


def _whole(name: str, number: object) -> int:
    """Converts a bound to an integer. It accepts 2e5 too, as statements write it."""
    if isinstance(number, int) or (isinstance(number, float) and number.is_integer()):
        return int(number)
    raise TypeError(f"the bounds and the length of {name!r} must be integers, not {number!r}")


def _quote(file: str, line: int) -> str:
    from linecache import getline

    place = f"{file.rpartition('/')[2]}:{line}"
    return f"{getline(file, line).strip() or 'the require'} ({place})"
