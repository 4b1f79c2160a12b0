"""Builds a table of numbered nodes from the ways in which LeetCode writes linked structures."""

from itertools import pairwise
from typing import Any

from judge.checking.compare.literals import write
from judge.model.shape import LIST_FIELDS, NODE_FIELDS, NodeKind

Node = dict[str, Any]  # by field. A link is a node's number, or None.


class NodeTable:
    """The nodes of one case, all of one kind."""

    def __init__(self, kind: NodeKind) -> None:
        self.kind = kind
        self.fields = NODE_FIELDS[kind]
        self.nodes: list[Node] = []

    def add(self, value: object) -> int:
        """Adds a node with no links, and returns its number."""
        if isinstance(value, list | dict) or value is None:
            raise ValueError(f"a node cannot hold {write(value)[:40].decode(errors='replace')}")
        node: Node = {name: [] if name in LIST_FIELDS else None for name in self.fields}
        node["val"] = value
        self.nodes.append(node)
        return len(self.nodes) - 1

    def find(self, value: object) -> int | None:
        """Finds the first node with this value. If there is none, it adds one with no links."""
        if value is None:
            return None
        for number, node in enumerate(self.nodes):
            if node["val"] == value:
                return number
        return self.add(value)

    def build(self, values: list[Any]) -> int | None:
        """Adds a whole structure, and returns its first node. Raises ValueError."""
        if not values or values[0] is None:
            return None
        first = len(self.nodes)
        builders = {
            NodeKind.LIST: self.chain,
            NodeKind.DOUBLY: self.chain,
            NodeKind.N_ARY: self._n_ary,
            NodeKind.GRAPH: self._graph,
            NodeKind.RANDOM: self._random,
            NodeKind.MULTILEVEL: self._multilevel,
            NodeKind.QUAD: self._quad,
        }
        try:
            builders.get(self.kind, self._binary)(values)
        except (TypeError, LookupError):
            shown = write(values)[:40].decode(errors="replace")
            raise ValueError(
                f"{shown} is not how nodes of the {self.kind} kind are written"
            ) from None
        return first

    def chain(self, values: list[Any]) -> list[int]:
        """Adds a linked list, and returns the numbers of its nodes."""
        numbers = [self.add(value) for value in values]
        for before, after in pairwise(numbers):
            self.nodes[before]["next"] = after
            if "prev" in self.fields:
                self.nodes[after]["prev"] = before
        return numbers

    def _binary(self, values: list[Any]) -> None:
        numbers = [None if value is None else self.add(value) for value in values]
        self._link_levels(numbers, ("left", "right"))

    def _quad(self, values: list[Any]) -> None:
        numbers: list[int | None] = []
        for pair in values:
            numbers.append(None if pair is None else self.add(bool(pair[1])))
            if pair is not None:
                self.nodes[-1]["isLeaf"] = bool(pair[0])
        self._link_levels(numbers, self.fields[2:])

    def _link_levels(self, numbers: list[int | None], links: tuple[str, ...]) -> None:
        children = iter(numbers[1:])
        for number in numbers:
            if number is None:
                continue
            for link in links:
                child = self.nodes[number][link] = next(children, None)
                if child is not None and "parent" in self.fields:
                    self.nodes[child]["parent"] = number

    def _n_ary(self, values: list[Any]) -> None:
        """Each null starts the children of the next node, level by level."""
        root = self.add(values[0])
        parents = -1
        for value in values[1:]:
            if value is None:
                parents += 1
            elif parents < 0 or root + parents >= len(self.nodes):
                raise IndexError
            else:
                self.nodes[root + parents]["children"].append(self.add(value))

    def _graph(self, values: list[Any]) -> None:
        numbers = {value: self.add(value) for value in range(1, len(values) + 1)}
        for number, neighbors in zip(numbers.values(), values, strict=True):
            self.nodes[number]["neighbors"] = [numbers[value] for value in neighbors]

    def _random(self, values: list[Any]) -> None:
        numbers = dict(enumerate(self.chain([pair[0] for pair in values])))
        for number, pair in zip(numbers.values(), values, strict=True):
            self.nodes[number]["random"] = None if pair[1] is None else numbers[pair[1]]

    def _multilevel(self, values: list[Any]) -> None:
        """A null ends a level, and each further null moves the next level one node along."""
        above: list[int] = []
        at = 0
        while at < len(values):
            nulls = 0
            while at < len(values) and values[at] is None:
                nulls, at = nulls + 1, at + 1
            start = at
            while at < len(values) and values[at] is not None:
                at += 1
            level = self.chain(values[start:at])
            if above and level:
                self.nodes[above[nulls - 1]]["child"] = level[0]
            above = level
