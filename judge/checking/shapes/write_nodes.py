"""Writes the nodes that a solution returned as LeetCode writes them."""

from typing import Any

from judge.checking.compare.literals import write
from judge.checking.compare.site_answers import INNER_QUAD_NODE
from judge.checking.shapes.build_nodes import Node
from judge.checking.shapes.steps import BadStructure
from judge.model.shape import NODE_FIELDS, NodeKind

_CYCLE = "a list or tree with a cycle"


def structure_text(kind: NodeKind, nodes: list[Node], first: int | None) -> bytes:
    """Writes all that can be reached from a node. Raises BadStructure."""
    if first is None:
        return b"[]"
    if kind is NodeKind.NEXT:
        return _levels_by_next(nodes, first)
    if kind is NodeKind.QUAD:
        return _quad(nodes, first)
    writers = {
        NodeKind.TREE: _binary,
        NodeKind.PARENT: _binary,
        NodeKind.N_ARY: _n_ary,
        NodeKind.GRAPH: _graph,
        NodeKind.RANDOM: _random,
    }
    return write(writers.get(kind, _list)(nodes, first))


def ring_text(nodes: list[Node], first: int | None, forward: str, backward: str = "") -> bytes:
    """Writes a circular list once round. Raises BadStructure."""
    if first is None:
        return b"[]"
    order = _follow(nodes, first, forward, end=first)
    if backward and [nodes[each][backward] for each in order] != order[-1:] + order[:-1]:
        raise BadStructure(f"a list with a wrong `{backward}` pointer")
    return write([nodes[each]["val"] for each in order])


def _follow(nodes: list[Node], first: int, link: str, end: int | None = None) -> list[int]:
    order = [first]
    while (following := nodes[order[-1]][link]) != end:
        if following is None:
            raise BadStructure("a list that is not circular")
        if len(order) > len(nodes):
            raise BadStructure(_CYCLE)
        order.append(following)
    return order


def _list(nodes: list[Node], first: int) -> list[Any]:
    order = _follow(nodes, first, "next")
    for before, number in zip([None, *order], order, strict=False):
        node = nodes[number]
        if node.get("prev", before) != before:
            raise BadStructure(f"a list with a wrong `prev` at {node['val']}")
        if node.get("child") is not None:
            raise BadStructure(f"a list with a `child` left at {node['val']}")
    return [nodes[each]["val"] for each in order]


def _random(nodes: list[Node], first: int) -> list[Any]:
    order = _follow(nodes, first, "next")
    places: dict[int | None, int | None] = {number: at for at, number in enumerate(order)}
    places[None] = None
    if any(nodes[each]["random"] not in places for each in order):
        raise BadStructure("a `random` that points outside the list")
    return [[nodes[each]["val"], places[nodes[each]["random"]]] for each in order]


def _level_order(nodes: list[Node], first: int, links: tuple[str, ...]) -> list[Node | None]:
    order: list[Node | None] = [nodes[first]]
    for node in order:
        if node is not None:
            order += (None if node[link] is None else nodes[node[link]] for link in links)
        # A tree may share its subtrees, so a node met twice proves nothing by itself.
        if len(order) > len(links) * len(nodes) + 100_000:
            raise BadStructure(_CYCLE)
    while order[-1] is None:
        order.pop()
    return order


def _binary(nodes: list[Node], first: int) -> list[Any]:
    order = _level_order(nodes, first, ("left", "right"))
    if "parent" in nodes[first]:
        parents = {node[link]: node for node in order if node for link in ("left", "right")}
        parents.pop(None, None)
        is_right = (nodes[nodes[child]["parent"] or 0] is node for child, node in parents.items())
        if nodes[first]["parent"] is not None or not all(is_right):
            raise BadStructure("a tree with a wrong `parent`")
    return [node and node["val"] for node in order]


def _quad(nodes: list[Node], first: int) -> bytes:
    """Writes `_` for the value of an inner node, which may be anything."""
    words = []
    for node in _level_order(nodes, first, NODE_FIELDS[NodeKind.QUAD][2:]):
        if node is None:
            words.append(b"null")
        else:
            words.append(b"[1,%d]" % bool(node["val"]) if node["isLeaf"] else INNER_QUAD_NODE)
    return b"[" + b",".join(words) + b"]"


def _n_ary(nodes: list[Node], first: int) -> list[Any]:
    values, order = [nodes[first]["val"]], [first]
    for number in order:
        children = nodes[number]["children"] or []
        values += [None, *(nodes[child]["val"] for child in children)]
        order += children
        if len(order) > len(nodes):
            raise BadStructure(_CYCLE)
    while values[-1] is None:
        values.pop()
    return values


def _graph(nodes: list[Node], first: int) -> list[Any]:
    order, seen = [first], {first}
    for number in order:
        unseen = set(nodes[number]["neighbors"] or ()) - seen
        order += unseen
        seen |= unseen
    reached = sorted((nodes[each] for each in order), key=lambda node: node["val"])
    if [node["val"] for node in reached] != list(range(1, len(reached) + 1)):
        raise BadStructure("a graph whose values are not 1 to n, once each")
    if nodes[first]["val"] != 1:
        raise BadStructure("a node other than the graph's first")
    return [[nodes[each]["val"] for each in node["neighbors"] or ()] for node in reached]


def _levels_by_next(nodes: list[Node], first: int) -> bytes:
    """Follows `next` along each level, and ends each with `#`."""
    words: list[bytes] = []
    start: int | None = first
    while start is not None:
        level = [nodes[each] for each in _follow(nodes, start, "next")]
        words += [*(write(node["val"]) for node in level), b"#"]
        if len(words) > 2 * len(nodes):
            raise BadStructure(_CYCLE)
        children = (node[link] for node in level for link in ("left", "right"))
        start = next((child for child in children if child is not None), None)
    return b"[" + b",".join(words) + b"]"
