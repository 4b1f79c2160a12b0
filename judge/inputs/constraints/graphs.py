"""Checks, draws, enumerates and repairs trees and graphs.

A graph is stored as a flat list of its edges' endpoints: u1, v1, u2, v2, ...
"""

from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import floor, gcd
from random import Random
from typing import NamedTuple

from judge.inputs.choices import Rejected
from judge.inputs.constraints.arrays import Array, Fault, Pattern, Pick, shuffle

Edge = tuple[int, int]
_STRIDE = 4093
_FEW_VERTICES = 1000


class Graph(NamedTuple):
    """A graph with no loops or repeated edges. A tree is a connected one with n - 1 edges."""

    vertices: int
    edges: int
    low: int  # the first vertex
    connected: bool = False  # ignoring direction
    directed: bool = False

    @property
    def length(self) -> int:
        return 2 * self.edges

    @property
    def high(self) -> int:
        return self.low + self.vertices - 1

    @property
    def _capacity(self) -> int:
        return self.vertices * (self.vertices - 1) // (1 if self.directed else 2)

    @property
    def is_tree(self) -> bool:
        return self.connected and self.edges == self.vertices - 1

    def possible(self) -> bool:
        least = self.vertices - 1 if self.connected else 0
        return self.vertices >= 0 and max(least, 0) <= self.edges <= self._capacity

    def within(self, low: int, high: int) -> "Graph":
        return self

    def _key(self, edge: Edge) -> Edge:
        return edge if self.directed or edge[0] < edge[1] else (edge[1], edge[0])

    def _every_edge(self) -> Iterator[Edge]:
        for later in range(self.low, self.high + 1):
            for earlier in range(self.low, later):
                yield earlier, later
                if self.directed:
                    yield later, earlier

    def fault(self, codes: list[int]) -> Fault | None:
        seen: set[Edge] = set()
        parts, is_tree = _UnionFind(), self.is_tree
        for index, edge in enumerate(_pairs(codes)):
            if edge[0] == edge[1]:
                return 2 * index, "is joined to itself"
            if (key := self._key(edge)) in seen:
                return 2 * index, f"is joined to {edge[1]} twice"
            seen.add(key)
            if self.connected and not parts.join(*edge) and is_tree:
                return 2 * index, f"is joined to {edge[1]}, which closes a cycle"
        if self.connected and parts.joins < self.vertices - 1:
            return len(codes) - 1, "ends the edges, but the graph is not connected"
        return None

    def draw(self, rng: Random, pattern: Pattern) -> list[int]:
        if pattern in (Pattern.RANDOM, Pattern.EXTREMES) and not self.connected:
            return list(chain.from_iterable(self._filled_up([], self._random_edges(rng))))
        parents = _parents(min(self.vertices, self.edges + 1), rng, pattern)
        if pattern is Pattern.RANDOM:
            codes = _scrambled(parents, self.low, rng)
        else:
            codes = [0] * (2 * len(parents))
            codes[::2], codes[1::2] = parents, range(1, len(parents) + 1)
            last = self.low + len(parents)
            is_reversed = pattern is Pattern.DESCENDING
            codes = [last - end if is_reversed else self.low + end for end in codes]
        if len(parents) == self.edges:
            return codes
        edges = self._filled_up(list(_pairs(codes)), self._random_edges(rng))
        if pattern is Pattern.RANDOM:
            shuffle(edges, rng)
        return list(chain.from_iterable(edges))

    def _random_edges(self, rng: Random) -> Iterator[Edge]:
        if self._capacity < 3 * self.edges:
            every = [e[::-1] if rng.random() < 0.5 else e for e in self._every_edge()]
            every += self._every_edge()  # turning a directed edge round may have lost it
            yield from rng.sample(every[: self._capacity], self._capacity)
            yield from every[self._capacity :]
        while True:
            yield from _pairs(Array(self.length, self.low, self.high).draw(rng, Pattern.RANDOM))

    def _filled_up(self, edges: list[Edge], spare: Iterable[Edge]) -> list[Edge]:
        if len(edges) == self.edges:
            return edges
        kept = {self._key(edge): edge for edge in edges}
        for edge in spare:
            if edge[0] != edge[1]:
                kept.setdefault(self._key(edge), edge)
                if len(kept) == self.edges:
                    break
        return list(kept.values())

    def pick(self, pick: Pick) -> list[int]:
        """Builds one edge list for enumeration: picks the edges, their order and orientation."""
        edges = list(_pairs(self._pick_set(pick)))
        ordered = [edges.pop(pick(len(edges))) for _ in range(len(edges))]
        if not self.directed:
            ordered = [edge[::-1] if pick(2) else edge for edge in ordered]
        return list(chain.from_iterable(ordered))

    def _pick_set(self, pick: Pick) -> list[int]:
        if self.is_tree and not self.directed:
            sequence = [self.low + pick(self.vertices) for _ in range(self.vertices - 2)]
            return list(chain.from_iterable(sorted(map(self._key, self._from_pruefer(sequence)))))
        chosen = Array(self.edges, 0, self._capacity - 1, distinct=True, ascending=True).pick(pick)
        every = list(islice(self._every_edge(), max(chosen, default=0) + 1))
        codes = [end for index in chosen for end in every[index]]
        if self.fault(codes):
            raise Rejected("the graph is connected")
        return codes

    def _from_pruefer(self, sequence: list[int]) -> Iterator[Edge]:
        left = set(range(self.low, self.high + 1))
        for index, inner in enumerate(sequence):
            leaf = min(left.difference(sequence[index:]))
            left.remove(leaf)
            yield inner, leaf
        if len(left) == 2:
            yield min(left), max(left)

    def repair(self, codes: list[int]) -> list[int]:
        if not codes:
            return codes
        if min(codes) < self.low or max(codes) > self.high:
            # Closing the gaps between labels keeps the structure when vertices have been removed.
            rank = {label: at % self.vertices for at, label in enumerate(sorted(set(codes)))}
            codes = [self.low + rank[code] for code in codes]
        if self.fault(codes) is None:
            return codes
        edges = [edge for edge in _pairs(codes) if edge[0] != edge[1]]
        spanning: list[Edge] = []
        if self.connected:
            parts = _UnionFind()
            to_the_first = ((self.low, vertex) for vertex in range(self.low, self.high + 1))
            spanning = [edge for edge in chain(edges, to_the_first) if parts.join(*edge)]
        return list(chain(*self._filled_up(spanning, chain(edges, self._every_edge()))))

    def deepest_first(self, codes: list[int]) -> tuple[list[int], list[int]]:
        """Renumbers a tree from its first vertex down. Also returns each edge's old index.

        Every run of edges from the start is then a tree too, and the longest branch comes first.
        """
        edges = list(_pairs(codes))
        around: dict[int, list[tuple[int, int]]] = {v: [] for v in range(self.low, self.high + 1)}
        for index, (one, other) in enumerate(edges):
            around[one].append((other, index))
            around[other].append((one, index))
        downwards = [self.low]
        for vertex in downwards:
            for child, index in around[vertex]:
                around[child].remove((vertex, index))
                downwards.append(child)
        height: dict[int, int] = {}
        for vertex in reversed(downwards):
            around[vertex].sort(key=lambda below: height[below[0]])
            height[vertex] = height[around[vertex][-1][0]] + 1 if around[vertex] else 0
        label, order, stack = {self.low: self.low}, [], around[self.low]
        while stack:
            vertex, index = stack.pop()
            label[vertex] = self.low + len(label)
            order.append(index)
            stack += around[vertex]
        return [label[end] for index in order for end in edges[index]], order


