"""Rows with bounds for each column. A bound may follow the earlier columns of its row."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import floor
from operator import add, itemgetter, le
from random import Random
from typing import Any, NamedTuple

from judge.inputs.choices import Rejected, clamp, nth_simplest
from judge.inputs.constraints import arguments
from judge.inputs.constraints.arrays import Array, Fault, Pattern, Pick
from judge.inputs.constraints.misuse import Misuse
from judge.inputs.constraints.notation import INTEGERS, Notation
from judge.model.errors import suggestion

Row = tuple[int, ...]
_EARLIER_COLUMN = re.compile(r"\s*(\w+)\s*(?:([-+])\s*(\d+))?\s*")
_MOST_MISSES = 40


class Relative(NamedTuple):
    """A bound that is a function of some earlier columns."""

    function: Callable[..., int]
    columns: tuple[int, ...]
    offset: int | None = None  # if it only adds this to one column


class Between(NamedTuple):
    """An array in which each element has bounds of its own."""

    lows: list[int]
    highs: list[int]
    low: int
    high: int

    @property
    def length(self) -> int:
        return len(self.lows)

    def possible(self) -> bool:
        return all(map(le, self.lows, self.highs))

    def within(self, low: int, high: int) -> "Between":
        if low <= self.low and self.high <= high:
            return self
        lows = self.repair([low] * self.length) if low > self.low else self.lows
        return _between(lows, self.repair([high] * self.length))

    def fault(self, codes: list[int]) -> Fault | None:
        for index, (code, low, high) in enumerate(zip(codes, self.lows, self.highs, strict=True)):
            if code < low:
                return index, f"is below its minimum, {low}"
            if code > high:
                return index, f"is above its maximum, {high}"
        return None

    def draw(self, rng: Random, pattern: Pattern) -> list[int]:
        ranges, random = zip(self.lows, self.highs, strict=True), rng.random
        if pattern is Pattern.LEAST:
            return self.lows.copy()
        if pattern in (Pattern.MOST, Pattern.ALTERNATING):  # the second gives the widest ranges
            return self.highs.copy()
        if pattern is Pattern.EXTREMES:
            return [low if random() < 0.5 else high for low, high in ranges]
        if pattern is not Pattern.RANDOM:
            return self.repair(Array(self.length, self.low, self.high).draw(rng, pattern))
        if self.high - self.low > 1 << 48:  # a float has too few bits
            return [rng.randint(low, high) for low, high in ranges]
        return [low + floor(random() * (high - low + 1)) for low, high in ranges]

    def pick(self, pick: Pick) -> list[int]:
        ranges = zip(self.lows, self.highs, strict=True)
        return [nth_simplest(pick(high - low + 1), low, high) for low, high in ranges]

    def repair(self, codes: list[int]) -> list[int]:
        return list(map(clamp, codes, self.lows, self.highs))


def _between(lows: list[int], highs: list[int]) -> Between:
    return Between(lows, highs, min(lows, default=0), max(highs, default=0))


class Column(NamedTuple):
    name: str
    low: int | Relative
    high: int | Relative
    notation: Notation = INTEGERS

    def shape(self, rows: int, earlier: Sequence[list[int]]) -> Array | Between:
        """Returns the shape of this column, given the codes of those before it."""
        if isinstance(self.low, int) and isinstance(self.high, int):
            return Array(rows, self.low, self.high)
        lows, highs = (
            list(map(bound.function, *(earlier[at] for at in bound.columns)))
            if isinstance(bound, Relative)
            else [bound] * rows
            for bound in (self.low, self.high)
        )
        return _between(lows, highs)

    def bounds(self, row: Sequence[int]) -> tuple[int, int]:
        """Returns this column's bounds in a row that begins with these codes."""
        low, high = (
            bound if isinstance(bound, int) else bound.function(*(row[at] for at in bound.columns))
            for bound in (self.low, self.high)
        )
        return low, high


class Rows(NamedTuple):
    length: int
    columns: tuple[Column, ...]
    distinct: tuple[int, ...] = ()  # the columns that may not all be equal in two rows
    ascending: bool = False
    sentinel: Row | None = None  # which no row may be

    def fault(self, columns: list[list[int]]) -> Fault | None:
        """Finds the first row that breaks a rule about the rows as a whole."""
        if not (self.distinct or self.ascending or self.sentinel):
            return None
        rows: list[Any] = list(zip(*columns, strict=True))
        if self.sentinel in rows:
            return rows.index(self.sentinel), "would end the list"
        fault = Array(0, 0, 0, ascending=self.ascending).fault(rows)
        if self.distinct and not fault:
            return Array(0, 0, 0, distinct=True).fault(list(map(itemgetter(*self.distinct), rows)))
        return fault

    def repair(self, columns: list[list[int]]) -> list[list[int]]:
        """Replaces each row that is repeated, or is the sentinel, with a nearby unused row."""
        if not self.fault(columns):
            return columns
        key = itemgetter(*self.distinct or range(len(columns)))
        rng, spare, radius, is_full = Random(0), self._every_row(()), 1, False
        taken: set[object] = set()
        rows = []
        for original in zip(*columns, strict=True):
            row: Row | None = original
            misses = 0
            while row is None or row == self.sentinel or key(row) in taken:
                misses += 1
                is_full = is_full or misses > _MOST_MISSES
                if not is_full:
                    radius *= 2 if misses > 2 else 1
                    row = self._near(original, radius, rng)
                elif (row := next(spare, None)) is None:
                    raise Rejected("there are enough distinct rows within these bounds")
            if self.distinct:
                taken.add(key(row))
            else:
                is_full = False
            rows.append(row)
        return list(map(list, zip(*sorted(rows) if self.ascending else rows, strict=True)))

    def _near(self, original: Row, radius: int, rng: Random) -> Row | None:
        row: list[int] = []
        for column, code in zip(self.columns, original, strict=True):
            low, high = column.bounds(row)
            if low > high:
                return None
            code = clamp(code, low, high)
            low, high = max(low, code - radius), min(high, code + radius)
            row.append(low + rng.getrandbits(64) % (high - low + 1))
        return tuple(row)

    def _every_row(self, start: Row) -> Iterator[Row]:
        if len(start) == len(self.columns):
            yield start
            return
        low, high = self.columns[len(start)].bounds(start)
        if self.distinct and len(start) not in self.distinct:
            high = min(low, high)
        for code in range(low, high + 1):
            yield from self._every_row((*start, code))


