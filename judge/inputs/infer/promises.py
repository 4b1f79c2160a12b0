"""Finds conditions that all the samples meet, and that the statement's prose seems to promise."""

import re
from collections.abc import Iterator, Sequence
from math import inf, isqrt
from typing import NamedTuple

from judge.inputs.infer.columns import Kind
from judge.inputs.infer.expressions import evaluate
from judge.inputs.infer.python_text import literal
from judge.inputs.infer.relations import WORDS, are_distinct
from judge.inputs.infer.statement import Statement
from judge.inputs.infer.variables import Variable

_EACH_OCCURS = r"at least on[ec]|minst e[nt]|\ball (?:two|three|four)\b"
_TWO_OCCUR = r"at least \$?(?:two|2\b)|minst \$?(?:två|2\b)"
_CORNERS = r"(?:top|upper).left|\(1, ?1\)|\(0, ?0\)|upp till vänster|övre vänstra"
_EVEN = r"\beven (?:number|length)|length[^.]{0,80} even|jämnt antal|jämn längd"
_NO_DIVISOR = "all({0} % d for d in range(2, int({0} ** 0.5) + 1))"
_LARGEST_PRIME = 2**32  # that trial division is quick enough for


class Rounding(NamedTuple):
    """Two templates in which `{0}` is a value."""

    test: str
    repair: str  # a nearby value that passes the test; "" if enough pass by chance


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
    if column.kind is Kind.WORD and not column.array:
        yield from _on_characters(variable, target, statement, is_table=is_table)
    is_string = column.kind is Kind.WORD and not (is_table or column.array)
    if is_string and statement.says(_EVEN) and not any(len(each) % 2 for each in column.words):
        yield f"len({target}) % 2 == 0"


def conditions_on_array(
    array: Variable, earlier: Sequence[Variable], statement: Statement
) -> Iterator[str]:
    """Yields that an array holds each of k values, or that its sum reaches an earlier k."""
    promised, lists = (
        " ".join(statement.promises),
        [array.column.measures(e) for e in array.column.seen],
    )
    for k in earlier:
        pairs = list(
            zip(lists, (e.scope.get(k.column.field, 0) for e in array.column.seen), strict=True)
        )
        if array.high.names == {k.key}:
            if statement.says(_EACH_OCCURS) and all(len(set(a)) == value for a, value in pairs):
                yield f"len(set({array.name})) == {k.name}"
        elif not k.column.is_count and re.search(rf"\b(?!a [a-z]){re.escape(k.key)}\b", promised):
            needs_several = any(max(a, default=0) < value for a, value in pairs)
            if needs_several and all(sum(a) >= value for a, value in pairs):
                yield f"sum({array.name}) >= {k.name}"


def rounding_of(variable: Variable, statement: Statement) -> Rounding | None:
    """Finds that an integer is said to be even, odd, a multiple or a prime, and always is."""
    if variable.column.kind is not Kind.INTEGER:
        return None
    own = rf"\$?(?<![\w']){re.escape(variable.key)}(?:_i)?\b\$?"
    others = r"(?:(?:,| and| or| och)+ \S+){0,3}"
    subject = rf"(?<![Ii]f ){own}{others} (?:is |are |will be |är )?(?:always |all |an? )?"

    def is_said(words: str) -> bool:
        return bool(re.search(rf"{subject}(?:{words})\b|\b(?:{words}) \w+ {own}", statement.text))

    values = variable.column.all_measures()
    divisors = re.findall(
        rf"{subject}(?:divis\w+ by|multiples? of) \$?([1-9]\d?)\b", statement.text
    )
    stated = [(int(each), 0) for each in divisors]
    stated += [
        (2, rest) for rest, words in enumerate(("even|jämnt?", "odd|udda")) if is_said(words)
    ]
    for divisor, rest in stated:
        if all(value % divisor == rest for value in values):
            is_rare = divisor > 2 or bool(variable.column.array) or variable.column.is_repeated
            repair = f"{{0}} - {{0}} % {divisor}" + " + 1" * rest
            return Rounding(f"{{0}} % {divisor} == {rest}", repair * is_rare)
    is_small = (evaluate(variable.high) or inf) <= _LARGEST_PRIME and not variable.column.array
    if is_small and is_said("primes?|primtal") and all(_is_prime(int(e)) for e in values[:20]):
        repair = f"next(p for p in range(max({{0}}, 2), 1, -1) if {_NO_DIVISOR.format('p')})"
        return Rounding(f"{{0}} > 1 and {_NO_DIVISOR}", repair)
    return None


def _is_prime(value: int) -> bool:
    return value > 1 and all(value % each for each in range(2, isqrt(value) + 1))


def differing_on_line(line: Sequence[Variable], statement: Statement) -> Iterator[str]:
    """Yields that some single values differ, if one sentence says so and the samples agree."""
    for sentence in statement.each_sentence(WORDS["distinct"]):
        named = [e for e in line if re.search(rf"(?<![\w']){re.escape(e.key)}\b", sentence)]
        named = [e for e in named if not (e.column.array or e.column.is_count)]
        is_plain = re.search("distinct|different|olika", sentence) and "<" not in sentence
        if (
            len(named) > 1
            and is_plain
            and are_distinct(list(zip(*(e.column.words for e in named), strict=False)))
        ):
            yield f"len({{{', '.join(each.name for each in named)}}}) == {len(named)}"


def _on_grid(grids: Sequence[Sequence[str]], target: str, statement: Statement) -> Iterator[str]:
    if statement.says(_CORNERS):
        for at in (0, -1):
            if len(corners := {grid[at][at] for grid in grids}) == 1 and corners <= set(".0"):
                yield f"{target}[{at}][{at}] == {literal(min(corners))}"


def _on_characters(
    variable: Variable, target: str, statement: Statement, *, is_table: bool
) -> Iterator[str]:
    """Yields the least number of times that characters occur, or that none occurs twice."""
    column, whole = variable.column, f'"".join({target})' if is_table else target
    runs = column.runs() if is_table else [[each] for each in column.seen]
    texts = ["".join(each.words[0] for each in run) for run in runs]
    common = set.intersection(*map(set, texts))
    if said := statement.sentences(_TWO_OCCUR):
        for each in sorted(common):
            if literal(each) in said and all(text.count(each) > 1 for text in texts):
                yield f"{whole}.count({literal(each)}) >= 2"
    if said := statement.sentences(_EACH_OCCURS):
        named = {each for each in common if literal(each) in said} or (is_table and common)
        if named and len(named) <= 3:
            yield f"set({literal(''.join(sorted(named)))}) <= set({whole})"
    said = statement.sentences(WORDS["distinct"])
    is_short = variable.high.names or (evaluate(variable.high) or 99) <= 26
    is_shown = are_distinct(column.words) and max(map(len, column.words)) > 3
    if is_short and is_shown and re.search("letter|character|bokst|tecken", said):
        test = "len(set({0})) == len({0})"
        yield (
            f"all({test.format('word')} for word in {target})" if is_table else test.format(target)
        )
