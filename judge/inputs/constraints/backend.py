"""The interfaces through which a declaration reads or writes an input."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from judge.inputs.constraints.arrays import Array, Shape
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.rows import Rows
from judge.inputs.constraints.strings import Strings


class Allowance(NamedTuple):
    """The remaining budget of a bounded sum over a loop, such as the sum of `n` or of `n*m`."""

    left: int
    rounds: int  # that must share it, this one included
    factors: int  # of the product that are still to be chosen in this round


class Source(Protocol):
    """Supplies the codes of each variable."""

    def scalar(self, name: str, low: int, high: int, notation: Notation) -> int: ...

    def row(self, name: str, shape: Shape, notation: Notation) -> list[int]: ...

    def table(
        self, name: str, shape: Shape, rows: int, columns: int, notation: Notation
    ) -> list[int]: ...

    def weighted(
        self, name: str, graph: Graph, weights: Array, notation: Notation
    ) -> tuple[list[int], list[int]]:
        """Supplies a table of `u v weight`: the codes of the ends, and those of the weights."""

    def rows(self, name: str, rows: Rows) -> list[list[int]]:
        """Supplies the codes of each column."""

    def strings(self, name: str, strings: Strings) -> list[str]: ...

    def binary_tree(self, name: str, values: Array) -> tuple[list[int], list[int]]:
        """Supplies a tree's `Branching` and its values, which ascend in a search tree."""

    def length(
        self, name: str, low: int, high: int, notation: Notation, axis: str, until: str | None
    ) -> int:
        """Supplies the unstated length, rows, columns or nodes of the variable that comes next."""


class Backend(Source, Protocol):
    """The interface of the readers, which parse an input, and the writers, which generate one."""

    def newline(self) -> None: ...

    def literal(self, text: str) -> None: ...

    def unmet(self, condition: Callable[[], str]) -> None: ...

    def allow(self, name: str, allowance: Allowance) -> None:
        """Gives a writer the remaining budget of a bounded sum, to cap a variable's next value."""

    def later(self, name: str, low: int, high: int) -> Callable[[int], None]:
        """Handles an integer that is computed later. Returns the function that takes its value."""

    def rounds(self, name: str, low: int, high: int) -> int | None:
        """Chooses the unstated count of a loop. A reader, which cannot know yet, returns None."""

    def position(self) -> int:
        """Ends the line, and returns how far into the input that is."""

    def ends_at(self, position: int, until: str) -> bool:
        """Tells whether a sentinel is at a position, or for "" the end of the input."""

    def hiding(self, checked: bool) -> AbstractContextManager[None] | None:
        """Returns a context in which nothing is written, or None if no witness is wanted."""
