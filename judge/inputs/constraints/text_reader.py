"""Reads the input of a program."""

from collections.abc import Sequence
from typing import Any

from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.notation import INTEGERS, Notation
from judge.inputs.constraints.reader import Cells, Parse, Reader, brief
from judge.inputs.constraints.strings import Strings


class TextReader(Reader):
    """Reads text. Strict about which line a value is on, but not about blank lines or spaces."""

    _null = "null"

    def __init__(self, lines: list[str], start: int = 0) -> None:
        self._lines = lines
        self._number = start  # of the line being read, from 1
        self._words: list[str] = []
        self._at = 0
        self._open = False  # the declaration has begun this line and not ended it
        self._ended = False  # it is reading past the last line

    def _place(self) -> str:
        return f"line {max(self._number, 1)}"

    def _parser(self, notation: Notation) -> Parse:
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

    def _cells(self, name: str, rows: int, columns: int, notation: Notation) -> Cells:
        self.newline()
        items: list[str] = []
        numbers = []
        for row in range(rows):
            items += self._items(f"{name}[{row}]", columns, notation)
            numbers.append(self._number)
            self.newline()
        return items, lambda row: f"line {numbers[row]}"

    def _listed(self, name: str, strings: Strings) -> Cells:
        count, letters = strings.lengths.length, strings.letters
        if strings.inline:
            return list(self._items(name, count, INTEGERS)), lambda _: ""
        self.newline()
        found, numbers = [], []
        may_be_blank = strings.lengths.low == 0 and not strings.sentinel
        for index in range(count):
            self._begin_line(f"{name}[{index}]", letters, may_be_blank=may_be_blank)
            string, words = self._next_string(letters)
            self._at += words
            found.append(string)
            numbers.append(self._number)
            self.newline()
        return found, lambda index: f"line {numbers[index]}"

    def _tree(self, name: str) -> list[Any]:
        self.newline()
        self._begin_line(name, may_be_blank=True)
        self._open = False
        return self._words

    def length(
        self, name: str, low: int, high: int, notation: Notation, axis: str, until: str | None
    ) -> int:
        if axis in ("length", "count"):
            self._begin_line(name, notation, may_be_blank=low == 0 and not until)
            if notation.joined:
                return self._bounded(name, axis, len(self._next_string(notation)[0]), low, high)
            words = self._words[self._at :]
            if until and until not in words:
                self._fail(f"{name} must end with {until}")
            return self._bounded(name, axis, words.index(until) if until else len(words), low, high)
        self.newline()
        lines = map(self._lines.__getitem__, range(self._number, len(self._lines)))
        if axis == "nodes":
            found = sum(word != self._null for word in next(lines, "").split())
            return self._bounded(name, axis, found, low, high)
        rows = filter(None, (_content(line, notation) for line in lines))
        if axis == "rows" and until:
            for found, row in enumerate(rows):
                if row.split() == until.split():
                    return self._bounded(name, axis, found, low, high)
            self._fail(f"{name} must end with the line {until!r}")
        if axis == "rows":
            return self._bounded(name, axis, sum(1 for _ in rows), low, high)
        first = next(rows, "")
        found = len(first if notation.joined else first.split())
        return self._bounded(name, axis, found or low, low, high)

    def literal(self, text: str) -> None:
        for wanted in text.split():
            [word] = self._take(repr(text), 1)
            if word != wanted:
                self._fail(f"{brief(word)!r} should be {wanted!r}")

    def position(self) -> int:
        self.newline()
        return self._number

    def ends_at(self, position: int, until: str) -> bool:
        for number in range(position, len(self._lines)):
            if words := self._lines[number].split():
                return words == until.split()
        return True

    def newline(self) -> None:
        if self._open and self._at < len(self._words):
            self._fail(f"the line should end before {brief(self._words[self._at])!r}")
        self._open = False

    def finish(self) -> None:
        self.newline()
        for number, line in enumerate(self._lines[self._number :], self._number + 1):
            if line.strip():
                extra = brief(line.strip())
                self._fail(f"the input should end before {extra!r}", f"line {number}")


def _content(line: str, notation: Notation) -> str:
    return line.removesuffix("\r") if notation.has_space else line.strip()
