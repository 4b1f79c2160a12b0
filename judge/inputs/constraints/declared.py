"""One run of a declaration: gets each variable's codes, records them, and returns its value."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from judge.inputs.choices import Recording
from judge.inputs.constraints import arguments
from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.backend import Backend, Source
from judge.inputs.constraints.binary_trees import Branching, level_order
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.later import Later
from judge.inputs.constraints.loops import Loops, TestPositions
from judge.inputs.constraints.misuse import Misuse
from judge.inputs.constraints.notation import INTEGERS, Notation, joined_columns
from judge.inputs.constraints.rows import Between, Rows
from judge.inputs.constraints.strings import Strings
from judge.inputs.constraints.witness import Planted
from judge.inputs.constraints.writer import Writer

# A number, or the least and the most for a length that the input does not state.
Length = int | tuple[int, int]


class Declared:
    # Most runs never change these, and a small input is quicker if they need not be set.
    later: tuple[Later, ...] = ()
    planted: Planted | None = None
    has_unchecked_witness = False
    _loops: Loops | None = None
    _unrecorded: Mapping[str, object] = {}  # the variables that follow from a witness

    def __init__(self, backend: Backend, recording: Recording | None) -> None:
        self.backend = backend
        self.source: Source = backend
        self.is_plain = recording is None  # nothing is recorded or summed
        self._recording = recording

    @property
    def tests(self) -> TestPositions | None:
        return self._loops.tests if self._loops else None

    def loops(self) -> Loops:
        if self._loops is None:
            self._loops, self.is_plain = Loops(self.backend, self._recording), False
        return self._loops

    def integer(self, name: str, low: int, high: int) -> int:
        loops = self._loops
        if loops and name in loops.totals:
            loops.before(name, name)
            code = self.source.scalar(name, low, high, INTEGERS)
            loops.after(name, code)
        else:
            code = self.source.scalar(name, low, high, INTEGERS)
        if self._recording is not None and name not in self._unrecorded:
            self._recording.add(name, (code,), low, high)
        return code

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> Any:
        codes = [self.source.scalar(name, low, high, notation)]
        self._record(name, name, codes, low, high)
        return notation.values(codes)[0]

    def length(
        self, name: str, length: Length, notation: Notation, axis: str, until: str | None = None
    ) -> int:
        if type(length) is int and self.is_plain and type(name) is str:
            return length
        arguments.check_name(name)
        site, loops, factor = f"{name}.{axis}", self._loops, None
        if loops and site in loops.totals:
            factor = site
        elif loops and name in loops.totals and axis != "columns":
            factor = name
        if isinstance(length, tuple | list):
            low, high = arguments.pair(name, length, axis)
            if loops and factor:
                loops.before(factor, site)
            count = self.source.length(name, low, high, notation, axis, until)
            self._record(name, site, [count], low, high)
        else:
            count = arguments.whole(name, length, axis)
        if loops and factor:
            loops.after(factor, count)
        return count

    def row(
        self,
        name: str,
        length: Length,
        low: int,
        high: int,
        notation: Notation,
        distinct: bool = False,
        ascending: bool = False,
        until: object = None,
    ) -> Any:
        end = None
        if until is not None:
            end = arguments.sentinel(until)
            with suppress(ValueError, KeyError):
                if low <= notation.from_words([str(end)])[0] <= high:
                    raise Misuse(f"{end} ends {name!r}, so its bounds must leave that value out")
        count = self.length(name, length, notation, "length", end)
        values = self.array(name, Array(count, low, high, distinct, ascending), notation)
        if end:
            self.backend.literal(end)
        return values

    def array(self, name: str, shape: Array, notation: Notation) -> Any:
        codes = self.source.row(name, shape, notation)
        if self._recording is not None:
            self._record(name, name, codes, shape.low, shape.high)
        return notation.values(codes)

    def table(self, name: str, shape: Shape, rows: int, columns: int, notation: Notation) -> Any:
        codes = self.source.table(name, shape, rows, columns, notation)
        self._record(name, name, codes, shape.low, shape.high)
        return notation.table(codes, rows, columns)

    def weighted(self, name: str, graph: Graph, weights: Array, notation: Notation) -> Any:
        ends, codes = self.source.weighted(name, graph, weights, notation)
        self._record(name, name, ends, graph.low, graph.high)
        self._record(name, f"{name}.weight", codes, weights.low, weights.high)
        return joined_columns([ends[::2], ends[1::2], codes], [notation, notation, INTEGERS])

    def rows(self, name: str, rows: Rows, until: str | None) -> Any:
        columns = self.source.rows(name, rows)
        recording = self._recording
        if recording is not None and name not in self._unrecorded:
            for column, codes in zip(rows.columns, columns, strict=True):
                shape = column.shape(rows.length, columns)
                recording.add(column.name, codes, shape.low, shape.high)
                if isinstance(shape, Between) and codes:
                    recording.lows[-len(codes) :] = shape.lows
                    recording.highs[-len(codes) :] = shape.highs
        if until:
            self.backend.literal(until)
            self.backend.newline()
        return joined_columns(columns, [column.notation for column in rows.columns])

    def strings(self, name: str, strings: Strings) -> list[str]:
        found = self.source.strings(name, strings)
        letters, (_, shortest, longest, *_) = strings.letters, strings.lengths
        # Each length goes with its letters, so that a whole string can be deleted.
        for string in found if self._recording is not None else ():
            self._record(name, f"{name}.length", [len(string)], shortest, longest)
            self._record(name, name, letters.from_words(string), 0, letters.last)
        if strings.sentinel:
            self.backend.literal(strings.sentinel)
            if not strings.inline:
                self.backend.newline()
        return found.copy()

    def binary_tree(self, name: str, values: Array) -> list[int | None]:
        nulls, codes = self.source.binary_tree(name, values)
        self._record(name, f"{name}.nulls", nulls, 0, Branching(len(nulls)).high)
        self._record(name, name, codes, values.low, values.high)
        return level_order(nulls, codes, search=values.ascending)

    def plant(self, build: Callable[["Declared"], object], checked: bool) -> None:
        """Builds the values of some coming variables from hidden ones, if the backend wants to."""
        self.has_unchecked_witness |= not checked
        hiding = self.backend.hiding(checked)
        if hiding is None:
            return
        self._refuse_unused()
        hidden = Declared(self.backend, self._recording)
        hidden._loops, hidden.is_plain = self._loops, self.is_plain
        with hiding:
            values = build(hidden)
        if not isinstance(values, Mapping):
            raise Misuse(f"a witness must return values by name, as {{'a': a}}, not {values!r:.40}")
        self.source = self.planted = Planted(cast(Writer, self.backend), values)
        self._unrecorded = values

    def finish(self) -> None:
        """Raises Misuse if something that the declaration began was never completed."""
        self._refuse_unused()
        for later in self.later:
            if not later.is_set:
                raise Misuse(f"{later.name!r} is never given a value; call its .set(value)")

    def _refuse_unused(self) -> None:
        if self.planted and self.planted.unused:
            name = min(self.planted.unused, key=str)
            raise Misuse(f"the witness gives {name!r}; declare a variable of that name after it")

    def _record(self, name: str, site: str, codes: Sequence[int], low: int, high: int) -> None:
        if self._recording is not None and name not in self._unrecorded:
            self._recording.add(site, codes, low, high)
