"""Tests for the relations that examples can show: order, distinctness, trees and graphs."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import lgamma, log, prod
from typing import NamedTuple

Edge = tuple[int, int]

_DISTINCT = (
    r"distinct|(?:all|are|pairwise|\$|at) different|unique|no two|twice|at most on[ec]|exactly once"
    r"|more than on[ec]|duplicate|\b(?:no|not|never)\b[^.]{0,80}\b(?:same|repeat)"
    r"|olika|unik|(?:två|flera) gånger|(?:mer än|högst) e(?:n|tt)\b"
    r"|\b(?:inga|ingen|inte|aldrig)\b[^.]{0,80}samma|중복"
)
_SORTED = (
    r"sorted|(?:in|de)creasing|ascending|chronological|ordered by|in (?:the )?order"
    r"|stigande|växande|sortera|ordning|오름차순"
)
REPEATS_ALLOWED = (
    r"not necessarily"
    r"|\b(?:may|can|might|kan)\b[^.]{0,80}(?:same|coincide|multiple|several|samma|flera)"
    r"|(?:loops|multi.edges)[^.]{0,80} allowed"
)
_PERMUTATION = r"permutation"
WORDS = {"distinct": _DISTINCT, "sorted": _SORTED, "permutation": _PERMUTATION}


def are_distinct(lists: Sequence[Sequence[Hashable]]) -> bool:
    return all(len(set(each)) == len(each) for each in lists)


def are_sorted(lists: Sequence[Sequence[float]]) -> bool:
    return all(left <= right for each in lists for left, right in pairwise(each))


def permutation_start(lists: Sequence[Sequence[float]]) -> int | None:
    """Returns 0 or 1 if every list is a permutation that starts there."""
    for first in (1, 0):
        if all(sorted(each) == list(range(first, first + len(each))) for each in lists):
            return first
    return None


def order_is_no_accident(lists: Sequence[Sequence[float]]) -> bool:
    """Tests whether sorted lists are long enough that they are unlikely to be sorted by chance.

    Evenly spaced lists, such as a sample's `1 2 3`, do not count.
    """
    uneven = [each for each in lists if len({b - a for a, b in pairwise(each)}) > 1]
    return sum(lgamma(len(set(each)) + 1) for each in uneven) > log(500)


def distinctness_is_no_accident(lists: Sequence[Sequence[float]]) -> bool:
    """Tests whether random values from the range of each list would have repeated."""
    pairs = (len(a) * (len(a) - 1) / 2 / (max(a) - min(a) + 1) for a in lists if len(a) > 3)
    return sum(pairs) > 5


def rows_would_repeat(tables: Sequence[Sequence[tuple[str, ...]]]) -> bool:
    """Tests whether rows that were put together from their columns at random would repeat."""
    pairs = (
        len(rows) * (len(rows) - 1) / 2 / prod(len(set(each)) for each in zip(*rows, strict=True))
        for rows in tables
        if rows and len(rows[0]) > 1
    )
    return sum(pairs) > 4


class GraphShape(NamedTuple):
    is_simple: bool  # no loops, and no edge twice in either direction
    is_simple_directed: bool
    is_connected: bool


def graph_shape(graphs: Sequence[tuple[int, Sequence[Edge]]]) -> GraphShape:
    """Finds what holds for all of some graphs, each given as its size and its edges."""
    has_loops = any(u == v for _, edges in graphs for u, v in edges)
    return GraphShape(
        not has_loops and are_distinct([list(map(frozenset, edges)) for _, edges in graphs]),
        not has_loops and are_distinct([edges for _, edges in graphs]),
        all(_joins(edges) == vertices - 1 for vertices, edges in graphs),
    )


def _joins(edges: Sequence[Edge]) -> int:
    """Counts the edges of a spanning forest."""
    parent: dict[int, int] = {}

    def root(vertex: int) -> int:
        while (above := parent.get(vertex, vertex)) != vertex:
            parent[vertex] = vertex = parent.get(above, above)
        return vertex

    for u, v in edges:
        if root(u) != root(v):
            parent[root(u)] = root(v)
    return len(parent)
