"""Writes LeetCode's `Node` class, whose fields depend on the problem, for C++ and Java."""

from judge.model.shape import LIST_FIELDS, NODE_FIELDS, NodeKind


def cpp_node(kind: NodeKind) -> str:
    fields = _typed_fields(kind, boolean="bool", link="Node *", links="std::vector<Node *>")
    members = " ".join(f"{written} {name};" for written, name in fields)
    parameters = ", ".join(f"{written} _{name} = {{}}" for written, name in fields)
    initializers = ", ".join(f"{name}(_{name})" for _, name in fields)
    return f"struct Node {{ {members} Node({parameters}) : {initializers} {{}} }};"


def java_node(kind: NodeKind) -> str:
    fields = _typed_fields(kind, boolean="boolean", link="Node", links="java.util.List<Node>")
    lines = ["public class Node {"]
    for written, name in fields:
        initial = " = new java.util.ArrayList<>()" if name in LIST_FIELDS else ""
        lines.append(f"    public {written} {name}{initial};")
    for count in range(len(fields) + 1):
        parameters = ", ".join(f"{written} {name}" for written, name in fields[:count])
        body = " ".join(f"this.{name} = {name};" for _, name in fields[:count])
        lines.append(f"    public Node({parameters}) {{ {body} }}")
    return "\n".join([*lines, "}\n"])


def _typed_fields(kind: NodeKind, *, boolean: str, link: str, links: str) -> list[tuple[str, str]]:
    types = dict.fromkeys(LIST_FIELDS, links)
    types |= {"val": boolean if kind is NodeKind.QUAD else "int", "isLeaf": boolean}
    return [(types.get(name, link), name) for name in NODE_FIELDS[kind]]
