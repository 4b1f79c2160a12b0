"""Works out a function problem's parameters and types from its files, running none of them."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum, auto
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from judge.checking.compare.function_values import parse_arguments
from judge.checking.compare.literals import read_result
from judge.languages import signatures
from judge.languages.python_source import REFUSED
from judge.loaders.case_files import CaseFinder, in_order
from judge.loaders.case_labels import without_labels
from judge.loaders.function_problem import first_arguments, with_functions
from judge.loaders.problem_toml import Settings
from judge.loaders.reader import Reader
from judge.model.errors import InputError
from judge.model.problem import Case, Solution

_MOST_CASES, _LARGEST_CASE_BYTES = 200, 1 << 16
_UNNAMED_FUNCTION = "solve"


class Base(IntEnum):
    """A scalar type. If the cases show two types for one value, the later member is chosen.

    The members are ordered so that the later one can hold both.
    """

    UNKNOWN = auto()
    BOOL = auto()
    INT = auto()
    LONG = auto()  # any integer whose width has not been declared
    FLOAT = auto()
    CHAR = auto()
    STRING = auto()
    LIST_NODE = auto()
    TREE_NODE = auto()
    VOID = auto()


class Kind(NamedTuple):
    base: Base = Base.UNKNOWN
    depth: int = 0  # how many lists it lies in


class Parameter(NamedTuple):
    name: str = ""
    kind: Kind = Kind()


class Signature(NamedTuple):
    function: str
    parameters: tuple[Parameter, ...] = ()
    result: Kind = Kind()
    in_class: bool = False  # a method of `Solution`, as on LeetCode


_TYPE_WORDS = {
    Base.BOOL: "bool boolean",
    Base.INT: "int integer short int32_t i32",
    Base.LONG: "long ll int64_t uint64_t unsigned size_t int64 i64",
    Base.FLOAT: "float double float64 f64",
    Base.CHAR: "char character byte",
    Base.STRING: "str string",
    Base.LIST_NODE: "listnode",
    Base.TREE_NODE: "treenode",
    Base.VOID: "void unit",
}
_LIST_WORDS = ("vector", "vec", "list", "arraylist", "sequence", "tuple", "array", "deque")
_CONSTRAINT_KINDS = {
    "int": Kind(Base.LONG),
    "float": Kind(Base.FLOAT),
    "choice": Kind(),
    **dict.fromkeys(("string", "word"), Kind(Base.STRING)),
    **dict.fromkeys(("later", "tests"), Kind(Base.LONG)),
    "binary_tree": Kind(Base.TREE_NODE),
    "floats": Kind(Base.FLOAT, 1),
    **dict.fromkeys(("grid", "strings", "words"), Kind(Base.STRING, 1)),
    **dict.fromkeys(("ints", "permutation"), Kind(Base.LONG, 1)),
    **dict.fromkeys(("matrix", "tree", "graph", "rows"), Kind(Base.LONG, 2)),
}


def problem_signature(
    reader: Reader, settings: Settings, solutions: Sequence[Path], case_folder: Path
) -> Signature | None:
    """Returns the signature that a new solution needs; None if it is to be a program."""
    # The reference is the likeliest to have the statement's own names.
    paths = sorted(solutions, key=lambda path: settings.reference not in (path.name, path.stem))
    function = settings.function or _inferred_function(reader, settings, paths, case_folder)
    if not function:
        return None
    found = find_signature(reader, function, paths, case_folder)
    # Without the setting, only a method of `Solution` is called in Python and C++.
    return found if settings.function or function == "solution" else found._replace(in_class=True)


def _inferred_function(
    reader: Reader, settings: Settings, paths: Sequence[Path], case_folder: Path
) -> str | None:
    """Names the function that a run would call or, before any solution, that the cases need."""
    cases = _small_cases(reader, case_folder)
    for path in paths:
        with suppress(InputError):
            [solution], _ = with_functions((Solution(reader.program(path), ()),), cases, settings)
            if solution.program.function and not solution.program.shape.is_class:
                return solution.program.function
    values, labels = first_arguments(cases)
    return _UNNAMED_FUNCTION if not paths and len(labels) == len(values) > 0 else None


def find_signature(
    reader: Reader, function: str, solutions: Sequence[Path], case_folder: Path
) -> Signature:
    """Infers a signature. Each name and type comes from the first source that has it.

    The sources are the solutions, the constraints and the cases. Unreadable files are skipped.
    """
    declared = list(_from_solutions(reader, function, solutions))
    seen = list(_from_cases(function, _small_cases(reader, case_folder)))
    stated = list(_from_constraints(reader, function, case_folder / "constraints.py"))
    count = next((len(each.parameters) for each in (*seen, *stated, *declared)), 0)
    # A solution may have more parameters, with defaults, for its own recursion.
    known = [each for each in declared if len(each.parameters) >= count]
    known += [each for each in (*stated, *seen) if len(each.parameters) == count]
    parameters: list[Parameter] = []
    for place in range(count):
        views = [each.parameters[place] for each in known]
        free = {view.name for view in views} - {earlier.name for earlier in parameters}
        names = (view.name for view in views if view.name in free and view.name.isidentifier())
        kind = _first_known(view.kind for view in views)
        parameters.append(Parameter(next(names, f"arg{place + 1}"), kind))
    result = _first_known(each.result for each in known)
    return Signature(function, tuple(parameters), result, bool(declared) and declared[0].in_class)


def _first_known(kinds: Iterable[Kind]) -> Kind:
    listed = list(kinds)
    known = (kind for kind in listed if kind.base is not Base.UNKNOWN)
    return next(known, max(listed, default=Kind()))


def _from_solutions(reader: Reader, function: str, paths: Sequence[Path]) -> Iterator[Signature]:
    for path in paths:
        with suppress(InputError):
            program = reader.program(path, function=function)
            if found := signatures.signature(program):
                family = program.language.family
                yield Signature(
                    function,
                    tuple(
                        Parameter(each.name, _declared(each.type, family))
                        for each in found.parameters
                        if not each.optional
                    ),
                    _declared(found.returns, family),
                    # On the JVM every function is in a class, whichever site the problem is from.
                    in_class=found.owner == "Solution" and family not in ("java", "kotlin"),
                )


def _declared(written: str | None, family: str) -> Kind:
    kind = _named_kind("void" if written in ("None", "()") else written or "")
    is_unbounded = kind.base is Base.INT and family in ("python", "javascript", "go")
    return kind._replace(base=Base.LONG) if is_unbounded else kind


def _named_kind(written: str) -> Kind:
    """Parses a type as any of the languages writes it."""
    words = re.findall(r"\w+", re.sub(r"\BArray\b", " array", written).lower())  # as in IntArray
    bases = (base for base, names in _TYPE_WORDS.items() if set(names.split()) & set(words))
    if {"dict", "map", "unordered_map", "pair"} & set(words):
        return Kind()
    depth = sum(word in _LIST_WORDS for word in words) + written.count("[]")
    return Kind(max(bases, default=Base.UNKNOWN), depth)


def _from_constraints(reader: Reader, function: str, path: Path) -> Iterator[Signature]:
    """Reads a parameter from each call in constraints.py, assuming no loop or branch."""
    with suppress(InputError, *REFUSED):
        module = _parsed(reader.text(path))
        hidden = set(_inside_witnesses(module))
        calls = [
            ((node.lineno, node.col_offset), str(node.args[0].value), _kind(node.func.attr, node))
            for node in ast.walk(module)
            if isinstance(node, ast.Call)
            and node not in hidden
            and isinstance(node.func, ast.Attribute)
            and node.func.attr in _CONSTRAINT_KINDS
            and node.args
            and isinstance(node.args[0], ast.Constant)
        ]
        if parameters := [Parameter(name, kind) for _, name, kind in sorted(calls)]:
            yield Signature(function, tuple(parameters))


def _kind(method: str, call: ast.Call) -> Kind:
    """Returns the type of the argument that a call in constraints.py declares."""
    kind = _CONSTRAINT_KINDS[method]
    keywords = {each.arg: each.value for each in call.keywords}
    if getattr(keywords.get("chars"), "value", False):
        return Kind(Base.CHAR, kind.depth + 1)
    if method == "rows":
        columns = [keywords[name] for name in keywords.keys() - {"distinct", "sorted", "until"}]
        if not all(isinstance(column, ast.Tuple) for column in columns):
            return Kind(depth=2)  # options or words, whose type the cases may show
    return kind


def _inside_witnesses(module: ast.Module) -> Iterator[ast.AST]:
    """Yields the nodes of each function that is passed to `i.witness`."""
    functions = {node.name: node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "witness":
            for build in node.args:
                yield from ast.walk(functions.get(getattr(build, "id", ""), build))


def _parsed(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def _small_cases(reader: Reader, folder: Path) -> list[Case]:
    with suppress(InputError):
        cases = in_order(CaseFinder(reader).under(folder)) if folder.is_dir() else ()
        small = (case for case in cases if case.input.size <= _LARGEST_CASE_BYTES)
        return list(map(without_labels, islice(small, _MOST_CASES)))
    return []


def _from_cases(function: str, cases: Sequence[Case]) -> Iterator[Signature]:
    calls: list[list[object]] = []
    results: list[object] = []
    for case in cases:
        with suppress(ValueError):
            calls.append(parse_arguments(case.input.read()))
            if case.answer and case.answer.size <= _LARGEST_CASE_BYTES:
                results.append(read_result(case.answer.read()))
    if calls:
        places = zip(*(call for call in calls if len(call) == len(calls[0])), strict=True)
        labels = first_arguments(cases)[1]
        names = labels if len(labels) == len(calls[0]) else [""] * len(calls[0])
        parameters = tuple(map(Parameter, names, map(_kind_of, places)))
        yield Signature(function, parameters, _kind_of(results))


def _kind_of(values: Sequence[object]) -> Kind:
    """Returns the narrowest type that holds all of these values."""
    depth = 0
    while lists := [value for value in values if isinstance(value, list)]:
        values, depth = [item for each in lists for item in each], depth + 1
    by_type: dict[type, Base] = {
        bool: Base.BOOL,
        int: Base.LONG,
        float: Base.FLOAT,
        str: Base.STRING,
    }
    bases = (by_type.get(type(value), Base.UNKNOWN) for value in values)
    return Kind(max(bases, default=Base.UNKNOWN), depth)
