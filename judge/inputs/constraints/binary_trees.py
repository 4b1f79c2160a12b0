"""Binary trees, written level by level with a null for each missing child."""

from random import Random
from typing import Any, NamedTuple

from judge.inputs.constraints.arrays import Fault, Pattern, Pick


class Branching(NamedTuple):
    """The form of a binary tree: for each node in level order, how many nulls come before it."""

    length: int

    @property
    def low(self) -> int:
        return 0

    @property
    def high(self) -> int:
        return max(self.length - 1, 0)

    def possible(self) -> bool:
        return self.length >= 0

    def within(self, low: int, high: int) -> "Branching":
        return self

    def fault(self, codes: list[int]) -> Fault | None:
        for index, (code, valid) in enumerate(zip(codes, self.repair(codes), strict=True)):
            if code != valid:
                return index, "has no parent"
        return None

    def draw(self, rng: Random, pattern: Pattern) -> list[int]:
        match pattern:
            case Pattern.LEAST | Pattern.EQUAL:  # complete
                return [0] * self.length
            case Pattern.MOST | Pattern.ASCENDING:  # only right children
                return self.repair([1] * self.length)
            case Pattern.DESCENDING:  # only left children
                return [int(node > 1) for node in range(self.length)]
            case Pattern.ALTERNATING:  # a zigzag
                return self.repair([0 if node % 2 else 2 for node in range(self.length)])
        weights = rng.choice(((8, 1, 0, 0), (4, 2, 1, 1), (1, 1, 1, 0)))
        return self.repair(rng.choices(range(4), weights, k=self.length))

    def pick(self, pick: Pick) -> list[int]:
        codes, places = [], 1  # where the next node could go
        for _ in range(self.length):
            codes.append(pick(places))
            places += 1 - codes[-1]
        return codes

    def repair(self, codes: list[int]) -> list[int]:
        valid, places = [], 1
        for code in codes:
            nulls = 0 if code < 0 else code if code < places else places - 1
            valid.append(nulls)
            places += 1 - nulls
        return valid


def level_order(nulls: list[int], values: list[int], *, search: bool) -> list[int | None]:
    """Lays a tree out. The values of a search tree are given from left to right."""
    if search:
        by_node = dict(zip(left_to_right(nulls), values, strict=True))
        values = [by_node[node] for node in range(len(values))]
    listed: list[int | None] = []
    for count, value in zip(nulls, values, strict=True):
        listed += [None] * count
        listed.append(value)
    return listed


def nulls_and_nodes(listed: list[Any], null: object) -> tuple[list[int], list[int]]:
    """Returns how many nulls come before each node of a laid-out tree, and each node's index."""
    nodes = [index for index, item in enumerate(listed) if item != null]
    return [index - before - 1 for before, index in zip([-1, *nodes], nodes, strict=False)], nodes


def left_to_right(nulls: list[int]) -> list[int]:
    """Returns the nodes, numbered in level order, as an in-order walk meets them."""
    children: dict[int, int] = {}  # by place: twice the parent, and 1 more on the right
    place = -1
    for node, count in enumerate(nulls[1:], 1):
        place += count + 1
        children[place] = node
    order: list[int] = []
    stack: list[int] = []
    current = 0 if nulls else None
    while stack or current is not None:
        while current is not None:
            stack.append(current)
            current = children.get(2 * current)
        order.append(stack.pop())
        current = children.get(2 * order[-1] + 1)
    return order
