"""Chooses among the formats that fit, by their cost, the evidence for them and the statement."""

from collections.abc import Sequence
from math import log2
from typing import NamedTuple

from judge.inputs.infer.columns import Column, Columns, Kind, counts_in, observe
from judge.inputs.infer.expressions import Expr, evaluate, name
from judge.inputs.infer.formats import (
    UNSTATED,
    Count,
    Field,
    Format,
    Line,
    Repeat,
    Sample,
    blocks_in,
)
from judge.inputs.infer.naming import Naming, match_names
from judge.inputs.infer.proposals import SHORT
from judge.inputs.infer.search import SKIMMED, search
from judge.inputs.infer.statement import Statement

_FIRST_SAMPLES, _MOST_SEARCHES, _RANKED_WORDS = 5, 4, 3000
_EQUAL = 0.25  # formats whose costs are this close fit equally


class Reading(NamedTuple):
    blocks: Format
    columns: Columns
    naming: Naming
    cost: float


class Unexplained(Exception):
    """No format fits. `line` is an index into the sample's lines, and may be past the last."""

    def __init__(self, sample: Sample, line: int) -> None:
        super().__init__(sample.origin, line)
        self.sample = sample
        self.line = line


def choose_format(
    samples: Sequence[Sample], statement: Statement, most: int = 3000
) -> list[Reading]:
    """Returns the best format, followed by any that fit as well. Raises Unexplained.

    `most` is how many rounds of a loop, and words of an array, the best one's columns hold.
    """
    by_size = sorted(samples, key=lambda each: (each.is_cut, _size(each) > _RANKED_WORDS // 4))
    chosen = by_size[:1]
    for each in by_size[1:_FIRST_SAMPLES]:
        if sum(map(_size, chosen)) + _size(each) <= _RANKED_WORDS:
            chosen.append(each)
    for _ in range(_MOST_SEARCHES):
        found = search(chosen)
        readings = [
            _reading(blocks, cost, chosen, statement) for blocks, cost in found.formats.items()
        ]
        ranked = sorted(filter(None, readings), key=lambda each: each.cost)
        if not ranked:
            break
        columns = observe(ranked[0].blocks, samples, most)
        if isinstance(columns, dict):
            best = _named(ranked[0], columns, statement)
            close = [each for each in ranked[1:4] if each.cost - best.cost < _EQUAL]
            return [
                best,
                *(e for e in close if isinstance(observe(e.blocks, samples, SKIMMED), dict)),
            ]
        # The search goes on with a sample that the best format could not read.
        chosen += [columns] if columns else [each for each in by_size if each not in chosen][:8]
    raise Unexplained(*found.furthest)


def counts_tests(blocks: Format, statement: Statement) -> bool:
    """Tests whether the format is a number, followed by that many tests."""
    match blocks:
        case (Line(before=1, array=None), Repeat(rounds=rounds, body=body)) if rounds.fields:
            is_plain = (rounds.times, rounds.plus) == (1, 0)
            return is_plain and (statement.has_tests or (len(body) > 1 and not statement.text))
    return False


def _named(reading: Reading, columns: Columns, statement: Statement) -> Reading:
    """Names the fields, and frees each word that is as long as an earlier number by chance."""
    columns = columns | _digit_strings(columns, statement)
    naming = match_names(reading.blocks, columns, statement)
    tests = counts_tests(reading.blocks, statement) and Count((Field(0, 0),))
    free = {
        field: column._replace(word_length=None)
        for field, column in columns.items()
        if _has_own_length(column, naming, statement) or column.word_length == tests
    }
    counts = [*counts_in(reading.blocks), *(e.word_length for e in (columns | free).values())]
    counting = {field for count in counts if count for field in count.fields}
    columns = {f: e._replace(is_count=f in counting) for f, e in (columns | free).items()}
    if free:
        naming = match_names(reading.blocks, columns, statement)
    return reading._replace(columns=columns, naming=naming)


def _digit_strings(columns: Columns, statement: Statement) -> Columns:
    """Takes the longest numbers for strings, if more lengths are stated than there are words."""
    lengths = {f.right for f in statement.facts if f.right.op == "abs" and evaluate(f.left) == 1}
    missing = len(lengths) - sum(not each.is_numeric for each in columns.values())
    numbers = [
        each
        for each in columns.values()
        if not (each.is_count or each.array) and all(map(str.isdecimal, each.words))
    ]
    numbers.sort(key=lambda each: -max(map(len, each.words)))
    chosen = numbers[: max(missing, 0)] if statement.says("string") else []
    return {each.field: each._replace(kind=Kind.WORD) for each in chosen}


def _has_own_length(column: Column, naming: Naming, statement: Statement) -> bool:
    """Tests whether the statement gives a word another length than the one count that it fits."""
    lengths = set(map(len, column.words))
    if not column.word_length or len(lengths) > 1:
        return False
    if naming.names.get(column.word_length.fields[0]) in statement.item_counts:
        return False
    own = Expr("abs", (name(naming.names.get(column.field, "")),))
    is_bounded = any(fact.left == own and not fact.right.names for fact in statement.facts)
    return is_bounded or lengths <= statement.word_lengths


def _size(sample: Sample) -> int:
    return sum(map(len, sample.lines))


def _reading(
    blocks: Format, cost: float, samples: Sequence[Sample], statement: Statement
) -> Reading | None:
    columns = observe(blocks, samples, SKIMMED)
    if not isinstance(columns, dict):
        return None
    naming = match_names(blocks, columns, statement)
    cost -= 0.9 * naming.score + _evidence(blocks, columns)
    for column in columns.values():
        cost += (5 if column.array else 3) * column.is_mixed
        cost += _doubt_of_array(column, naming, statement)
        if column.kind is Kind.TEXT:
            cost += 4 * (sum(map(str.isdecimal, column.words)) > len(column.words) / 5)
    if statement.has_tests and counts_tests(blocks, statement):
        cost -= 3
    widths = statement.widths
    for block in blocks_in(blocks):
        if isinstance(block, Line) and not block.array and block.before > 1:
            cost -= block.before in widths
        if isinstance(block, Repeat) and block.rounds == UNSTATED and not block.until:
            cost -= 3 * statement.says(r"end.of.(?:the )?(?:file|input)|\bEOF\b")
    return Reading(blocks, columns, naming, cost)


def _doubt_of_array(column: Column, naming: Naming, statement: Statement) -> float:
    """Returns the cost of an array that may be a few single words, whose number fits by chance."""
    lengths = {len(each.words) for each in column.seen if each.words}
    if not column.array or not column.array.fields or len(lengths) != 1 or max(lengths) > SHORT:
        return 0
    if any(naming.names.get(each) in statement.item_counts for each in column.array.fields):
        return 0
    places = zip(*(each.words for each in column.seen if each.words), strict=True)
    has_unlike_places = len({"." in "".join(words) for words in places}) > 1
    return (
        (len(column.seen) > 1)
        * (max(lengths) == 1 or has_unlike_places or bool(statement.text))
        * 2.5
    )


def _evidence(blocks: Format, columns: Columns) -> float:
    """Measures how unlikely it is that the counts match by chance."""
    lengths = [each.word_length for each in columns.values() if each.word_length]
    evidence = 0.0
    for count in (*counts_in(blocks), *lengths):
        if count.fields:
            values = {count.value(each.scope) for each in columns[count.fields[-1]].seen}
            evidence += min(2.0, 0.5 * log2(max(*values, 1)) + 0.6 * (len(values) - 1))
    return evidence
