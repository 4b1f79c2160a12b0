"""The `i` that constraints.py is given.

It turns each call into integer codes between bounds. Its backend then either reads those from an
input, or chooses them and writes them out.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from judge.inputs.choices import Recording
from judge.inputs.constraints import arguments
from judge.inputs.constraints.arguments import Bounds
from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.backend import Backend
from judge.inputs.constraints.declared import Declared, Length
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.grids import Grid, cells_of
from judge.inputs.constraints.later import Later
from judge.inputs.constraints.misuse import Misuse, explained, quote
from judge.inputs.constraints.notation import INTEGERS, Notation
from judge.inputs.constraints.rows import declared_rows
from judge.inputs.constraints.strings import Strings
from judge.inputs.constraints.word_patterns import words_matching

# Inside the class, `int` and `float` are its methods.
Whole = int
Real = float
Totals = Mapping[str, int]
Declare = Callable[["Declaration"], object]


def run_declaration(
    declare: Declare, backend: Backend, recording: Recording | None = None
) -> Declared:
    """Calls a `constraints` function. Raises InputError, with the line, if it misuses `i`."""
    declared = Declared(backend, recording)
    declaration = Declaration(declared)
    try:
        declare(declaration)
        if declared.later or declared.planted:
            declared.finish()
    except (Misuse, TypeError, AttributeError) as error:
        if reworded := explained(error, declaration):
            raise reworded.with_traceback(error.__traceback__) from None
        raise
    return declared


class Declaration:
    """The `i` that constraints.py declares its input with. See docs/constraints.md for methods."""

    def __init__(self, declared: Declared) -> None:
        self._declared = declared

    def int(self, name: str, low: Whole, high: Whole) -> Whole:
        if type(low) is not int or type(high) is not int or low > high:
            low, high = arguments.bounds(name, low, high)
        declared = self._declared
        if declared.is_plain:
            return declared.source.scalar(name, low, high, INTEGERS)
        return declared.integer(name, low, high)

    def float(self, name: str, low: Real, high: Real, *, digits: Whole = 6) -> Any:
        bounds, notation = arguments.decimals(name, low, high, digits)
        return self._declared.scalar(name, *bounds, notation)

    def choice(self, name: str, options: Iterable[Any]) -> Any:
        notation = arguments.options(name, options)
        return self._declared.scalar(name, 0, notation.last, notation)

    def word(self, name: str, pattern: str) -> Any:
        notation = words_matching(name, pattern)
        return self._declared.scalar(name, 0, notation.last, notation)

    def ints(
        self,
        name: str,
        length: Length,
        low: Whole,
        high: Whole,
        *,
        distinct: bool = False,
        sorted: bool = False,
        until: object = None,
    ) -> Any:
        if type(low) is not int or type(high) is not int or low > high:
            low, high = arguments.bounds(name, low, high)
        return self._declared.row(name, length, low, high, INTEGERS, distinct, sorted, until)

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
        bounds, notation = arguments.decimals(name, low, high, digits)
        return self._declared.row(name, length, *bounds, notation, distinct, sorted)

    def words(
        self,
        name: str,
        length: Length,
        pattern: str | Iterable[Any],
        *,
        distinct: bool = False,
        until: object = None,
    ) -> Any:
        notation: Notation
        if isinstance(pattern, str):
            notation = words_matching(name, pattern)
        else:
            notation = arguments.options(name, pattern)
        words = self._declared.row(name, length, 0, notation.last, notation, distinct, False, until)
        if distinct and len(set(map(str, words))) < len(words):  # a pattern may match in two ways
            self._declared.backend.unmet(lambda: f"the words of {name} are distinct")
        return words

    def string(
        self, name: str, length: Length, alphabet: Iterable[str] = "a-z", *, chars: bool = False
    ) -> Any:
        letters = arguments.alphabet(name, alphabet)
        return self._declared.row(
            name, length, 0, letters.last, letters.apart if chars else letters
        )

    def strings(
        self,
        name: str,
        count: Length,
        length: Length,
        alphabet: Iterable[str] = "a-z",
        *,
        distinct: bool = False,
        total: Whole | None = None,
        inline: bool = False,
        until: object = None,
    ) -> Any:
        letters, end = arguments.alphabet(name, alphabet), arguments.sentinel(until)
        if not isinstance(length, tuple | list):
            length = (arguments.whole(name, length, "length"),) * 2
        shortest, longest = arguments.pair(name, length, "length")
        if total is not None:
            total = arguments.whole(name, total, "total")
        if inline and letters.has_space:
            raise Misuse(f"the strings of {name!r} share a line, so they cannot hold spaces")
        axis, notation = ("count", INTEGERS) if inline else ("rows", letters)
        lengths = Array(self._declared.length(name, count, notation, axis, end), shortest, longest)
        return self._declared.strings(name, Strings(lengths, letters, distinct, total, end, inline))

    def permutation(self, name: str, length: Length, *, first: Whole = 1) -> Any:
        count = self._declared.length(name, length, INTEGERS, "length")
        shape = Array(count, first, first + count - 1, distinct=True)
        return self._declared.array(name, shape, INTEGERS)

    def rows(
        self,
        name: str,
        count: Length,
        /,
        *,
        distinct: bool | str | Iterable[str] = False,
        sorted: bool = False,
        until: object = None,
        **columns: object,
    ) -> Any:
        end = arguments.sentinel(until)
        length = self._declared.length(name, count, INTEGERS, "rows", end)
        rows = declared_rows(name, length, columns, distinct, sorted, end or "")
        return self._declared.rows(name, rows, end)

    def grid(
        self,
        name: str,
        rows: Length,
        columns: Length,
        alphabet: Iterable[str],
        *,
        once: str = "",
        border: str = "",
        chars: bool = False,
    ) -> Any:
        letters, cells = arguments.alphabet(name, alphabet), None
        if once or border:
            cells = cells_of(name, letters, "".join(once), "".join(border))
            letters = cells.letters
        notation = letters.apart if chars else letters
        height = self._declared.length(name, rows, notation, "rows")
        width = self._declared.length(name, columns, notation, "columns")
        shape: Shape = (
            Grid(height, width, cells) if cells else Array(height * width, 0, letters.last)
        )
        return self._declared.table(name, shape, height, width, notation)

    def matrix(self, name: str, rows: Length, columns: Length, low: Whole, high: Whole) -> Any:
        bounds = arguments.bounds(name, low, high)
        height = self._declared.length(name, rows, INTEGERS, "rows")
        width = self._declared.length(name, columns, INTEGERS, "columns")
        return self._declared.table(name, Array(height * width, *bounds), height, width, INTEGERS)

    def tree(
        self,
        name: str,
        vertices: Whole | list[str],
        *,
        first: Whole = 1,
        weights: Bounds | None = None,
    ) -> Any:
        count = len(vertices) if isinstance(vertices, list) else vertices
        edges = max(arguments.whole(name, count, "vertices") - 1, 0)
        return self.graph(name, vertices, edges, first=first, connected=True, weights=weights)

    def graph(
        self,
        name: str,
        vertices: Whole | list[str],
        edges: Length,
        *,
        first: Whole = 1,
        connected: bool = False,
        directed: bool = False,
        weights: Bounds | None = None,
    ) -> Any:
        notation: Notation = INTEGERS
        if isinstance(vertices, list):
            if len(set(vertices)) < len(vertices):
                self._declared.backend.unmet(lambda: f"the vertices of {name} have distinct names")
            notation, vertices, first = arguments.options(name, vertices), len(vertices), 0
        count = self._declared.length(name, edges, INTEGERS, "rows")
        vertices = arguments.whole(name, vertices, "vertices")
        shape = Graph(vertices, count, first, connected, directed)
        if weights is None:
            return self._declared.table(name, shape, count, 2, notation)
        column = Array(count, *arguments.pair(name, weights, "weights"))
        return self._declared.weighted(name, shape, column, notation)

    def binary_tree(
        self,
        name: str,
        nodes: Length,
        low: Whole,
        high: Whole,
        *,
        distinct: bool = False,
        bst: bool = False,
    ) -> Any:
        bounds = arguments.bounds(name, low, high)
        count = self._declared.length(name, nodes, INTEGERS, "nodes")
        return self._declared.binary_tree(name, Array(count, *bounds, distinct or bst, bst))

    def tests(
        self,
        name: str,
        low: Whole,
        high: Whole,
        *,
        total: Totals | None = None,
        until: object = None,
    ) -> Iterator[Whole]:
        bounds, end = arguments.bounds(name, low, high), arguments.sentinel(until)
        count = self.int(name, *bounds) if end is None else bounds
        return self._declared.loops().run(name, count, total, end, is_tests=True)

    def repeat(
        self, name: str, count: Length, *, total: Totals | None = None, until: object = None
    ) -> Iterator[Whole]:
        if isinstance(count, tuple | list):
            count = arguments.pair(name, count, "count")
        else:
            count = arguments.whole(name, count, "count")
        return self._declared.loops().run(f"{name}.count", count, total, arguments.sentinel(until))

    def later(self, name: str, low: Whole, high: Whole) -> Later:
        later = Later(name, self._declared.backend.later(name, *arguments.bounds(name, low, high)))
        self._declared.later += (later,)
        return later

    def witness(self, build: Declare, *, checked: bool = False) -> None:
        if not callable(build):
            raise Misuse(f"a witness must be a function, not {build!r:.40}")
        self._declared.plant(lambda hidden: build(Declaration(hidden)), checked)

    def literal(self, text: object) -> None:
        self._declared.backend.literal(arguments.sentinel(text) or "")

    def newline(self) -> None:
        self._declared.backend.newline()

    def require(self, condition: object, message: str = "") -> None:
        if not condition:
            caller = sys._getframe(1)
            file, line = caller.f_code.co_filename, caller.f_lineno
            self._declared.backend.unmet(lambda: message or quote(file, line))
