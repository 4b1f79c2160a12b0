"""The base of all that makes an input: subclasses choose the codes, and this lays them out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import chain

from judge.checking.compare.function_values import format_arguments
from judge.inputs.choices import Rejected
from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.backend import Allowance
from judge.inputs.constraints.binary_trees import Branching, level_order
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.notation import INTEGERS, Notation, joined_columns
from judge.inputs.constraints.rows import Rows
from judge.inputs.constraints.strings import Strings, shortened

# Narrower bounds for variables, by name: (7, 7) pins one. An array's are for its elements.
Narrowing = Mapping[str, tuple[int, int]]

MOST_VALUES = 12_000_000  # in one input: more would not fit in a generator's memory
_MOST_CHARACTERS = 2_000_000  # in a list of strings that has no bound on its total


class Writer:
    repairs = True  # whether repeated rows and strings are changed, or else rejected
    always_plants = False  # whether it uses a witness even when `require` checks the promise

    def __init__(self, function: bool, narrowing: Narrowing) -> None:
        self._function = function
        self._narrowing = narrowing
        self._items: list[object] = []  # the arguments, or the words of the line being written
        self._lines: list[str] = []  # a table is one entry
        self._capacity = MOST_VALUES
        self._only_integers = True  # then arguments look like a line of text, which is quicker

    def choose(self, name: str, low: int, high: int) -> int:
        raise NotImplementedError

    def choose_coded(self, name: str, low: int, high: int, notation: Notation) -> int:
        """Chooses a scalar that is not an integer."""
        return self.choose(name, low, high)

    def choose_length(self, name: str, low: int, high: int, notation: Notation) -> int:
        return self.choose(name, low, high)

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        """Chooses the codes of an array. This default suits a writer that needs only the layout."""
        return [shape.low] * shape.length

    def choose_lengths(self, name: str, lengths: Array) -> list[int]:
        """Chooses the length of each string in a list."""
        return self.choose_many(name, lengths, INTEGERS)

    def choose_strings(self, name: str, strings: Strings) -> list[str]:
        lengths = self.choose_lengths(f"{name}.length", strings.lengths)
        if self.repairs:
            unbounded = max(_MOST_CHARACTERS, max(lengths, default=0))
            total = unbounded if strings.total is None else strings.total
            lengths = shortened(lengths, strings.lengths.low, total)
        letters = Array(sum(lengths), 0, strings.letters.last)
        return strings.cut(self._codes(name, letters, strings.letters), lengths)

    def allow(self, name: str, allowance: Allowance) -> None:
        """Ignores the budget. This writer learns of an exceeded sum through `unmet` instead."""

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        if self._narrowing or low > high:
            low, high = self._narrowed(name, low, high, notation.scale)
        if notation is INTEGERS:
            code = self.choose(name, low, high)
            self._items.append(code)
        else:
            code = self.choose_coded(name, low, high, notation)
            self.put_scalar(code, notation)
        return code

    def length(
        self, name: str, low: int, high: int, notation: Notation, axis: str, until: str | None
    ) -> int:
        site = f"{name}.{axis}"
        return self.choose_length(site, *self._narrowed(site, low, high), notation)

    def rounds(self, name: str, low: int, high: int) -> int | None:
        return self.choose(name, *self._narrowed(name, low, high))

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        codes = self._codes(name, shape, notation)
        self.put_row(codes, notation)
        return codes

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]:
        codes = self._codes(name, shape, notation)
        self.put_table(codes, rows, columns, notation)
        return codes

    def weighted(
        self, name: str, graph: Graph, weights: Array, notation: Notation
    ) -> tuple[list[int], list[int]]:
        codes = self._codes(name, graph, notation), self._codes(f"{name}.weight", weights, INTEGERS)
        self.put_weighted(*codes, notation)
        return codes

    def rows(self, name: str, rows: Rows) -> list[list[int]]:
        columns: list[list[int]] = []
        for column in rows.columns:
            shape = column.shape(rows.length, columns)
            columns.append(self._codes(column.name, shape, column.notation))
        if self.repairs:
            columns = rows.repair(columns)
        elif fault := rows.fault(columns):
            self.unmet(lambda: f"no row of {name} {fault[1]}")
        self.put_columns(columns, [column.notation for column in rows.columns])
        return columns

    def strings(self, name: str, strings: Strings) -> list[str]:
        lengths = self._allowed(f"{name}.length", strings.lengths, 1)
        if not lengths.low and not self._function and (strings.inline or strings.sentinel):
            lengths = lengths.within(1, lengths.high)  # an empty one could not be seen
        assert isinstance(lengths, Array)
        strings = strings._replace(lengths=lengths)
        chosen = self.choose_strings(name, strings)
        if self.repairs:
            chosen = strings.repair(chosen)
        if fault := strings.fault(chosen):
            self.unmet(lambda: f"no string of {name} {fault[1]}")
        self.put_strings(chosen, strings.inline)
        return chosen

    def binary_tree(self, name: str, values: Array) -> tuple[list[int], list[int]]:
        nulls = self._codes(f"{name}.nulls", Branching(values.length), INTEGERS)
        codes = self._codes(name, values, INTEGERS)
        self.put_binary_tree(nulls, codes, values.ascending)
        return nulls, codes

    def _narrowed(self, name: str, low: int, high: int, scale: int = 1) -> tuple[int, int]:
        if name in self._narrowing:
            least, most = self._narrowing[name]
            low, high = max(low, least * scale), min(high, most * scale)
        if low > high:
            raise Rejected(f"the least {name}, {low}, is not above the most, {high}")
        return low, high

    def _allowed(self, name: str, shape: Shape, scale: int) -> Shape:
        """Narrows a shape, and checks that it can be made and that there is room for it."""
        if name in self._narrowing:
            least, most = self._narrowing[name]
            shape = shape.within(least * scale, most * scale)
        if not shape.possible():
            raise Rejected(f"{name} can be made with the length and the bounds that it is given")
        self._capacity -= shape.length
        if self._capacity < 0:
            raise Rejected(f"the input has at most {MOST_VALUES:,} values")
        return shape

    def _codes(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        return self.choose_many(name, self._allowed(name, shape, notation.scale), notation)

    def put_scalar(self, code: int, notation: Notation) -> None:
        self._only_integers = False
        self._items.append(notation.values([code])[0] if self._function else notation.text([code]))

    def put_row(self, codes: list[int], notation: Notation) -> None:
        self._only_integers = False
        # A copy, since constraints.py may sort or change what it is given.
        self._items.append(
            notation.values(codes.copy()) if self._function else notation.text(codes)
        )

    def put_table(self, codes: list[int], rows: int, columns: int, notation: Notation) -> None:
        if self._function:
            self._put_argument(notation.table(codes, rows, columns))
        else:
            self._put_lines([notation.lines(codes, rows, columns)] if rows > 0 else [])

    def put_weighted(self, ends: list[int], weights: list[int], notation: Notation) -> None:
        self.put_columns([ends[::2], ends[1::2], weights], [notation, notation, INTEGERS])

    def put_columns(self, columns: list[list[int]], notations: Sequence[Notation]) -> None:
        if self._function:
            self._put_argument(joined_columns(columns, notations))
        elif all(notation is INTEGERS for notation in notations):
            codes = list(chain.from_iterable(zip(*columns, strict=True)))
            self.put_table(codes, len(columns[0]), len(columns), INTEGERS)
        else:
            words = [each.words(codes) for each, codes in zip(notations, columns, strict=True)]
            self._put_lines(list(map(" ".join, zip(*words, strict=True))))

    def put_strings(self, strings: list[str], inline: bool) -> None:
        if self._function:
            self._put_argument(strings)
        elif inline:
            self._items.append(" ".join(strings))
        else:
            self._put_lines(strings)

    def put_binary_tree(self, nulls: list[int], codes: list[int], search: bool) -> None:
        listed = level_order(nulls, codes, search=search)
        if self._function:
            self._put_argument(listed)
        else:
            self._put_lines([" ".join("null" if each is None else str(each) for each in listed)])

    def _put_argument(self, value: object) -> None:
        self._only_integers = False
        self._items.append(value)

    def _put_lines(self, lines: list[str]) -> None:
        self.newline()
        self._lines += lines

    def literal(self, text: str) -> None:
        if not self._function:
            self._items.append(text)

    def later(self, name: str, low: int, high: int) -> Callable[[int], None]:
        items, index, line = self._items, len(self._items), len(self._lines)
        items.append(low)

        def settle(value: int) -> None:
            if not low <= value <= high:
                self.unmet(lambda: f"{name} is from {low} to {high}")
            items[index] = value
            if items is not self._items and not self._function:  # its line has ended
                self._lines[line] = _line(items)

        return settle

    def position(self) -> int:
        self.newline()
        return len(self._lines)

    def ends_at(self, position: int, until: str) -> bool:
        return position < len(self._lines) and self._lines[position].partition("\n")[0] == until

    def hiding(self, checked: bool) -> AbstractContextManager[None] | None:
        return self._hidden() if self.always_plants or not checked else None

    @contextmanager
    def _hidden(self) -> Iterator[None]:
        shown = self._function, self._items
        self._function, self._items = True, []
        try:
            yield
        finally:
            self._function, self._items = shown

    def newline(self) -> None:
        if self._items and not self._function:
            self._lines.append(_line(self._items))
            self._items = []

    def unmet(self, condition: Callable[[], str]) -> None:
        raise Rejected(condition)

    def finish(self) -> bytes:
        if self._function and not self._only_integers:
            return format_arguments(self._items)
        if self._items:
            self._lines.append(_line(self._items))
        return "\n".join([*self._lines, ""]).encode()


def _line(items: list[object]) -> str:
    return " ".join([str(item) for item in items if item != ""])
