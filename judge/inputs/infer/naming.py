"""Matches the fields of a format with the variables that a statement mentions, in order."""

import re
from functools import lru_cache
from typing import NamedTuple

from judge.inputs.infer.columns import Column, Columns, Kind
from judge.inputs.infer.expressions import Expr, evaluate, name
from judge.inputs.infer.formats import Field, Format, Line, Repeat, blocks_in
from judge.inputs.infer.limits import Solver, tightest
from judge.inputs.infer.prose_bounds import Mention
from judge.inputs.infer.statement import Statement


class Naming(NamedTuple):
    names: dict[Field, str]
    ranges: dict[Field, str]  # the range in words that bounds a field, if it is not its name
    score: float  # how well the statement fits the format


class _Stated(NamedTuple):
    """What the statement says of a variable, whichever field that turns out to be."""

    mention: Mention
    low: float | None
    high: float | None
    is_bounded: bool
    is_length: bool
    counts_lines: bool
    counts_items: bool


def match_names(blocks: Format, columns: Columns, statement: Statement) -> Naming:
    tagged = _tagged_names(columns, statement)
    fields = [f for f, column in columns.items() if f not in tagged and not column.is_tag]
    stated = _stated_of(statement)
    every = list(blocks_in(blocks))
    rounds = {f for each in every if isinstance(each, Repeat) for f in each.rounds.fields}
    outermost = {each.number for each in blocks if isinstance(each, Line)}

    # best[m] is the best alignment of the fields so far with the first m mentions.
    best: list[tuple[float, tuple[tuple[Field, int], ...]]] = [(0, ())] * (len(stated) + 1)
    for field in fields:
        column, row = columns[field], [best[0]]
        measures = column.all_measures()
        extent = min(measures), max(measures)
        for at, each in enumerate(stated):
            fit = _fit(column, extent, each, field in rounds, field.line in outermost)
            matched = best[at][0] + fit - 0.001 * at, (*best[at][1], (field, at))
            row.append(max(row[-1], best[at + 1], matched, key=lambda option: option[0]))
        best = row
    score, pairs = best[-1]

    ranges: dict[Field, str] = {}
    ends = [at for _, at in pairs[1:]] + [len(stated)]
    for (field, at), end in zip(pairs, ends, strict=False):
        for each in stated[at : min(end, at + 3)]:
            if each.mention.name[0] == "?" and each.is_length != columns[field].is_numeric:
                bounded = [field]
                if each.mention.is_shared:
                    bounded += _unbounded_like(field, columns, {f: stated[m] for f, m in pairs})
                ranges |= dict.fromkeys(bounded, each.mention.name)
    names = {field: stated[at].mention.name for field, at in pairs}
    tagged = {field: own + "_i" * (own in names.values()) for field, own in tagged.items()}
    return Naming(names | tagged, ranges, score + 1.6 * len(tagged))


def _unbounded_like(field: Field, columns: Columns, stated: dict[Field, _Stated]) -> list[Field]:
    """Finds the other numbers on a field's line, or the other words, that have no bounds."""
    is_numeric = columns[field].is_numeric
    return [
        each
        for each, column in columns.items()
        if column.is_numeric == is_numeric and (each.line == field.line or not is_numeric)
        if each not in stated or not stated[each].is_bounded
    ]


def lengths_as_names(expr: Expr, strings: set[str]) -> Expr:
    """Rewrites `|s|` and `s.length` as `s`, since the bounds of a string are on its length."""
    if expr.op == "abs" and expr.args[0].text in strings:
        return expr.args[0]
    if expr.text.removesuffix(".length") in strings:
        return name(expr.text.removesuffix(".length"))
    return expr._replace(args=tuple(lengths_as_names(each, strings) for each in expr.args))


@lru_cache(maxsize=1)  # every format that fits is matched with the same statement
def _stated_of(statement: Statement) -> tuple[_Stated, ...]:
    return tuple(_stated(each, statement) for each in statement.mentions[:60])


def _stated(mention: Mention, statement: Statement) -> _Stated:
    own = mention.name
    facts = [
        fact._replace(
            left=lengths_as_names(fact.left, {own}), right=lengths_as_names(fact.right, {own})
        )
        for fact in statement.facts
    ]
    has_bars = facts != list(statement.facts)
    low, high = (tightest(Solver(facts, (), 0).limits(own, up), up) for up in (False, True))
    return _Stated(
        mention,
        evaluate(low) if low and not has_bars else None,
        evaluate(high) if high else None,
        any(own in fact.names for fact in facts),
        has_bars or mention.is_length,
        own in statement.line_counts,
        own in statement.item_counts,
    )


def _fit(
    column: Column,
    extent: tuple[float, float],
    stated: _Stated,
    counts_rounds: bool,
    is_outermost: bool,
) -> float:
    is_prose = stated.mention.name[0] == "?"
    if stated.high is not None and extent[1] > stated.high:
        return -1
    if column.is_numeric:
        fit = 1.0 if stated.is_bounded else 0.3
        if is_prose:
            fit = -1 if stated.is_length else 0.45
    elif stated.is_length:
        fit = 0.45 if is_prose else 1.2
    elif stated.counts_items and stated.is_bounded and not column.word_length:
        return 0.3  # "a string of k letters", where k is not in the input
    elif stated.is_bounded or stated.counts_lines or stated.counts_items:
        return -1
    else:
        fit = 0.4
    if stated.low is not None and extent[0] < stated.low:
        fit -= 1.2
    if column.array and not (stated.mention.is_indexed or is_prose):
        fit -= 0.6
    if stated.mention.is_indexed:
        fit += 0.3 if column.array or not is_outermost else -0.9 * column.is_numeric
    fit += 0.4 * (stated.mention.is_cell and column.is_repeated)
    if stated.counts_lines or stated.counts_items:
        if not column.is_count:
            return fit - 0.5
        return fit + (1.2 if stated.counts_lines == counts_rounds else 0.5)
    return fit


def _tagged_names(columns: Columns, statement: Statement) -> dict[Field, str]:
    """Names the words of each kind of query from a line such as `1 l r` in the statement."""
    text = re.sub(r"""[$"']|_[ij]\b""", "", f"{statement.text} {statement.whole}")
    names: dict[Field, str] = {}
    for line, tag in dict.fromkeys((field.line, field.tag) for field in columns if field.tag):
        fields = [field for field in columns if (field.line, field.tag) == (line, tag)]
        symbols = r" +([A-Za-z]\w{0,2})\b" * len(fields)
        for match in re.finditer(rf"(?<![\w<=^.]){re.escape(tag)}{symbols}", text):
            known = {each.name for each in statement.mentions}
            if all(each in known or len(each) == 1 for each in match.groups()):
                names.update(zip(fields, match.groups(), strict=True))
                break
    return names


def default_name(column: Column, is_outermost: bool, line: list[Column]) -> list[str]:
    """Returns the usual names for a field that the statement does not name, best first."""
    if column.is_tag:
        return ["kind"]
    width = len(line)
    if column.is_count or (column.field.position == 0 and line[-1].is_count):
        return list("k" if column.is_repeated else "nmqk")
    if column.kind in (Kind.WORD, Kind.TEXT):
        return ["s", "t", "w"]
    if column.array:
        return list("abcd")
    if is_outermost or not column.is_repeated:
        return list("kxyzabcd" if width > 1 and column.field.position else "xyzabcd")
    return list("abcd" if width == 1 else "xyzwabcd")
