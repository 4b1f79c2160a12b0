"""Read the codes of an existing input, and raise Invalid where it breaks a rule."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.notation import INTEGERS, Notation

_Parse = Callable[[Sequence[Any]], list[int]]
# A table's items, row after row, and the place of a row in the input.
_Cells = tuple[list[Any], Callable[[int], str]]


class Invalid(BaseException):
    """The input breaks the constraints. Not an Exception, so users' handlers let it pass."""


class _Reader:
    def _place(self) -> str:
        raise NotImplementedError

    def _cells(self, name: str, rows: int, columns: int, notation: Notation) -> _Cells:
        raise NotImplementedError

    def _parser(self, notation: Notation) -> _Parse:
        raise NotImplementedError

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]:
        cells = self._cells(name, rows, columns, notation)
        return self._columns(name, cells, range(columns), shape, notation)

    def weighted(self, name: str, graph: Graph, weights: Array) -> tuple[list[int], list[int]]:
        ends, place = self._cells(name, graph.edges, 3, INTEGERS)
        last = ends[2::3]
        del ends[2::3]
        return (
            self._columns(name, (ends, place), range(2), graph, INTEGERS),
            self._columns(name, (last, place), range(2, 3), weights, INTEGERS),
        )

    def _columns(
        self, name: str, cells: _Cells, columns: range, shape: Shape, notation: Notation
    ) -> list[int]:
        items, place = cells

        def describe(index: int) -> tuple[str, str]:
            row, column = divmod(index, len(columns))
            return f"{name}[{row}][{columns[column]}]", place(row)

        return self._codes(items, shape, notation, describe)

    def _fail(self, error: str, place: str = "") -> NoReturn:
        raise Invalid(f"{place or self._place()}: {error}")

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
            self._fail(f"{label} = {_brief(shown)} {why}", place)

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

    def _bounded(self, name: str, axis: str, found: int, low: int, high: int) -> int:
        if not low <= found <= high:
            wanted = str(low) if low == high else f"{low} to {high}"
            has = f"length {found}" if axis == "length" else f"{found} {axis}"
            self._fail(f"{name} has {has}, but must have {wanted}")
        return found


