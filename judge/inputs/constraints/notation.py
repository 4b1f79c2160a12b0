"""How whole-number codes stand for integers, decimals, options and letters.

Everything else in this package draws, checks and shrinks codes alone.
"""

import gc
import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any


class Notation:
    """Converts between values and the integer codes that are drawn. This base is for integers."""

    joined = False  # a row is written as one word
    last = 0  # the highest code, where the notation has one
    scale = 1  # codes to a unit
    has_space = False  # then a row is the rest of its line, and every space counts

    @property
    def expected(self) -> str:
        return "an integer"

    def values(self, codes: list[int]) -> Any:
        """Converts codes to the values that constraints.py and a solution's function get."""
        return codes

    def text(self, codes: list[int]) -> str:
        return ("%d " * len(codes) % tuple(codes))[:-1]  # nearly twice as fast as `join`

    def words(self, codes: list[int]) -> list[str]:
        return [self.text([code]) for code in codes]

    def table(self, codes: list[int], rows: int, columns: int) -> list[Any]:
        """Converts codes to the values of each row."""
        values = self.values(codes)
        if columns <= 0:
            return [values[:0] for _ in range(rows)]
        starts = range(0, rows * columns, columns)
        return _many_lists(rows, lambda: [values[start : start + columns] for start in starts])

    def lines(self, codes: list[int], rows: int, columns: int) -> str:
        """Writes a line for each row."""
        if self.joined:
            return "\n".join(self.table(codes, rows, columns))
        field, items = ("%d", codes) if self is INTEGERS else ("%s", self.words(codes))
        return "\n".join([" ".join([field] * columns)] * rows) % tuple(items)

    def from_words(self, words: Sequence[str]) -> list[int]:
        """Parses words into codes. Raises ValueError or KeyError for a bad word."""
        together = "".join(words)
        if "_" in together or not together.isascii():  # int() would take these
            raise ValueError
        return list(map(int, words))

    def from_values(self, values: Sequence[Any]) -> list[int]:
        """Like `from_words`, for the JSON values of a function problem."""
        if not set(map(type, values)) <= {int}:
            raise ValueError
        return list(values)


INTEGERS = Notation()


def joined_columns(columns: Sequence[list[int]], notations: Sequence[Notation]) -> list[list[Any]]:
    """Converts the codes of each column to the values of each row."""
    values = [notation.values(codes) for notation, codes in zip(notations, columns, strict=True)]
    return _many_lists(len(values[0]), lambda: list(map(list, zip(*values, strict=True))))


def _many_lists(count: int, make: Callable[[], list[Any]]) -> list[Any]:
    """Calls `make` with the cycle collector paused, or else it would scan the rows many times."""
    if count < 1000 or not gc.isenabled():
        return make()
    gc.disable()
    try:
        return make()
    finally:
        gc.enable()


class Decimals(Notation):
    def __init__(self, digits: int) -> None:
        self._digits = digits
        self.scale = 10**digits

    @property
    def expected(self) -> str:
        return f"a number with at most {self._digits} decimals"

    def bounds(self, low: float, high: float) -> tuple[int, int]:
        least, most = round(low * self.scale), round(high * self.scale)
        return least + (least / self.scale < low), most - (most / self.scale > high)

    def values(self, codes: list[int]) -> Any:
        return [code / self.scale for code in codes]

    def text(self, codes: list[int]) -> str:
        return " ".join(map(self._word, codes))

    def _word(self, code: int) -> str:
        whole, fraction = divmod(abs(code), self.scale)
        decimals = f"{fraction:0{self._digits}}".rstrip("0") or "0"
        sign = "-" if code < 0 else ""
        return f"{sign}{whole}.{decimals}"

    def from_words(self, words: Sequence[str]) -> list[int]:
        return [self._code(word) for word in words]

    def _code(self, word: str) -> int:
        whole, _, decimals = word.partition(".")
        decimals = decimals.rstrip("0")
        if len(decimals) > self._digits or not word.lstrip("+-").replace(".", "", 1).isdigit():
            raise ValueError
        return int(whole + decimals.ljust(self._digits, "0"))

    def from_values(self, values: Sequence[Any]) -> list[int]:
        if not set(map(type, values)) <= {int, float}:
            raise ValueError
        words = [f"{value:.{self._digits}f}" for value in values]
        if list(map(float, words)) != list(values):
            raise ValueError
        return self.from_words(words)


class Options(Notation):
    def __init__(self, options: Sequence[Any]) -> None:
        self._options = options
        self.last = len(options) - 1

    @property
    def expected(self) -> str:
        listed = ", ".join(map(str, self._options[:12]))
        return f"one of {listed}, ..." if self.last >= 12 else f"one of {listed}"

    def values(self, codes: list[int]) -> Any:
        return [self._options[code] for code in codes]

    def text(self, codes: list[int]) -> str:
        return " ".join(map(str, self.values(codes)))

    def from_words(self, words: Sequence[str]) -> list[int]:
        return list(map(self._by_word.__getitem__, words))

    @cached_property
    def _by_word(self) -> dict[str, int]:
        return {str(option): code for code, option in reversed(list(enumerate(self._options)))}

    def from_values(self, values: Sequence[Any]) -> list[int]:
        if set(map(type, self._options)) == set(map(type, values)) == {str}:
            return self.from_words(values)
        typed = [(isinstance(option, bool), option) for option in self._options]
        return [typed.index((isinstance(value, bool), value)) for value in values]


class Letters(Notation):
    joined = True

    def __init__(self, alphabet: str, *, has_ranges: bool = True) -> None:
        self._alphabet = alphabet
        if has_ranges:
            alphabet = re.sub("[a-z]-[a-z]|[A-Z]-[A-Z]|[0-9]-[0-9]", _spell_range, alphabet)
        self.characters = list(dict.fromkeys(alphabet))
        self._codes = {letter: code for code, letter in enumerate(self.characters)}
        self.last = len(self.characters) - 1
        self.has_space = " " in self._codes
        self.apart = Options(self.characters)  # for characters that are each a word or a string

    @property
    def expected(self) -> str:
        return f"one of the characters {self._alphabet!r}"

    def values(self, codes: list[int]) -> Any:
        return self.text(codes)

    def text(self, codes: list[int]) -> str:
        return "".join(map(self.characters.__getitem__, codes))

    def from_words(self, words: Sequence[str]) -> list[int]:
        return list(map(self._codes.__getitem__, words))

    def from_values(self, values: Sequence[Any]) -> list[int]:
        return self.from_words(values)


def _spell_range(match: re.Match[str]) -> str:
    return "".join(map(chr, range(ord(match[0][0]), ord(match[0][2]) + 1)))


letters = lru_cache(maxsize=64)(Letters)
