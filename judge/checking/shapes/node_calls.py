"""Calls whose nodes a driver cannot build from their types alone.

The case's arguments tell which it is: a list with a cycle has one more than the function takes,
a shared tail has three more, and a node that is given by its value is no list.
"""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from judge.checking.compare.literals import write
from judge.checking.shapes.build_nodes import Node, NodeTable
from judge.checking.shapes.steps import BadStructure, Script, step, written
from judge.checking.shapes.write_nodes import ring_text, structure_text
from judge.model.shape import NodeKind, Role, Shape

# These take a node by its value, but return a whole tree.
_RETURN_A_TREE = ("flipbinarytree", "movesubtree")

Render = Callable[[Any, list[Node]], bytes]  # from the result, and the nodes after the call


class _Call(NamedTuple):
    arguments: list[Any]  # with nodes as their numbers
    render: Render


def needs_table(shape: Shape, lines: list[bytes]) -> bool:
    """Tests whether a case holds more than the lists and trees that a driver builds itself."""
    if shape.node_type == "Node":
        return True
    if len(lines) != len(shape.parameters):
        return _special_call(shape, len(lines)) is not None and not lines[-1].startswith(b"[")
    if shape.parameters[:1] != (Role.NODE,) or not lines[0].startswith(b"["):
        return False
    for role, line in zip(shape.parameters, lines, strict=True):
        if role is Role.NODE and not line.startswith((b"[", b"null")):
            return True
        if role is Role.NODES and line.count(b"[") == 1 and line.strip(b"[ ]"):
            return True
    return False


def node_script(shape: Shape, values: list[Any]) -> Script:
    """Returns the script of one call on a table of nodes. Raises ValueError."""
    table = NodeTable(shape.node_kind)
    call = (_special_call(shape, len(values)) or _general_call)(shape, table, values)
    return with_table(shape, table, step("function", written(call.arguments)), 1, call.render)


def with_table(shape: Shape, table: NodeTable, steps: bytes, count: int, render: Render) -> Script:
    """Wraps steps, which write `count` lines, in those that make the table and read it back."""
    header = f"#nodes {shape.node_type} {len(table.nodes)} {' '.join(table.fields)}\n"
    rows = b"".join(write(list(node.values())) + b"\n" for node in table.nodes)

    def render_replies(replies: list[bytes]) -> bytes:
        nodes = [dict(zip(table.fields, row, strict=True)) for row in json.loads(replies[-1])]
        return render(json.loads(replies[-2]), nodes)

    return Script(header.encode() + rows + steps + b"#dump\n", count + 1, render_replies)


def _special_call(
    shape: Shape, count: int
) -> Callable[[Shape, NodeTable, list[Any]], _Call] | None:
    """Chooses how to call a function of nodes when the case has another number of arguments."""
    if set(shape.parameters) != {Role.NODE}:
        return None
    counts = shape.node_kind, len(shape.parameters), count
    if counts == (NodeKind.LIST, 1, 2) and shape.returns is not Role.VOID:
        return _cycle
    if counts == (NodeKind.LIST, 2, 5):
        return _shared_tail
    if counts == (NodeKind.TREE, 1, 3):
        return _stray_link
    if counts == (NodeKind.TREE, 3, 2):
        return _cloned_tree
    is_root_hidden = shape.node_type == "Node" or shape.returns is Role.VOID
    return _hidden_root if is_root_hidden and count == len(shape.parameters) + 1 else None


def _general_call(shape: Shape, table: NodeTable, values: list[Any]) -> _Call:
    if len(values) != len(shape.parameters):
        raise ValueError(
            f"the case has {len(values)} arguments, but the function takes {len(shape.parameters)}"
        )
    arguments: list[Any] = []
    by_value = False
    for role, value in zip(shape.parameters, values, strict=True):
        if role is Role.NODE and isinstance(value, list):
            arguments.append(table.build(value))
        elif role is Role.NODE:
            arguments.append(table.find(value))
            by_value = by_value or value is not None
        elif role is Role.NODES and table.nodes:
            arguments.append([table.find(each) for each in _listed(value)])
            by_value = True
        elif role is Role.NODES:  # every node of one tree, with the root anywhere but first
            table.build(_listed(value))
            arguments.append(list(reversed(range(len(table.nodes)))))
        else:
            arguments.append(value)
    if shape.node_kind is NodeKind.LIST and shape.name == "insert":
        if table.nodes:
            table.nodes[-1]["next"] = 0
        return _Call(arguments, lambda result, nodes: ring_text(nodes, result, "next"))
    return _Call(arguments, _renderer(shape, table, by_value=by_value))