class TextReader(_Reader):
    """Reads text. Strict about which line a value is on, but not about blank lines or spaces."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._number = 0  # of the line being read, from 1
        self._words: list[str] = []
        self._at = 0
        self._open = False  # the declaration has begun this line and not ended it
        self._ended = False  # it is reading past the last line

    def _place(self) -> str:
        return f"line {max(self._number, 1)}"

    def _parser(self, notation: Notation) -> _Parse:
        return notation.from_words

    def _begin_line(
        self, name: str, notation: Notation = INTEGERS, *, may_be_blank: bool = False
    ) -> None:
        if self._open:
            return
        number = self._number
        while number < len(self._lines):
            self._words = self._lines[number].split()
            number += 1
            if self._words or may_be_blank or _content(self._lines[number - 1], notation):
                break
        else:
            if not may_be_blank:
                self._fail(f"the input ends before {name}")
            self._words, self._ended = [], True
        self._number, self._at, self._open = number, 0, True

    def _take(self, name: str, count: int) -> list[str]:
        self._begin_line(name)
        words = self._words[self._at : self._at + count]
        if not words:
            self._fail(f"the line ends before {name}; is an i.newline() missing?")
        self._at += count
        return words

    def _next_string(self, notation: Notation) -> tuple[str, int]:
        """Returns the next string, and how many words it takes up."""
        if notation.has_space and not self._ended:
            rest = _content(self._lines[self._number - 1], notation)
            for word in self._words[: self._at]:
                rest = rest.lstrip()[len(word) + 1 :]
            return rest, len(self._words) - self._at
        words = self._words[self._at : self._at + 1]
        return "".join(words), len(words)

    def _items(self, name: str, count: int, notation: Notation) -> Sequence[str]:
        if count == 0:
            return ()
        items: Sequence[str]
        if notation.joined:
            self._begin_line(name, notation)
            items, words = self._next_string(notation)
            self._at += words
        else:
            items = self._take(name, count)
        self._bounded(name, "length", len(items), count, count)
        return items

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        words = self._take(name, 1)
        word = words[0]
        quick = notation is INTEGERS and len(word) < 20 and word.isascii() and word.isdigit()
        if quick and low <= (code := int(word)) <= high:
            return code
        shape = Array(1, low, high)
        return self._codes(words, shape, notation, lambda _: (name, ""))[0]

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        items = self._items(name, shape.length, notation)
        return self._codes(items, shape, notation, lambda at: (f"{name}[{at}]", ""))

    def _cells(self, name: str, rows: int, columns: int, notation: Notation) -> _Cells:
        self.newline()
        items: list[str] = []
        numbers = []
        for row in range(rows):
            items += self._items(f"{name}[{row}]", columns, notation)
            numbers.append(self._number)
            self.newline()
        return items, lambda row: f"line {numbers[row]}"

    def length(self, name: str, low: int, high: int, notation: Notation, axis: str) -> int:
        if axis == "length":
            self._begin_line(name, notation, may_be_blank=low == 0)
            rest = len(self._words) - self._at
            found = len(self._next_string(notation)[0]) if notation.joined else rest
            return self._bounded(name, axis, found, low, high)
        self.newline()
        rows = filter(None, (_content(line, notation) for line in self._lines[self._number :]))
        if axis == "rows":
            return self._bounded(name, axis, sum(1 for _ in rows), low, high)
        first = next(rows, "")
        found = len(first if notation.joined else first.split())
        return self._bounded(name, axis, found or low, low, high)

    def newline(self) -> None:
        if self._open and self._at < len(self._words):
            self._fail(f"the line should end before {_brief(self._words[self._at])!r}")
        self._open = False

    def finish(self) -> None:
        self.newline()
        for number, line in enumerate(self._lines[self._number :], self._number + 1):
            if line.strip():
                extra = _brief(line.strip())
                self._fail(f"the input should end before {extra!r}", f"line {number}")


class ArgumentReader(_Reader):
    """Reads a function's arguments, one for each declared variable."""

    def __init__(self, arguments: list[Any]) -> None:
        self._arguments = arguments
        self._number = 0  # of the argument being read, from 1
        self._taken = 0

    def _place(self) -> str:
        return f"argument {max(self._number, 1)}"

    def _parser(self, notation: Notation) -> _Parse:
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
            self._fail(f"{name} = {_brief(repr(value))} is not {kind}")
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

    def _cells(self, name: str, rows: int, columns: int, notation: Notation) -> _Cells:
        table = self._sequence(name, self._take(name))
        self._bounded(name, "rows", len(table), rows, rows)
        items: list[Any] = []
        for index, row in enumerate(table):
            items += self._items(f"{name}[{index}]", row, columns, notation)
        return items, lambda _: ""

    def length(self, name: str, low: int, high: int, notation: Notation, axis: str) -> int:
        items = self._sequence(name, self._peek(name), joined=notation.joined and axis == "length")
        if axis == "columns":
            if not items:
                return low
            items = self._sequence(f"{name}[0]", items[0], joined=notation.joined)
        return self._bounded(name, axis, len(items), low, high)

    def newline(self) -> None:
        """Does nothing, since arguments have no lines."""

    def finish(self) -> None:
        if self._taken < len(self._arguments):
            self._fail(f"only {self._taken} are declared", f"argument {self._taken + 1}")


def _content(line: str, notation: Notation) -> str:
    return line.removesuffix("\r") if notation.has_space else line.strip()


def _parses(parse: _Parse, item: Any) -> bool:
    try:
        parse([item])
    except (ValueError, KeyError):
        return False
    return True


def _brief(text: str) -> str:
    return text if len(text) <= 40 else text[:37] + "..."