def _pairs(codes: list[int]) -> Iterator[Edge]:
    return zip(codes[::2], codes[1::2], strict=True)


def _scrambled(parents: list[int], first: int, rng: Random) -> list[int]:
    """Lists a tree's edges with random labels, in a random order, and either way round."""
    if len(parents) > _FEW_VERTICES:
        return _scrambled_in_strides(parents, first, rng)
    labels = list(range(first, first + len(parents) + 1))
    order = list(range(1, len(labels)))
    shuffle(labels, rng)
    shuffle(order, rng)
    codes: list[int] = []
    random = rng.random
    for child in order:
        one, other = labels[parents[child - 1]], labels[child]
        codes += (one, other) if random() < 0.5 else (other, one)
    return codes


def _scrambled_in_strides(parents: list[int], first: int, rng: Random) -> list[int]:
    """Scrambles a large tree without a full shuffle, which would mostly wait for memory."""
    count = len(parents) + 1
    step, offset = rng.randrange(count // 4, count), rng.randrange(count)
    while gcd(step, count) != 1:  # so that multiplying by it is a permutation
        step += 1
    above = array("i", [first + (parent * step + offset) % count for parent in parents])
    below = array("i", [first + (child * step + offset) % count for child in range(1, count)])
    ones, others = array("i"), array("i")
    for start in rng.sample(range(_STRIDE), _STRIDE):
        one, other = rng.sample((above, below), 2)
        ones += one[start::_STRIDE]
        others += other[start::_STRIDE]
    codes = ones + others
    codes[::2], codes[1::2] = ones, others
    return codes.tolist()


def _parents(vertices: int, rng: Random, pattern: Pattern) -> list[int]:
    """Chooses the parent of each vertex after the first. A parent comes before its child."""
    children = range(1, vertices)
    match pattern:
        case Pattern.LEAST:  # a star
            return [0 for _ in children]
        case Pattern.MOST | Pattern.ASCENDING | Pattern.DESCENDING:  # a path
            return [child - 1 for child in children]
        case Pattern.EQUAL:  # a binary tree
            return [(child - 1) // 2 for child in children]
        case Pattern.ALTERNATING:  # a caterpillar
            return [(child - 1) & ~1 for child in children]
    # Parents from a short window make a deep tree, and from a long one a shallow tree.
    window, random = rng.choice((2, 5, vertices, vertices)), rng.random
    early = [floor(random() * child) for child in children[:window]]
    return early + [child - 1 - floor(random() * window) for child in children[window:]]


class _UnionFind:
    """A union-find structure over the vertices."""

    def __init__(self) -> None:
        self._above: dict[int, int] = {}
        self.joins = 0

    def _root(self, vertex: int) -> int:
        above = self._above
        while (parent := above.get(vertex, vertex)) != vertex:
            above[vertex] = grandparent = above.get(parent, parent)
            vertex = grandparent
        return vertex

    def join(self, one: int, other: int) -> bool:
        """Connects two vertices. Returns False if they were connected already."""
        one, other = self._root(one), self._root(other)
        if one == other:
            return False
        self._above[other] = one
        self.joins += 1
        return True
