"""Works out, from the solutions and the stored cases, what a problem's pasted code is called by."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from judge.languages.sources import with_function
from judge.loaders.case_labels import without_labels
from judge.loaders.problem_toml import Settings
from judge.model.errors import InputError
from judge.model.problem import Case, CompareMode, Solution
from judge.model.program import Program
from judge.model.shape import CODEC

_CASES_READ = 8
_SMALL_BYTES = 1 << 16


def with_functions(
    solutions: tuple[Solution, ...], cases: Sequence[Case], settings: Settings
) -> tuple[tuple[Solution, ...], Settings]:
    """Names the function if the settings do not, and tells the solutions how answers are written.

    Raises InputError for a kind of problem that is not supported, or if several functions fit.
    """
    programs = [each.program for each in solutions]
    if settings.input_file or settings.output_file or all(map(_plainly_reads_input, programs)):
        return solutions, settings
    from judge.languages.entry_points import is_pasted

    pasted = [
        program
        for program in programs
        if program.function or is_pasted(program) or _has_labelled_parameters(program, cases)
    ]
    cases = list(map(without_labels, cases[:_CASES_READ])) if pasted else []
    if pasted and not settings.function and (names := _inferred(pasted, cases)):
        settings = settings._replace(function=next(iter(names.values())))
        programs = [
            with_function(each, names[each.name]) if each.name in names else each
            for each in programs
        ]
    _refuse_unsupported([each for each in programs if each.function or each in pasted], cases)
    if settings.function and any(map(_has_prefix, cases)):
        programs = list(map(_reporting_prefix, programs))
        # Its judge sorts the prefix.
        if any(each.shape.name == "removeelement" for each in programs) and not settings.compare:
            settings = settings._replace(compare=CompareMode.UNORDERED)
    changed = (each._replace(program=new) for each, new in zip(solutions, programs, strict=True))
    return tuple(changed), settings


def _plainly_reads_input(program: Program) -> bool:
    """Recognises most programs at a glance, which spares their runs the signature readers."""
    source = program.source
    if program.function or b"Solution" in source:
        return False
    return any(
        sign in source for sign in (b"input()", b"stdin", b"cin >>", b"scanf(", b"System.in")
    )


def _has_labelled_parameters(program: Program, cases: Sequence[Case]) -> bool:
    """Tests whether a case such as `n = 3` names the parameters of a method of `Solution`.

    Such a case is for that method, even if the file also has a `main` that reads input.
    """
    if b"Solution" not in program.source or not cases or b"=" not in cases[0].input.read(80):
        return False
    from judge.languages.signatures import class_methods

    _, labels = first_arguments([without_labels(cases[0])])
    return bool(labels) and any(
        labels == [parameter.name for parameter in each.parameters]
        for overloads in class_methods(program, "Solution").values()
        for each in overloads
    )


def _refuse_unsupported(programs: list[Program], cases: Sequence[Case]) -> None:
    from judge.languages.shapes import untyped_node
    from judge.languages.site_needs import unsupported_need

    for program in programs:
        if name := untyped_node(program):
            raise InputError(
                f"{program.path}: `{name}` is used as a node, but has no type; keep the site's "
                f"types, as in `{name}: ListNode` or `@param {{TreeNode}} {name}`"
            )
        if need := unsupported_need(program) or _unsupported_case(program, cases):
            raise InputError(f"{program.path}: {need}; that is not supported, so test it there")


def _unsupported_case(program: Program, cases: Sequence[Case]) -> str | None:
    """Names the cases' shape if the solution's language cannot take it."""
    family = program.language.family
    if family not in ("c", "rust"):
        return None
    from judge.checking.shapes.class_calls import is_list_of_calls
    from judge.checking.shapes.node_calls import needs_table
    from judge.checking.shapes.steps import written

    values, _ = first_arguments(cases)
    if family == "c" and program.function != "solution" and is_list_of_calls(values):
        return "it is a design problem in C"
    if (
        program.shape.node_type == "ListNode"
        and values
        and needs_table(program.shape, written(values))
    ):
        return "Rust's `ListNode` cannot form a cycle or a shared tail, or be given by value"
    return None


def _inferred(programs: list[Program], cases: Sequence[Case]) -> dict[str, str]:
    """Returns the function or class to call in each solution that has one, by solution."""
    from judge.checking.shapes.class_calls import is_list_of_calls
    from judge.languages.entry_points import likeliest_functions
    from judge.languages.signatures import class_methods

    values, labels = first_arguments(cases)
    if cases and not values:
        return {}
    classes = [values[0][0], CODEC] if is_list_of_calls(values) else [CODEC]
    choices = {}
    for program in programs:
        own = [name for name in classes if class_methods(program, name)][:1]
        if names := own or likeliest_functions(program, labels, len(values) if cases else None):
            choices[program.name] = names
    certain = {names[0] for names in choices.values() if len(names) == 1}
    chosen = {}
    for program in programs:
        names = choices.get(program.name, [])
        names = [name for name in names if name in certain] or names
        if len(names) > 1:
            _refuse_unsupported([program], cases)
            raise InputError(
                f"{program.path}: the function to call could be {' or '.join(names)}; "
                "name it with --function"
            )
        if names:
            chosen[program.name] = names[0]
    return chosen


def first_arguments(cases: Sequence[Case]) -> tuple[list[Any], list[str]]:
    """Parses the smallest of the first cases that holds arguments. Returns their labels too."""
    from judge.checking.compare.function_values import parse_arguments

    for case in sorted(cases, key=lambda case: case.input.size):
        data = case.input.read()
        with suppress(ValueError):
            text = data[:_SMALL_BYTES].decode(errors="replace")
            return parse_arguments(data), re.findall(r"(?:^|[,\s])([A-Za-z_]\w*)\s*=", text)
    # A malformed case with labels is still meant for a function, and its run names the fault.
    is_labelled = cases and re.match(rb"\s*[A-Za-z_]\w*\s*=", cases[0].input.read(_SMALL_BYTES))
    return [None] if is_labelled else [], []


def _has_prefix(case: Case) -> bool:
    if case.answer is None or b"," not in (start := case.answer.read(40)):
        return False
    if start.lstrip().startswith(b"[") or case.answer.size > _SMALL_BYTES:
        return False
    from judge.checking.compare.function_values import is_count_and_prefix

    return is_count_and_prefix(case.answer.read())


def _reporting_prefix(program: Program) -> Program:
    if not program.function:
        return program
    return program._replace(shape=program.shape._replace(reports_prefix=True))
