"""Explains a wrong call in a constraints.py: its line, what is wrong, and how to write it."""

import os
import re
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from judge.model.errors import InputError, suggestion

_OWN_FOLDER = os.path.dirname(os.path.dirname(__file__))
# What people call a method when they guess, where the spelling alone would not lead to it.
_SYNONYMS = {
    "ints": "array list vector integers numbers",
    "int": "integer number randint long",
    "string": "str text line",
    "float": "real double",
    "choice": "char bool enum one_of",
    "newline": "endl nl eoln",
    "require": "assume ensure check",
    "rows": "pairs points queries tuples table",
    "tests": "cases testcases",
    "word": "regex pattern token",
    "witness": "hidden plant",
}


class Misuse(InputError):
    """A method of `i` was called wrongly. `explained` adds the line and the method's usage."""


def explained(error: Exception, declaration: object) -> InputError | None:
    """Rewords an error that a wrong call caused. Returns None for one in the user's own code."""
    place, method, raised_here = "constraints.py", "", False
    trace = error.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        was_here, raised_here = raised_here, _is_own(code)
        if not raised_here:
            place, method = f"{os.path.basename(code.co_filename)}:{trace.tb_lineno}", ""
        elif not was_here:
            method = code.co_name
        trace = trace.tb_next

    kind = type(declaration)
    methods = [name for name in vars(kind) if not name.startswith("_")]
    wrong_arguments = re.match(rf"{kind.__name__}\.(\w+)\(\) (.*)", str(error))
    if isinstance(error, AttributeError) and isinstance(error.obj, kind):
        return InputError(f"{place}: there is no i.{error.name}; {_nearest(error.name, methods)}")
    if isinstance(error, TypeError) and wrong_arguments:
        method, what = wrong_arguments[1], wrong_arguments[2]
        if what.startswith("takes"):  # Python's own count includes `self`
            what = "got too many arguments"
        cause = f"i.{method} {what}"
    elif isinstance(error, Misuse):
        cause = str(error)
    elif isinstance(error, TypeError) and raised_here and method in methods:
        cause = f"an argument of i.{method} has the wrong type ({error})"
    else:
        return None
    usage = f"; write {_usage(getattr(declaration, method))}" if method in methods else ""
    return InputError(f"{place}: {cause}{usage}")


def _is_own(code: CodeType) -> bool:
    return code.co_filename.startswith(_OWN_FOLDER + os.sep)


def _nearest(name: str | None, methods: list[str]) -> str:
    for method, synonyms in _SYNONYMS.items():
        if name in synonyms.split():
            return f"did you mean {method!r}?"
    return suggestion(name or "", methods)


def _usage(method: Any) -> str:
    from inspect import Parameter, signature

    parts = []
    for each in signature(method).parameters.values():
        if each.kind is Parameter.VAR_KEYWORD:
            parts.append("column=(low, high), ...")
        elif each.default is Parameter.empty:
            parts.append(each.name)
        else:
            parts.append(f"{each.name}={each.default!r}")
    return f"i.{method.__name__}({', '.join(parts)})"


def users_frame(frame: FrameType) -> FrameType:
    """Returns the nearest frame, from this one outwards, that runs the user's code."""
    while _is_own(frame.f_code) and frame.f_back:
        frame = frame.f_back
    return frame


def quote(file: str, line: int) -> str:
    """Returns a line of a source file, with its place."""
    from linecache import getline

    place = f"{os.path.basename(file)}:{line}"
    return f"{getline(file, line).strip() or 'the require'} ({place})"


def are_constants(frame: FrameType, low: float, high: float) -> bool:
    """Tells whether the call that a frame is making has these two bounds as constants."""
    for expressions in _adjacent_constants(frame.f_code, frame.f_lineno):
        if [eval(each, frame.f_globals) for each in expressions] == [low, high]:
            return True
    return False


@lru_cache(maxsize=64)
def _adjacent_constants(code: CodeType, line: int) -> list[list[CodeType]]:
    """Compiles each two neighbouring arguments at a line that depend on no variable."""
    import ast
    from itertools import pairwise

    variables = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
    arithmetic = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load)

    def is_constant(node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            return node.id not in variables
        return isinstance(node, arithmetic) and all(map(is_constant, ast.iter_child_nodes(node)))

    pairs = []
    for call in _calls(code.co_filename):
        if call.lineno <= line <= call.end_lineno:
            tuples = [node.elts for node in ast.walk(call) if isinstance(node, ast.Tuple)]
            for nodes in (call.args, *tuples):
                pairs += [pair for pair in pairwise(nodes) if all(map(is_constant, pair))]
    return [[compile(ast.Expression(node), "", "eval") for node in pair] for pair in pairs]


@lru_cache(maxsize=4)
def declared_names(file: str) -> frozenset[str]:
    """Returns the names that a source file gives to its calls as their first argument."""
    firsts = (getattr(call.args[0], "value", None) for call in _calls(file) if call.args)
    return frozenset(first for first in firsts if isinstance(first, str))


def _calls(file: str) -> list[Any]:
    import ast
    from linecache import getlines

    tree = ast.parse("".join(getlines(file)))
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
