"""The base of the readers, which get the codes of an input or raise Invalid where it is wrong."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.backend import Allowance
from judge.inputs.constraints.binary_trees import Branching, left_to_right, nulls_and_nodes
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.notation import INTEGERS, Notation
from judge.inputs.constraints.rows import Rows
from judge.inputs.constraints.strings import Strings

Parse = Callable[[Sequence[Any]], list[int]]
# A table's items, row after row, and the place of a row in the input.
Cells = tuple[list[Any], Callable[[int], str]]


class Invalid(BaseException):
    """The input breaks the constraints. Not an Exception, so users' handlers let it pass."""

    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"{place}: {cause}")
        self.cause = cause


class Reader:
    _null: object  # what stands for a missing child in a binary tree

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        raise NotImplementedError

    def _listed(self, name: str, strings: Strings) -> Cells:
        """Takes a list of strings, with their number checked but nothing else."""
        raise NotImplementedError

    def _tree(self, name: str) -> list[Any]:
        """Takes the items of a binary tree, with nothing checked."""
        raise NotImplementedError

    def _place(self) -> str:
        raise NotImplementedError

    def _cells(self, name: str, rows: int, columns: int, notation: Notation) -> Cells:
        raise NotImplementedError

    def _parser(self, notation: Notation) -> Parse:
        raise NotImplementedError

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]:
        cells = self._cells(name, rows, columns, notation)
        return self._columns(name, cells, range(columns), shape, notation)

    def weighted(
        self, name: str, graph: Graph, weights: Array, notation: Notation
    ) -> tuple[list[int], list[int]]:
        ends, place = self._cells(name, graph.edges, 3, INTEGERS)
        last = ends[2::3]
        del ends[2::3]
        return (
            self._columns(name, (ends, place), range(2), graph, notation),
            self._columns(name, (last, place), range(2, 3), weights, INTEGERS),
        )

    def rows(self, name: str, rows: Rows) -> list[list[int]]:
        width = len(rows.columns)
        items, place = self._cells(name, rows.length, width, INTEGERS)
        columns: list[list[int]] = []
        for at, column in enumerate(rows.columns):

            def describe(row: int, label: str = column.name[len(name) :]) -> tuple[str, str]:
                return f"{name}[{row}]{label}", place(row)

            shape = column.shape(rows.length, columns)
            columns.append(self._codes(items[at::width], shape, column.notation, describe))
        if fault := rows.fault(columns):
            row, why = fault
            shown = " ".join(map(str, items[row * width : (row + 1) * width]))
            self._fail(f"{name}[{row}] = {brief(shown)} {why}", place(row))
        return columns

    def strings(self, name: str, strings: Strings) -> list[str]:
        found, place = self._listed(name, strings)
        letters, (_, shortest, longest, *_) = strings.letters, strings.lengths
        allowed = set(letters.characters)
        for index, string in enumerate(found):
            if not shortest <= len(string) <= longest:
                label = f"{name}[{index}]"
                self._bounded(label, "length", len(string), shortest, longest, place(index))
            if not allowed.issuperset(string):
                at = next(at for at, letter in enumerate(string) if letter not in allowed)
                label = f"{name}[{index}][{at}] = {string[at]!r}"
                self._fail(f"{label} is not {letters.expected}", place(index))
        if fault := strings.fault(found):
            index, why = fault
            self._fail(f"{name}[{index}] = {brief(repr(found[index]))} {why}", place(index))
        return found

    def binary_tree(self, name: str, values: Array) -> tuple[list[int], list[int]]:
        items = self._tree(name)
        nulls, nodes = nulls_and_nodes(items, self._null)
        self._bounded(name, "nodes", len(nodes), values.length, values.length)
        if fault := Branching(len(nodes)).fault(nulls):
            self._fail(f"{name}[{nodes[fault[0]]}] {fault[1]}")
        kind = ""
        if values.ascending:
            nodes, kind = [nodes[node] for node in left_to_right(nulls)], "from left to right, "
        found = [items[index] for index in nodes]
        codes = self._codes(found, values, INTEGERS, lambda at: (f"{kind}{name}[{nodes[at]}]", ""))
        return nulls, codes

    def later(self, name: str, low: int, high: int) -> Callable[[int], None]:
        found, place = self.scalar(name, low, high, INTEGERS), self._place()

        def settle(value: int) -> None:
            if value != found:
                self._fail(f"{name} = {found}, but what follows makes it {value}", place)

        return settle

    def allow(self, name: str, allowance: Allowance) -> None:
        """Does nothing, since a reader does not choose."""

    def rounds(self, name: str, low: int, high: int) -> int | None:
        return None

    def hiding(self, checked: bool) -> None:
        """Returns None, so that no witness is built: an input does not show what it came from."""

    def _columns(
        self, name: str, cells: Cells, columns: range, shape: Shape, notation: Notation
    ) -> list[int]:
        items, place = cells

        def describe(index: int) -> tuple[str, str]:
            row, column = divmod(index, len(columns))
            return f"{name}[{row}][{columns[column]}]", place(row)

        return self._codes(items, shape, notation, describe)

    def _fail(self, error: str, place: str = "") -> NoReturn:
        raise Invalid(place or self._place(), error)

    def unmet(self, condition: Callable[[], str]) -> None:
        self._fail(f"this does not hold: {condition()}")

    def _codes(
        self,
        items: Sequence[Any],
        shape: Shape,
        notation: Notation,
        describe: Callable[[int], tuple[str, str]],
    ) -> list[int]:
        """Parses and checks some items.

        `describe` gives the name and place of the item at an index.
        """
        parse = self._parser(notation)

        def refuse(index: int, why: str) -> NoReturn:
            label, place = describe(index)
            item = items[index]
            plain = isinstance(item, str) and not notation.joined and item.isprintable()
            shown = item if plain and parse == notation.from_words else repr(item)
            self._fail(f"{label} = {brief(shown)} {why}", place)

        try:
            codes = parse(items)
        except (ValueError, KeyError):
            index = next(at for at, item in enumerate(items) if not _parses(parse, item))
            refuse(index, f"is not {notation.expected}")
        low, high = shape.low, shape.high
        if codes and (min(codes) < low or max(codes) > high):
            index = next(at for at, code in enumerate(codes) if not low <= code <= high)
            if codes[index] < low:
                refuse(index, f"is below its minimum, {notation.text([low])}")
            refuse(index, f"is above its maximum, {notation.text([high])}")
        if fault := shape.fault(codes):
            refuse(*fault)
        return codes

    def _bounded(
        self, name: str, axis: str, found: int, low: int, high: int, place: str = ""
    ) -> int:
        if not low <= found <= high:
            wanted = str(low) if low == high else f"{low} to {high}"
            has = f"{axis} {found}" if axis in ("length", "count") else f"{found} {axis}"
            self._fail(f"{name} has {has}, but must have {wanted}", place)
        return found


def _parses(parse: Parse, item: Any) -> bool:
    try:
        parse([item])
    except (ValueError, KeyError):
        return False
    return True


def brief(text: str) -> str:
    return text if len(text) <= 40 else text[:37] + "..."