def declared_rows(
    name: str, count: int, given: Mapping[str, Any], distinct: Any, ascending: bool, until: str
) -> Rows:
    """Interprets the arguments of `i.rows`."""
    if not given:
        raise Misuse(f"{name!r} has no columns, so name each with its bounds, as in x=(1, n)")
    by_name: dict[str, Column] = {}
    for own_name, declared in given.items():
        by_name[own_name] = _column(f"{name}.{own_name}", declared, by_name)
    names, columns = list(by_name), list(by_name.values())
    if isinstance(distinct, str):
        distinct = [distinct]
    elif not isinstance(distinct, tuple | list):
        distinct = names if distinct else []
    keys = tuple(_index(name, each, names) for each in distinct)
    return Rows(count, _tightened(columns), keys, ascending, _row_from(until.split(), columns))


def _column(name: str, declared: Any, earlier: Mapping[str, Column]) -> Column:
    if isinstance(declared, str):
        from judge.inputs.constraints.word_patterns import words_matching

        words = words_matching(name, declared)
        return Column(name, 0, words.last, words)
    if isinstance(declared, list | set | frozenset):
        options = arguments.options(name, declared)
        return Column(name, 0, options.last, options)
    if isinstance(declared, tuple) and len(declared) == 3:
        bounds, decimals = arguments.decimals(name, *declared)
        return Column(name, *bounds, decimals)
    if not isinstance(declared, tuple) or len(declared) != 2:
        raise Misuse(f"{name} must be (least, most), a list or a pattern, not {declared!r:.40}")
    low, high = (_bound(name, bound, earlier) for bound in declared)
    if isinstance(low, int) and isinstance(high, int):
        arguments.bounds(name, low, high)
    return Column(name, low, high)


def _bound(name: str, bound: Any, earlier: Mapping[str, Column]) -> int | Relative:
    if isinstance(bound, str):
        match = _EARLIER_COLUMN.fullmatch(bound)
        if not match:
            raise Misuse(f"the bound {bound!r} of {name} must be like 'l' or 'l+1', or a lambda")
        offset = int(match[2] + match[3]) if match[2] else 0
        column = _index(name, match[1], list(earlier))
        if earlier[match[1]].notation is not INTEGERS:
            raise Misuse(f"the bound {bound!r} of {name} names no column of integers; use a lambda")
        return Relative(partial(add, offset), (column,), offset)
    if code := getattr(bound, "__code__", None):
        wanted = code.co_varnames[: code.co_argcount - len(bound.__defaults__ or ())]
        if not wanted:
            return arguments.whole(name, bound())
        columns = tuple(_index(name, each, list(earlier)) for each in wanted)
        function = _taking_codes(bound, [earlier[each].notation for each in wanted])
        return Relative(lambda *codes: arguments.whole(name, function(*codes)), columns)
    return arguments.whole(name, bound)


def _taking_codes(function: Callable[..., Any], notations: list[Notation]) -> Callable[..., Any]:
    """Wraps a function of some columns' values, so that it takes their codes."""
    if all(notation is INTEGERS for notation in notations):
        return function

    def of_codes(*codes: int) -> Any:
        pairs = zip(notations, codes, strict=True)
        return function(*[notation.values([code])[0] for notation, code in pairs])

    return of_codes


def _index(name: str, column: str, known: list[str]) -> int:
    if column not in known:
        raise Misuse(f"{name} has no earlier column {column!r} ({suggestion(str(column), known)})")
    return known.index(column)


def _tightened(columns: list[Column]) -> tuple[Column, ...]:
    """Narrows each column to the values that leave room for later ones: l < r <= n, so l < n."""
    for index in reversed(range(len(columns))):
        _, low, high, _ = columns[index]
        if isinstance(low, Relative) and low.offset is not None and isinstance(high, int):
            before = columns[low.columns[0]]
            if isinstance(before.high, int):
                columns[low.columns[0]] = before._replace(high=min(before.high, high - low.offset))
        if isinstance(high, Relative) and high.offset is not None and isinstance(low, int):
            before = columns[high.columns[0]]
            if isinstance(before.low, int):
                columns[high.columns[0]] = before._replace(low=max(before.low, low - high.offset))
    return tuple(columns)


def _row_from(words: list[str], columns: list[Column]) -> Row | None:
    try:
        pairs = zip(columns, words, strict=True)
        return tuple(column.notation.from_words([word])[0] for column, word in pairs)
    except (ValueError, KeyError):
        return None
