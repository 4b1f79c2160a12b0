"""Collects, for each field of a format, the values that it has in the samples."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from judge.inputs.infer.formats import (
    Count,
    Field,
    Format,
    Line,
    Matcher,
    Mismatch,
    Repeat,
    Sample,
    Seen,
    Tagged,
    blocks_in,
    integer,
)

_DECIMAL = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?")


class Kind(Enum):
    INTEGER = auto()
    DECIMAL = auto()
    WORD = auto()
    TEXT = auto()  # a whole line


class Column(NamedTuple):
    field: Field
    seen: list[Seen]
    kind: Kind
    array: Count | None  # its length, if it is an array
    is_repeated: bool  # its line is the whole body of a loop
    is_count: bool  # it gives the length of an array, a loop or a word
    is_tag: bool
    word_length: Count | None  # if every word is as long as an earlier field says

    @property
    def words(self) -> list[str]:
        return [word for each in self.seen for word in each.words]

    @property
    def is_numeric(self) -> bool:
        return self.kind in (Kind.INTEGER, Kind.DECIMAL)

    @property
    def is_mixed(self) -> bool:
        """True if it holds both numbers and other words, which a right format seldom does."""
        if self.kind is not Kind.WORD or self.word_length:
            return False
        if all(map(str.isdecimal, self.words)):  # strings of digits, and perhaps a count
            return min(map(len, self.words)) == 1
        return len({integer(word) is None for word in self.words}) == 2

    def measures(self, seen: Seen) -> list[float]:
        """Returns what bounds apply to in one occurrence: the numbers, or else the lengths."""
        if self.kind is Kind.TEXT:
            return [len(" ".join(seen.words))]
        if self.kind is Kind.WORD:
            return list(map(len, seen.words))
        return list(map(int if self.kind is Kind.INTEGER else float, seen.words))

    def all_measures(self) -> list[float]:
        return [value for each in self.seen for value in self.measures(each)]

    def runs(self) -> list[list[Seen]]:
        """Groups the occurrences by the pass through the loop that they were in."""
        groups: dict[int, list[Seen]] = {}
        for each in self.seen:
            groups.setdefault(each.run, []).append(each)
        return list(groups.values())


Columns = dict[Field, Column]  # in the order of the input


def observe(blocks: Format, samples: Sequence[Sample], most: int) -> Columns | Sample | None:
    """Returns the columns, or the first sample that does not fit.

    Returns None if the format has a part that no sample shows, a tag with two widths, or a
    count that is not always a number.
    """
    matcher = Matcher(most, record=True)
    for sample in samples:
        try:
            matcher.whole(blocks, sample)
        except Mismatch:
            return sample
    seen, every = matcher.seen, list(blocks_in(blocks))
    counting = {field for count in counts_in(blocks) for field in count.fields}
    alone = {each.body[0] for each in every if isinstance(each, Repeat) and len(each.body) == 1}
    columns: Columns = {}
    for block in every:
        if isinstance(block, Repeat):
            continue
        fields = block.fields if isinstance(block, Line) else _tagged_fields(block, seen)
        if not fields or not all(any(each.words for each in seen.get(f, ())) for f in fields):
            return None
        for field in fields:
            if field in counting and any(field not in each.scope for each in seen[field]):
                return None
            array = None
            if isinstance(block, Line) and field.position == block.before:
                array = block.array
            is_tag = isinstance(block, Tagged) and not field.tag
            kind, length = _kind(field, seen[field], counting)
            if isinstance(block, Line) and block.is_text:
                kind, length, array = Kind.TEXT, None, None
            counting |= set(length.fields if length else ())
            columns[field] = Column(
                field, seen[field], kind, array, block in alone, False, is_tag, length
            )
    return {field: each._replace(is_count=field in counting) for field, each in columns.items()}


def counts_in(blocks: Format) -> list[Count]:
    counts = []
    for block in blocks_in(blocks):
        if isinstance(block, Repeat):
            counts.append(block.rounds)
        elif isinstance(block, Line) and block.array:
            counts.append(block.array)
    return counts


def _tagged_fields(line: Tagged, seen: dict[Field, list[Seen]]) -> list[Field]:
    first = Field(line.number, 0)
    tags = [each.words[0] for each in seen.get(first, ())]
    fields = [field for field in seen if field.line == line.number and field.tag]
    if not 1 < len(set(tags)) <= 8 or any(len(seen[f]) != tags.count(f.tag) for f in fields):
        return []
    return [first, *sorted(fields, key=lambda field: (field.tag, field.position))]


def _kind(field: Field, seen: list[Seen], counting: set[Field]) -> tuple[Kind, Count | None]:
    words = [word for each in seen for word in each.words]
    if field in counting:
        return Kind.INTEGER, None
    length = _word_length(field, seen, counting)
    if all(integer(word) is not None for word in words):
        if not _are_digit_strings(words, length, is_first=field.position == 0):
            return Kind.INTEGER, None
    elif all(map(_DECIMAL.fullmatch, words)):
        return Kind.DECIMAL, None
    return Kind.WORD, length


def _are_digit_strings(words: list[str], length: Count | None, *, is_first: bool) -> bool:
    if any(word[0] == "0" and len(word) > 1 for word in words):
        return True
    lengths = set(map(len, words))
    if not length or length.plus or any(word[0] == "-" for word in words):
        return False
    is_binary = set("".join(words)) <= {"0", "1"} and max(lengths) > 2
    return is_binary or max(lengths) > 4 or (is_first and len(words) > 2 and max(lengths) > 2)


def _word_length(field: Field, seen: list[Seen], counting: set[Field]) -> Count | None:
    if all(len(word) == 1 for each in seen for word in each.words):
        return None
    earlier = [each for each in seen[0].scope if each[:2] < field[:2]]
    earlier.sort(key=lambda each: (each in counting, -each.line))
    for times, plus in ((1, 0), (1, -1), (2, 0), (2, 1)):
        if (times, plus) != (1, 0) and len({len(each.words[0]) for each in seen if each.words}) < 2:
            break
        for count in (Count((each,), times, plus) for each in earlier):
            if all(len(word) == count.value(each.scope) for each in seen for word in each.words):
                return count
    return None
