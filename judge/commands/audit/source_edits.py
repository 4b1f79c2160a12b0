"""Small changes to Python source: a comparison, an operator or a constant. Pure; runs nothing."""

import ast
import warnings
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

_SWAPS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitXor: (ast.BitOr,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.USub: (ast.UAdd,),
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_SETTINGS = ("setrecursionlimit", "stack_size", "lru_cache")  # their numbers are not the algorithm


class Edit(NamedTuple):
    line: int
    before: str
    after: str
    source: bytes  # of the whole changed file


class _Change(NamedTuple):
    node: ast.AST
    field: str
    value: Any
    shown: ast.expr | ast.stmt  # the node, or its parent if the node says too little


class Edits:
    """The mutations of a source, shuffled with a fixed seed so the first few are a fair sample."""

    def __init__(self, source: bytes) -> None:
        with warnings.catch_warnings(action="ignore"):
            self._tree = ast.parse(source)
        self._changes = list(_changes(self._tree))
        Random(0).shuffle(self._changes)

    def __len__(self) -> int:
        return len(self._changes)

    def __iter__(self) -> Iterator[Edit]:
        for node, field, value, shown in self._changes:
            original, before = getattr(node, field), _first_line(shown)
            setattr(node, field, value)
            edit = Edit(shown.lineno, before, _first_line(shown), ast.unparse(self._tree).encode())
            setattr(node, field, original)
            yield edit


def _changes(parent: ast.AST) -> Iterator[_Change]:
    for node in ast.iter_child_nodes(parent):
        if _is_scaffolding(node):
            continue
        if isinstance(node, ast.BinOp | ast.BoolOp | ast.UnaryOp | ast.AugAssign):
            for other in _SWAPS.get(type(node.op), ()):
                yield _Change(node, "op", other(), node)
        elif isinstance(node, ast.Compare):
            for at, operator in enumerate(node.ops):
                for other in _SWAPS.get(type(operator), ()):
                    yield _Change(node, "ops", [*node.ops[:at], other(), *node.ops[at + 1 :]], node)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            if opposite := _OPPOSITES.get(node.func.id):
                yield _Change(node.func, "id", opposite, node)
        elif isinstance(node, ast.Constant) and isinstance(value := node.value, int):
            shown = parent if isinstance(parent, ast.expr | ast.stmt) else node
            for number in [not value] if isinstance(value, bool) else [value + 1, value - 1]:
                yield _Change(node, "value", number, shown)
        yield from _changes(node)


def _is_scaffolding(node: ast.AST) -> bool:
    match node:
        case ast.Assert() | ast.arg() | ast.Compare(left=ast.Name(id="__name__")):
            return True
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in _SETTINGS
    return False


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]
