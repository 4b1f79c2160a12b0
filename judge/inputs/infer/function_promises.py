"""Turns constraints of a function that no call of `i` declares into conditions in Python.

A condition that seldom holds by chance comes with a repair, which a witness applies to a drawn
value. A condition is used only if every example meets it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from judge.inputs.infer.comparisons import NAME
from judge.inputs.infer.function_phrases import NUMBER_WORDS, PROMISES
from judge.inputs.infer.function_places import Argument, base_of
from judge.inputs.infer.function_statement import rewritten
from judge.inputs.infer.python_text import literal

_LITERAL = r"""['"][^'"\\]['"]|(?<![\w^-])-?\d{1,9}\b(?!\^)"""
_CELL = r"\w+(?:\[(?:0|[\w.]+ - 1)\])+"


class Promise(NamedTuple):
    argument: str  # the last one that it is about
    test: str
    repair: str = ""  # a statement that makes the test hold


def promises_in(
    constraint: str, arguments: Sequence[Argument], targets: Mapping[str, str]
) -> list[Promise]:
    """Returns all that a constraint promises, or nothing if some of it is not understood."""
    line = rewritten(constraint)
    for option in (*_fixed_cells(line, targets), *_phrased(line, targets)):
        if all(_holds(each.test, arguments, targets) for each in option):
            return option
    if both := re.fullmatch(r"(\w+) and (\w+) (?:are|will)(?: exist)? (in .*)", line):
        parts = [promises_in(f"{both[at]} is {both[3]}", arguments, targets) for at in (1, 2)]
        return parts[0] + parts[1] if all(parts) else []
    return []


def _fixed_cells(line: str, targets: Mapping[str, str]) -> Iterator[list[Promise]]:
    """Reads `grid[0][0] == grid[m - 1][n - 1] == 0`, as cells of a list and then of a string."""
    match = re.fullmatch(rf"((?:{_CELL} (?:==|is) )+|{_CELL} != )({_LITERAL})", line)
    cells = re.findall(_CELL, match[1]) if match else []
    own = base_of(line)
    if not match or own not in targets or any(base_of(each) != own for each in cells):
        return
    target, value = targets[own], _value(match[2])
    cells = [target + re.sub(r"[\w.]+ - 1", "-1", each.removeprefix(own)) for each in cells]
    if "!=" in line:
        yield [Promise(own, f"{cells[0]} != {value}")]
    elif value[0] != '"':
        yield [Promise(own, f"{each} == {value}", f"{each} = {value}") for each in cells]
    else:
        yield [Promise(own, f"{each} == {value}") for each in cells]


def _phrased(line: str, targets: Mapping[str, str]) -> Iterator[list[Promise]]:
    """Yields each way to read a line as one of the PROMISES."""
    values, places = [], []

    def replace(match: re.Match[str]) -> str:
        if match[1] or match[0] in NUMBER_WORDS:
            values.append(_value(match[0]) if match[1] else str(NUMBER_WORDS[match[0]]))
            return "#"
        is_article = (
            match[0] == "a"
            and match.start() > 0
            and re.match(r" (?!and|is|are)\w", line[match.end() :])
        )
        if is_article or base_of(match[0]) not in targets:
            return match[0].lower()
        places.append(match[0])
        return "@"

    core = re.sub(rf"({_LITERAL})|{NAME}", replace, line)
    core = " ".join(re.sub(r"\b(?:all|the|an?|both|given|any|each|every)\b", "", core).split())
    order = list(targets)
    for pattern, test, repair in PROMISES:
        if not re.fullmatch(pattern, core):
            continue
        if "{b}" not in test:
            for subjects in [places] if places else [[each] for each in targets]:
                yield [_filled(test, repair, each, targets, values) for each in subjects]
            continue
        for own, other in permutations(places if len(places) == 2 else [*places, order[0]], 2):
            if {own, other} <= targets.keys() and order.index(other) < order.index(own):
                yield [_filled(test, repair, own, targets, values, targets[other])]


def _filled(
    test: str,
    repair: str,
    place: str,
    targets: Mapping[str, str],
    values: Sequence[str],
    other: str = "",
) -> Promise:
    """Fills in a template, for each element if the place is `a[i]`."""
    own = base_of(place)
    target = targets[own]
    is_each = "[" in place and "enumerate" not in test
    subject = f"{target}_i" if is_each else target
    test, repair = (each.format(*values, a=subject, b=other) for each in (test, repair))
    if is_each:
        test = f"all({test} for {subject} in {target})"
        repair = repair and f"[{repair} for {subject} in {target}]"
    return Promise(own, test, repair and f"{target} = {repair}")


def _value(written: str) -> str:
    return literal(written[1]) if written[0] in "'\"" else str(int(written))


def _holds(test: str, arguments: Sequence[Argument], targets: Mapping[str, str]) -> bool:
    # A test is one of our templates, with nothing of the statement but checked names and literals.
    names = [targets[each.name] for each in arguments]
    examples = zip(*(each.values for each in arguments), strict=True)
    try:
        return all(eval(test, dict(zip(names, each, strict=True))) for each in examples)
    except (TypeError, AttributeError, IndexError, ArithmeticError):
        return False