def _renderer(shape: Shape, table: NodeTable, *, by_value: bool) -> Render:
    def one(result: int | None, nodes: list[Node]) -> bytes:
        if by_value and shape.name not in _RETURN_A_TREE and shape.returns is not Role.VOID:
            return write(None if result is None else nodes[result]["val"])
        if shape.name == "treetodoublylist":
            return ring_text(nodes, result, "right", "left")
        if "copy" in shape.name or "clone" in shape.name:
            _require_copy(table, result, nodes)
        return structure_text(table.kind, nodes, result)

    def render(result: Any, nodes: list[Node]) -> bytes:
        if shape.returns is Role.NODES:
            return b"[" + b",".join(one(each, nodes) for each in result) + b"]"
        is_changed_node = shape.returns is Role.VOID and shape.parameters[:1] == (Role.NODE,)
        if shape.returns is Role.NODE or is_changed_node:
            return one(result, nodes)
        return write(result)

    return render


def _require_copy(table: NodeTable, result: int | None, nodes: list[Node]) -> None:
    count = len(table.nodes)
    links = [result]
    for node in nodes[count:]:
        for name in table.fields[1:]:
            links += node[name] if isinstance(node[name], list) else [node[name]]
    if any(type(link) is int and link < count for link in links):
        raise BadStructure("nodes of the original, not a copy")
    if nodes[:count] != table.nodes:
        raise BadStructure("a copy that changed the original")


def _hidden_root(shape: Shape, table: NodeTable, values: list[Any]) -> _Call:
    """The function gets only nodes of the structure, which the case gives first."""
    root = table.build(_listed(values[0]))
    arguments = [table.find(value) for value in values[1:]]
    if shape.returns is Role.VOID:
        return _Call(arguments, lambda _, nodes: structure_text(table.kind, nodes, root))
    return _Call(arguments, _renderer(shape, table, by_value=True))


def _cycle(shape: Shape, table: NodeTable, values: list[Any]) -> _Call:
    head, position = table.build(_listed(values[0])), values[1]
    if type(position) is not int or not -1 <= position < len(table.nodes):
        raise ValueError(f"pos is {position}; give an index into the list, or -1 for no cycle")
    if position >= 0:
        table.nodes[-1]["next"] = position

    def render(result: Any, _: list[Node]) -> bytes:
        if shape.returns is not Role.NODE:
            return write(result)
        if result is None:
            return b"no cycle"
        if result >= len(table.nodes):
            raise BadStructure("a node that is not in the list")
        return b"tail connects to node index %d" % result

    return _Call([head], render)


def _shared_tail(_shape: Shape, table: NodeTable, values: list[Any]) -> _Call:
    shared_value, first, second, skip_first, skip_second = values
    first, second = _listed(first), _listed(second)
    are_counts = all(type(skip) is int and skip >= 0 for skip in (skip_first, skip_second))
    if not are_counts or (shared_value and first[skip_first:] != second[skip_second:]):
        raise ValueError("the lists differ after skipA and skipB nodes; correct those counts")
    numbers = table.chain(first)
    tail = numbers[skip_first:] if shared_value else []
    others = table.chain(second[:skip_second] if tail else second)
    if tail and others:
        table.nodes[others[-1]]["next"] = tail[0]

    def render(result: Any, nodes: list[Node]) -> bytes:
        if nodes[: len(table.nodes)] != table.nodes:
            raise BadStructure("lists that were changed")
        if result is None:
            return b"No intersection"
        if [result] != tail[:1]:
            raise BadStructure(f"a '{nodes[result]['val']}' at which the lists do not join")
        return f"Intersected at '{nodes[result]['val']}'".encode()

    return _Call([next(iter(each), None) for each in (numbers, others + tail)], render)


def _stray_link(shape: Shape, table: NodeTable, values: list[Any]) -> _Call:
    """One node's right child is another node of its level."""
    root, source = table.build(_listed(values[0])), table.find(values[1])
    if source is not None:
        table.nodes[source]["right"] = table.find(values[2])
    return _Call([root], _renderer(shape, table, by_value=False))


def _cloned_tree(_shape: Shape, table: NodeTable, values: list[Any]) -> _Call:
    """The function gets a tree, its clone and a node of the first, and finds it in the clone."""
    original, target = table.build(_listed(values[0])), table.find(values[1])
    count = len(table.nodes)
    clone = table.build(values[0])

    def render(result: Any, nodes: list[Node]) -> bytes:
        if result is not None and not count <= result < len(table.nodes):
            raise BadStructure("a node that is not in the clone")
        return write(None if result is None else nodes[result]["val"])

    return _Call([original, clone, target], render)


def _listed(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"the function takes a list or tree, but the case has {value!r:.40}")
    return value
