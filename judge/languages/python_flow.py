"""Which parts of a Python source can run, found without running it."""

import ast
import warnings
from collections.abc import Collection

from judge.languages.python_source import REFUSED, text_of

_LOOKUPS = frozenset(("globals", "locals", "vars", "getattr", "eval", "exec", "__subclasses__"))
_EXITS = ("exit", "quit", "sys.exit", "os._exit")


def running_code(source: bytes, called: Collection[str], *, is_main: bool) -> bytes:
    """Returns the imports that can run, and the `module.name` uses beside them, one a line.

    `called` are the names that other code may call. A source that does not parse is returned whole.
    """
    if (module := _parse(source)) is None:
        return source
    used = {*called, "Solution"}
    lines = []
    changes_path = b"sys.path" in source  # then the lines that tell how are kept too
    uncalled: list[ast.FunctionDef | ast.AsyncFunctionDef] = []
    waiting: list[ast.AST] = [module]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Import | ast.ImportFrom):
            lines.append(ast.unparse(node))
        elif changes_path and isinstance(node, ast.Expr | ast.Assign | ast.AugAssign):
            if "sys.path" in (line := ast.unparse(node)) or "__file__" in line:
                lines.append(line)
        elif isinstance(node, ast.Name):
            used.add(node.id)
        elif isinstance(node, ast.Attribute):
            used.add(node.attr)
            if isinstance(node.value, ast.Name):
                lines.append(f"{node.value.id}.{node.attr}")
        for child in _children(node, is_main):
            if _runs_only_if_named(child, node):
                assert isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef)
                uncalled.append(child)
            else:
                waiting.append(child)
        if not waiting:
            waiting = [each for each in uncalled if each.name in used or used & _LOOKUPS]
            uncalled = [each for each in uncalled if each not in waiting]
    return "\n".join(lines).encode()


def only_defines(source: bytes) -> bool:
    """Tests whether running a source would only import modules and define names."""
    if (module := _parse(source)) is None:
        return False
    for statement in module.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            continue
        if isinstance(statement, ast.Expr) and not isinstance(statement.value, ast.Constant):
            return False
        for node in ast.walk(statement):
            is_helper = isinstance(node, ast.alias) and node.name.startswith("_")
            if is_helper or isinstance(node, ast.Call | ast.Raise | ast.Assert | ast.While):
                return False
    return True


def _parse(source: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text_of(source))
    except REFUSED:
        return None


def _runs_only_if_named(node: ast.AST, parent: ast.AST) -> bool:
    """Tests whether a node is a function that runs only if other code mentions its name.

    A decorator or a base class may call a function without its name.
    """
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return False
    is_inherited = isinstance(parent, ast.ClassDef) and bool(parent.bases)
    return not (node.decorator_list or node.name.startswith("__") or is_inherited)


def _children(node: ast.AST, is_main: bool) -> list[ast.AST]:
    """Returns a node's children, without a branch that is never taken or code after an exit."""
    dead = ""
    if isinstance(node, ast.If | ast.While) and (truth := _truth(node.test, is_main)) is not None:
        dead = "orelse" if truth else "body"
    children = []
    for field, value in ast.iter_fields(node):
        for child in () if field == dead else value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                children.append(child)
                if _leaves_block(child):
                    break
    return children


def _truth(test: ast.expr, is_main: bool) -> bool | None:
    """Returns the value of a condition that is always the same, and otherwise None."""
    match test:
        case ast.Constant(value=value):
            return bool(value)
        case ast.Name(id="TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"):
            return False
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            truth = _truth(operand, is_main)
            return None if truth is None else not truth
        case ast.BoolOp(op=ast.And(), values=values):
            return False if any(_truth(value, is_main) is False for value in values) else None
        case ast.Compare(
            left=ast.Name(id="__name__"), ops=[ast.Eq()], comparators=[ast.Constant("__main__")]
        ):
            return None if is_main else False
    return None


def _leaves_block(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return ast.unparse(node.value.func) in _EXITS
    return isinstance(node, ast.Return | ast.Raise | ast.Break | ast.Continue)
