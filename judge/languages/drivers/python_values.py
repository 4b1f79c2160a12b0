"""Turns a case's JSON into a Python function's arguments, and its result into JSON.

It is staged beside the driver, and keeps to Python 3.8 as that does.
"""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def convert_all(values: list[Any], types: list[str], namespace: dict[str, Any]) -> None:
    for place, kind in enumerate(types[: len(values)]):
        if "Node" in kind or "float" in kind:
            values[place] = _convert(values[place], kind, namespace)


def _convert(value: Any, declared: str, namespace: dict[str, Any]) -> Any:
    if "Node" not in declared:
        if isinstance(value, list):
            value[:] = [_convert(item, declared, namespace) for item in value]
        return float(value) if type(value) is int and "int" not in declared else value
    if not isinstance(value, list):
        if value is not None and ("ListNode" in declared or "TreeNode" in declared):
            raise TypeError(f"the function takes a list or tree, but the case has {value!r:.40}")
        return value
    outer, bracket, inner = declared.partition("[")
    if bracket and outer.endswith(("List", "list", "Sequence")):
        return [_convert(item, inner, namespace) for item in value]
    if bracket:  # Optional[...]
        return _convert(value, inner, namespace)
    if "ListNode" in declared:
        return _linked_list(value, namespace["ListNode"])
    return _tree(value, namespace["TreeNode"]) if "TreeNode" in declared else value


def _linked_list(values: list[Any], make: Callable[[Any], Any]) -> Any:
    head = None
    for value in reversed(values):
        node = make(value)
        node.next, head = head, node
    return head


def _tree(values: list[Any], make: Callable[[Any], Any]) -> Any:
    nodes = [None if value is None else make(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def with_empty_nodes(result: Any) -> Any:
    """Replaces None with `[]`, which is how a case writes an empty list or tree."""
    if isinstance(result, list):
        return [[] if item is None else item for item in result]
    return [] if result is None else result


def as_json(value: Any) -> Any:
    if hasattr(value, "val") and (hasattr(value, "left") or hasattr(value, "next")):
        return _node_values(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if hasattr(value, "__iter__") and not isinstance(value, (bytes, bytearray)):
        return list(value)
    if hasattr(value, "as_integer_ratio"):  # Fraction, Decimal
        return int(value) if value == int(value) else float(value)
    raise TypeError(f"the function returned a {type(value).__name__}, which has no JSON form")


def _node_values(first: Any) -> list[Any]:
    is_tree = hasattr(first, "left")
    queue, seen = [first], set()
    for node in queue:
        if node is not None:
            seen.add(id(node))
            queue += (node.left, node.right) if is_tree else (node.next,)
            # A tree may share its subtrees, so a node met twice proves nothing by itself.
            if len(queue) > 2 * len(seen) + 1_000_000 * is_tree + 2:
                raise ValueError("the returned list or tree has a cycle")
    while queue[-1] is None:
        queue.pop()
    return [None if node is None else node.val for node in queue]


decode = json.JSONDecoder().decode
encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=as_json).encode
