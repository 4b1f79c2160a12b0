"""Grids with fixed cells: characters that appear an exact number of times, and a border."""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import NamedTuple

from judge.inputs.choices import clamp
from judge.inputs.constraints.arrays import Array, Fault, Pattern, Pick
from judge.inputs.constraints.misuse import Misuse
from judge.inputs.constraints.notation import Letters


class Cells(NamedTuple):
    """The kinds of cell in a grid. Codes up to `last_free` may be anywhere inside the border."""

    letters: Letters
    last_free: int
    once: tuple[int, ...]  # in order; a code that is listed twice appears twice
    border: int | None


@lru_cache(maxsize=64)
def cells_of(name: str, alphabet: Letters, once: str, border: str) -> Cells:
    if len(border) > 1 or (border and border in once):
        raise Misuse(f"the border of {name!r} must be one character that is not in `once`")
    free = [letter for letter in alphabet.characters if letter not in once]
    if not free:
        raise Misuse(f"the alphabet of {name!r} needs a character that is not in `once`")
    letters = Letters("".join([*free, once, border]), has_ranges=False)
    marks = tuple(sorted(letters.from_words(once)))
    return Cells(letters, len(free) - 1, marks, letters.from_words(border)[0] if border else None)


class Grid(NamedTuple):
    rows: int
    columns: int
    cells: Cells

    @property
    def length(self) -> int:
        return self.rows * self.columns

    @property
    def low(self) -> int:
        return 0

    @property
    def high(self) -> int:
        return self.cells.letters.last

    @property
    def _inner(self) -> Array:
        margin = 0 if self.cells.border is None else 2
        area = max(self.rows - margin, 0) * max(self.columns - margin, 0)
        return Array(area, 0, self.cells.last_free)

    def possible(self) -> bool:
        return min(self.rows, self.columns) >= 0 and len(self.cells.once) <= self._inner.length

    def within(self, low: int, high: int) -> "Grid":
        last_free = clamp(high, 0, self.cells.last_free)
        return self._replace(cells=self.cells._replace(last_free=last_free))

    def fault(self, codes: list[int]) -> Fault | None:
        letters, last_free, once, border = self.cells
        framed = self._framed(self._inside(codes))
        if framed != codes:
            index = next(at for at, code in enumerate(codes) if code != framed[at])
            return index, f"is on the border, which must be {letters.text([framed[index]])!r}"
        left = Counter(once)
        for index in [at for at, code in enumerate(codes) if code > last_free]:
            code = codes[index]
            if code != border:
                left[code] -= 1
                if left[code] < 0:
                    return index, f"is one too many, as there must be {once.count(code)}"
            elif self._is_inside(index):
                return index, "may be on the border only"
        for code in +left:
            return len(codes) - 1, f"ends the grid, but a {letters.text([code])!r} is missing"
        return None

    def draw(self, rng: Random, pattern: Pattern) -> list[int]:
        inside, once = self._inner.draw(rng, pattern), self.cells.once
        if pattern in (Pattern.RANDOM, Pattern.EXTREMES) or len(once) < 2:
            places = rng.sample(range(len(inside)), len(once))
        else:  # as far apart as they can be
            places = [at * (len(inside) - 1) // (len(once) - 1) for at in range(len(once))]
        return self._marked(inside, places)

    def filled(self, inside: list[int], rng: Random) -> list[int]:
        """Makes a grid from free cells, of which there may be too many, with marks anywhere."""
        inside = inside[: self._inner.length]
        return self._marked(inside, rng.sample(range(len(inside)), len(self.cells.once)))

    def _marked(self, inside: list[int], places: list[int]) -> list[int]:
        for place, code in zip(places, self.cells.once, strict=True):
            inside[place] = code
        return self._framed(inside)

    def pick(self, pick: Pick) -> list[int]:
        inner, counts = self._inner, Counter(self.cells.once)
        inside = inner._replace(length=inner.length - counts.total()).pick(pick)
        for code, count in counts.items():
            for place in Array(count, 0, len(inside) + count - 1, True, True).pick(pick):
                inside.insert(place, code)
        return self._framed(inside)

    def repair(self, codes: list[int]) -> list[int]:
        inside, last_free = self._inside(codes), self.cells.last_free
        left = Counter(self.cells.once)
        for index in [at for at, code in enumerate(inside) if not 0 <= code <= last_free]:
            if left[inside[index]] > 0:
                left[inside[index]] -= 1
            else:
                inside[index] = clamp(inside[index], 0, last_free)
        free = (index for index, code in enumerate(inside) if code <= last_free)
        for code in left.elements():
            inside[next(free)] = code
        return self._framed(inside)

    def _is_inside(self, index: int) -> bool:
        row, column = divmod(index, self.columns)
        return 0 < row < self.rows - 1 and 0 < column < self.columns - 1

    def _inside(self, codes: list[int]) -> list[int]:
        if self.cells.border is None:
            return codes.copy()
        inside, width = [], self.columns
        for row in range(1, self.rows - 1):
            inside += codes[row * width + 1 : (row + 1) * width - 1]
        return inside

    def _framed(self, inside: list[int]) -> list[int]:
        if self.cells.border is None:
            return inside
        codes, width = [self.cells.border] * self.length, self.columns - 2
        for row in range(self.rows - 2 if inside else 0):
            start = (row + 1) * self.columns + 1
            codes[start : start + width] = inside[row * width : (row + 1) * width]
        return codes
