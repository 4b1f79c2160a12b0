"""Finds conditions that all the samples meet, and that the statement's prose seems to promise."""

import re
from collections.abc import Iterator, Sequence

from judge.inputs.infer.columns import Kind
from judge.inputs.infer.python_text import literal
from judge.inputs.infer.statement import Statement
from judge.inputs.infer.variables import Variable

_EACH_OCCURS = r"at least on[ec]|minst e[nt]|\ball (?:two|three|four)\b"
_CORNERS = r"(?:top|upper).left|\(1, ?1\)|\(0, ?0\)|upp till vänster|övre vänstra"
_EVEN = r"\beven (?:number|length)|length[^.]{0,80} even|jämnt antal|jämn längd"


def conditions_on(
    variable: Variable, target: str, statement: Statement, *, is_table: bool
) -> Iterator[str]:
    """Yields conditions on `target`, which holds a variable's value or, `is_table`, its lines."""
    column = variable.column
    if column.kind is Kind.TEXT:
        test = '{0} == " ".join({0}.split())'
        yield (
            f"all({test.format('line')} for line in {target})" if is_table else test.format(target)
        )
    elif column.kind is Kind.WORD and is_table:
        grids = [[each.words[0] for each in run] for run in column.runs()]
        yield from _on_grid(grids, target, statement)
    elif column.kind is Kind.INTEGER and not column.array:
        yield from _on_remainder(variable, statement)
    is_string = column.kind is Kind.WORD and not (is_table or column.array)
    if is_string and statement.says(_EVEN) and not any(len(each) % 2 for each in column.words):
        yield f"len({target}) % 2 == 0"


def covers_its_range(variable: Variable, size: Variable, statement: Statement) -> bool:
    """Tests whether an array seems to hold each of `size` values at least once."""
    field = size.column.field
    return statement.says(_EACH_OCCURS) and all(
        len(set(each.words)) == each.scope.get(field) for each in variable.column.seen
    )


def _on_remainder(variable: Variable, statement: Statement) -> Iterator[str]:
    own = rf"\$?(?<![\w']){re.escape(variable.key)}\b\$?"
    subject = rf"(?<!if )(?<!or ){own}(?: (?:and|och) \S+)? (?:is|are|will be|är) (?:always |an? )?"
    stated = []
    for remainder, words in enumerate(("even|jämnt?", "odd|udda")):
        if re.search(rf"{subject}(?:{words})\b|(?:{words}) \w+ {own}", statement.text):
            stated.append((2, remainder))
    divisors = re.findall(
        rf"{subject}(?:divis\w+ by|multiples? of) \$?([1-9]\d?)\b", statement.text
    )
    for divisor, remainder in [*stated, *((int(each), 0) for each in divisors)]:
        if all(value % divisor == remainder for value in variable.column.all_measures()):
            yield f"{variable.name} % {divisor} == {remainder}"


def _on_grid(grids: Sequence[Sequence[str]], target: str, statement: Statement) -> Iterator[str]:
    if statement.says(_CORNERS):
        for at in (0, -1):
            if len(corners := {grid[at][at] for grid in grids}) == 1 and corners <= set(".0"):
                yield f"{target}[{at}][{at}] == {literal(min(corners))}"
    if said := statement.sentences(_EACH_OCCURS):
        common = set.intersection(*(set("".join(grid)) for grid in grids))
        named = {each for each in common if literal(each) in said} or common
        if 0 < len(named) <= 3:
            yield f'set({literal("".join(sorted(named)))}) <= set("".join({target}))'
