"""Reads text as a contest's input validator does, with no slack in spacing or spelling."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from judge.inputs.constraints.arrays import Shape
from judge.inputs.constraints.notation import INTEGERS, Decimals, Notation
from judge.inputs.constraints.reader import brief
from judge.inputs.constraints.text_reader import TextReader

# A plus sign, a leading zero, minus zero, or a point with no digit on one side.
_ODD_NUMBER = re.compile(r" (?:\+|-?0\d|-0(?:\.0+)? |-?\.|-?\d+\. )")


class StrictReader(TextReader):
    """Also refuses stray white space, and numbers such as `+1` and `007`.

    constraints.py cannot declare a blank line, so `blank_lines` says whether the format has any.
    """

    def __init__(self, lines: list[str], *, blank_lines: bool) -> None:
        super().__init__(lines)
        self._blank_lines = blank_lines
        self._empty_rows = 0  # since the last line; each may be written as a blank line
        self._keeps_spaces = False  # this line holds a string in which spaces count

    def _begin_line(
        self, name: str, notation: Notation = INTEGERS, *, may_be_blank: bool = False
    ) -> None:
        if not self._open:
            before = self._number
            super()._begin_line(name, notation, may_be_blank=may_be_blank)
            self._pass_over(before, len(self._lines) - 1 if self._ended else self._number - 1)
            self._keeps_spaces = False
        self._keeps_spaces |= notation.has_space

    def _pass_over(self, start: int, stop: int) -> None:
        """Checks the lines between two that hold values."""
        for count, at in enumerate(range(start, stop), 1):
            if self._lines[at]:
                self._fail("the line holds only white space", f"line {at + 1}")
            if count > self._empty_rows and not self._blank_lines:
                self._fail("a stray blank line", f"line {at + 1}")
        self._empty_rows = 0

    def _items(self, name: str, count: int, notation: Notation) -> Sequence[str]:
        self._empty_rows += count == 0
        return super()._items(name, count, notation)

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int:
        code = super().scalar(name, low, high, notation)
        self._require_plain(self._words[self._at - 1 : self._at], notation, lambda _: (name, ""))
        return code

    def _codes(
        self,
        items: Sequence[Any],
        shape: Shape,
        notation: Notation,
        describe: Callable[[int], tuple[str, str]],
    ) -> list[int]:
        codes = super()._codes(items, shape, notation, describe)
        self._require_plain(items, notation, describe)
        return codes

    def _require_plain(
        self, words: Sequence[str], notation: Notation, describe: Callable[[int], tuple[str, str]]
    ) -> None:
        if notation is INTEGERS or isinstance(notation, Decimals):
            text = f" {' '.join(words)} "
            if odd := _ODD_NUMBER.search(text):
                index = text.count(" ", 0, odd.start())
                label, place = describe(index)
                plain = notation.text(notation.from_words([words[index]]))
                self._fail(f"{label} = {brief(words[index])} should be written {plain}", place)

    def _tree(self, name: str) -> list[Any]:
        words = super()._tree(name)
        self._require_single_spaces()
        return words

    def newline(self) -> None:
        was_open = self._open
        super().newline()
        if was_open and not self._keeps_spaces:
            self._require_single_spaces()

    def _require_single_spaces(self) -> None:
        if not self._ended and self._lines[self._number - 1] != " ".join(self._words):
            self._fail("stray white space; put one space between values, and none around them")

    def finish(self) -> None:
        super().finish()
        if self._lines[-1]:
            self._fail("there is no newline at its end", f"line {len(self._lines)}")
        if not self._ended:
            self._pass_over(self._number, len(self._lines) - 1)
