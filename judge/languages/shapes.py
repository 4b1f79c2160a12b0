"""Derives a program's `Shape` from the signatures in its source."""

import re

from judge.languages.python_source import text_of
from judge.languages.signatures import Signature, class_methods, signature, uncommented
from judge.model.program import Program
from judge.model.shape import CODEC_METHODS, NodeKind, Role, Shape, plain_name

_NODE_TYPE = r"\b_?(ListNode|TreeNode|Node)\b"
_NODE_ALIAS = r"(?m)(?:^|\busing\s+)Node\s*=|\btypedef\b[^;{}]*\bNode\s*;(?<!struct Node Node;)"
_LIST_TYPE = r"\[\]|\b(?:[Ll]ist|vector|Vec|Array|ArrayList|MutableList|Sequence)\s*[<\[]"
_NODE_NAME = r"(?:root|head)[A-Z\d]?|l(?:ist)?\d"
_VOID = ("void", "None", "Unit", "()")
# The first of these whose fields are all mentioned is the kind of a `Node`.
_KINDS_BY_FIELDS = (
    (NodeKind.QUAD, {"isleaf"}),
    (NodeKind.GRAPH, {"neighbors"}),
    (NodeKind.N_ARY, {"children"}),
    (NodeKind.RANDOM, {"random", "next"}),
    (NodeKind.MULTILEVEL, {"child", "next"}),
    (NodeKind.PARENT, {"parent"}),
    (NodeKind.NEXT, {"left", "next"}),
    (NodeKind.TREE, {"left"}),
    (NodeKind.DOUBLY, {"prev", "next"}),
    (NodeKind.LIST, {"next"}),
)
# LeetCode's own functions, whose solutions need not mention every field.
_KINDS_BY_FUNCTION = {
    "clonegraph": NodeKind.GRAPH,
    "clonetree": NodeKind.N_ARY,
    "connect": NodeKind.NEXT,
    "construct": NodeKind.QUAD,
    "copyrandomlist": NodeKind.RANDOM,
}
FAMILIES_WITH_SOLUTION_CLASS = ("python", "cpp", "java")  # LeetCode has no free function in these


def shape_of(program: Program) -> Shape:
    """Describes the function or class that `program.function` names."""
    name = program.function or ""
    if methods := class_methods(program, name):
        counts = [(key, len(each.parameters)) for key in methods for each in methods[key]]
        shape = Shape(plain_name(name), is_class=True, methods=tuple(counts), shares_process=True)
        encoders = [pair[0] for pair in CODEC_METHODS]
        for method, signatures in methods.items():
            if plain_name(method) in encoders and name == "Codec":
                return _with_nodes(shape, program, signatures[0])
        return shape
    if not (found := signature(program)):
        return Shape(plain_name(name))
    is_in_solution = found.owner.rpartition("$")[2] == "Solution"
    is_leetcode = is_in_solution or program.language.family not in FAMILIES_WITH_SOLUTION_CLASS
    shape = Shape(
        plain_name(name),
        tuple(_role(parameter.type) for parameter in found.parameters if not parameter.optional),
        _role(found.returns),
        shares_process=is_leetcode and name != "solution",
        is_unsized=program.language.family == "c"
        and "*" in (found.returns or "")
        and b"returnSize" not in program.source,
    )
    return _with_nodes(shape, program, found)


def untyped_node(program: Program) -> str | None:
    """Names a parameter that is evidently a list or a tree, but would be given an array."""
    if program.shape.is_class or not (found := signature(program)):
        return None
    for name, written in ((each.name, each.type) for each in found.parameters):
        if not written and re.fullmatch(_NODE_NAME, name):
            code = uncommented(program)
            is_built = re.search(rf"\b{name}\s*=\s*(?:new\b|\w*(?:Node|[Bb]uild|[Mm]ake))", code)
            if not is_built and re.search(rf"\b{name}\??\.(?:val|next|left|right)\b(?!\()", code):
                return name
    return None


def _role(written: str | None) -> Role:
    if written in _VOID:
        return Role.VOID
    if not written or not re.search(_NODE_TYPE, written):
        return Role.VALUE
    return Role.NODES if re.search(_LIST_TYPE, written) else Role.NODE


def _with_nodes(shape: Shape, program: Program, found: Signature) -> Shape:
    written = [*(parameter.type for parameter in found.parameters), found.returns]
    types = re.findall(_NODE_TYPE, " ".join(filter(None, written)))
    if not types:
        return shape
    if types[0] != "Node":
        kind = NodeKind.LIST if types[0] == "ListNode" else NodeKind.TREE
        return shape._replace(node_type=types[0], node_kind=kind)
    if re.search(_NODE_ALIAS, uncommented(program)):
        return shape  # the solution's own name for another type, which its driver reads as that
    return shape._replace(node_type="Node", node_kind=_node_kind(program, shape.name))


def _node_kind(program: Program, function: str) -> NodeKind:
    """Tells the kind of `Node` from its definition, even in a comment, or else from its uses."""
    text = text_of(program.source)
    definition = re.search(
        r"(?s)\b(?:class|struct|function|type)\s+_?Node\s*[({:s].*?"
        r"(?=\*/|\"\"\"|'''|\b(?:class|impl)\s+\w|\bfunc\s|\bvar \w+ = function|\Z)",
        text,
    )
    defined = re.findall(r"\w+", definition[0]) if definition else []
    used = re.findall(r"(?:\.|->)\s*(\w+)", uncommented(program))
    for words, fallback in ((defined, _KINDS_BY_FUNCTION.get(function)), (used, None)):
        fields = set(map(plain_name, words))
        kinds = (kind for kind, telling in _KINDS_BY_FIELDS if telling <= fields)
        if kind := next(kinds, fallback):
            return kind
    return NodeKind.N_ARY
