"""Proposes the blocks that could come next in a partial format, each with its cost."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from judge.inputs.infer.formats import (
    UNSTATED,
    Block,
    Count,
    Field,
    Format,
    Line,
    Matcher,
    Repeat,
    Sample,
    Scope,
    Tagged,
    with_integers,
)

# What each part of a format costs. Parts that would fit any input cost the most.
LINE, WORD, _ARRAY, REPEAT, _TAGGED = 0.5, 1.0, 1.2, 1.2, 2.4
_CONSTANT, _SENTINEL, _UNSTATED, _TEXT = 2.6, 1.5, 3.8, 3.5
_FORMULAS = {(1, 0): 0.0, (1, -1): 1.0, (1, 1): 1.6, (2, 0): 1.6, (3, 0): 2.6, (1, -2): 2.8}
_FORMULAS |= {(2, -1): 2.8, (2, -2): 2.8}
COMMON_FORMULAS = ((1, 0), (1, -1))
_PRODUCT, _OWN_LINE, _RAGGED = 2.2, 0.3, 3.5

_MOST_WORDS, _MOST_TAGS = 12, 8
SHORT = 6  # words
_HUGE = 1 << 40
_SENTINELS = frozenset({"0", "-1", "0.0", "#", "*", ".", "END", "end"})


class Cursor(NamedTuple):
    """How far a partial format has got in one sample."""

    at: int
    scope: Scope
    is_active: bool = True  # false past a cut, and inside a loop that has no rounds here


class Loop(NamedTuple):
    """A loop whose first round is being read."""

    repeat: Repeat  # with no body yet
    outer: Format
    cursors: tuple[Cursor, ...]  # where it began


class State(NamedTuple):
    blocks: Format  # of the innermost open loop
    cursors: tuple[Cursor, ...]
    loops: tuple[Loop, ...] = ()
    lines: int = 0
    counting: frozenset[Field] = frozenset()  # the fields that already count something


class Proposer:
    def __init__(self, samples: Sequence[Sample], matcher: Matcher, is_plain: bool) -> None:
        # A plain format has only common counts, and no loop of lines that are all equally short
        # arrays. Its single words cost more, so other formats could crowd it out.
        self._is_plain = is_plain
        self._samples = samples
        self._matcher = matcher  # its steps count the work done here too

    def active(self, state: State) -> list[tuple[Sample, Cursor]]:
        pairs = zip(self._samples, state.cursors, strict=True)
        return [(sample, cursor) for sample, cursor in pairs if cursor.is_active]

    def next_lines(self, state: State) -> list[tuple[list[str], Scope]]:
        active = self.active(state)
        return [(each.lines[at], scope) for each, (at, scope, _) in active if at < len(each.lines)]

    def blocks(self, state: State) -> Iterator[tuple[float, Block]]:
        """Proposes single lines, and loops of one line."""
        next_lines = self.next_lines(state)
        if not next_lines:
            return
        for cost, line in self._lines(state, next_lines, state.counting):
            is_own = line.before and line.array and line.array.fields
            yield cost + (0.9 if is_own and not state.loops else 0), line
        for cost, repeat in self.repeats(state):
            rows = self._rows(state, repeat)
            if not rows:
                # A later round of the open loop may show the rows that its first round lacks.
                for width in (1, 2, 3) if state.loops else ():
                    body = (Line(state.lines, width),)
                    yield cost + LINE + width * WORD, repeat._replace(body=body)
                continue
            is_unstated = repeat.rounds == UNSTATED and not repeat.until
            for extra, line in self._lines(state, rows, state.counting | {*repeat.rounds.fields}):
                fits_anything = (is_unstated or state.loops) and line.array == UNSTATED
                if not fits_anything or (line.is_text and (state.loops or not state.blocks)):
                    extra += _RAGGED if line.array == UNSTATED and not line.is_text else 0
                    yield cost + extra, repeat._replace(body=(line,))
            if words := _words_after_tags([words for words, _ in rows], bool(state.loops)):
                yield cost + _TAGGED + 0.8 * words, repeat._replace(body=(Tagged(state.lines),))

    def _rows(self, state: State, repeat: Repeat) -> list[tuple[list[str], Scope]]:
        rows = []
        for sample, (at, scope, _) in self.active(state):
            end = min(at + 50, len(sample.lines) - bool(repeat.until or sample.is_cut))
            if repeat.rounds != UNSTATED:
                end = min(end, at + repeat.rounds.value(scope))
            rows += [(words, scope) for words in sample.lines[at:end]]
        self._matcher.steps += len(rows) // 8
        return rows

    def repeats(self, state: State) -> Iterator[tuple[float, Repeat]]:
        active = self.active(state)
        sample, cursor = active[0]
        room = range(_HUGE if sample.is_cut else len(sample.lines) - cursor.at + 1)
        for cost, count in _counts(cursor.scope, state.counting, room):
            has_room = all(_has_room(count, sample, cursor) for sample, cursor in active)
            if self._is_plain and cost >= _FORMULAS[1, 1]:
                continue
            if state.loops and (cost > 2 or count.plus > 0):
                continue  # the small numbers of a first round fit rare formulas by chance
            if has_room and _is_credible(count, [cursor.scope for _, cursor in active]):
                yield REPEAT + cost, Repeat(count, ())
        if self._is_plain:
            return
        alike = _alike_lines(sample.lines[cursor.at : cursor.at + 200])
        if alike >= 3 and (not state.loops or alike < len(sample.lines) - cursor.at):
            yield REPEAT + _CONSTANT + 1.5 * (len(active) == 1), Repeat(Count(times=alike), ())
        if not state.loops:
            yield REPEAT + _UNSTATED, Repeat(UNSTATED, ())
            last = sample.lines[-1]
            is_sentinel = len(set(last)) == 1 and last[0] in _SENTINELS
            is_sentinel &= all(each.is_cut or each.lines[-1] == last for each, _ in active)
            if is_sentinel and len(sample.lines) - cursor.at > 1:
                yield REPEAT + _SENTINEL, Repeat(UNSTATED, (), " ".join(last))

    def _lines(
        self, state: State, rows: Sequence[tuple[list[str], Scope]], counting: frozenset[Field]
    ) -> Iterator[tuple[float, Line]]:
        """Proposes shapes for a line, going by its first occurrence."""
        number, (words, scope) = state.lines, rows[0]
        is_cut = any(each.is_cut and each.lines[-1] is words for each in self._samples)
        widths = {len(row) for row, _ in rows}
        if len(words) <= _MOST_WORDS and (len(widths) == 1 or is_cut):
            yield LINE + len(words) * WORD, Line(number, len(words))
        if len(rows) > 1 and len(widths) == 1 and len(words) <= SHORT and self._is_plain:
            return
        if len(words) > 3 and len(widths) == 1 and not is_cut:
            yield LINE + _ARRAY + _CONSTANT, Line(number, 0, Count(times=len(words)))
        if max(widths) > 1 and all(any(map(str.isalpha, "".join(row[:20]))) for row, _ in rows):
            yield LINE + _TEXT, Line(number, 0, UNSTATED, is_text=True)
        if max(widths) > 1:
            yield LINE + _ARRAY + _UNSTATED, Line(number, 0, UNSTATED)
        for before in range(min(len(words), 3) + 1):
            own = with_integers(scope, number, words[:before])
            left = len(words) - before
            lengths = range(max(left - 1, 0), _HUGE) if is_cut else {0, max(left - 1, 0), left}
            self._matcher.steps += 4
            for cost, count in _counts(own, counting, lengths):
                is_own = count.fields[0].line == number
                length = count.value(own)
                spare = len(words) - before - length
                fits = length >= 0 and (spare in (0, 1) or (is_cut and spare < 0))
                if (before or spare > 0) and not is_own and (state.loops or before + spare > 1):
                    fits = False
                fits |= length == 0 and not before and (bool(state.loops) or len(rows) > 1)
                if fits and (is_own or _is_credible(count, [each for _, each in rows])):
                    if len(rows) > len(self._samples) and not is_own:
                        cost += 2 * ((count.times, count.plus) != (1, 0))
                    after = int(spare == 1 and bool(length or before))
                    cost += LINE + _ARRAY + (before + 2 * after) * WORD
                    cost += _OWN_LINE if is_own else 0.5 * bool(before)
                    yield cost, Line(number, before, count, after)


def _counts(
    scope: Scope, counting: frozenset[Field], wanted: Container[int]
) -> Iterator[tuple[float, Count]]:
    """Proposes counts with wanted values. Of equal fields it prefers the first unused one."""
    fields = [field for field, value in scope.items() if value >= 0][-8:]
    for rank, field in enumerate(fields):
        preference = 0.01 * rank + 0.1 * (field in counting)
        if field in counting and field.line < fields[-1].line and len(fields) > 1:
            preference += 0.2
        for (times, plus), cost in _FORMULAS.items():
            if scope[field] * times + plus in wanted:
                yield cost + preference, Count((field,), times, plus)
    for pair in combinations(fields[-4:], 2):
        if pair[0].line == pair[1].line and scope[pair[0]] * scope[pair[1]] in wanted:
            yield _PRODUCT, Count(pair)


def _is_credible(count: Count, scopes: Sequence[Scope]) -> bool:
    """Tests whether a count's formula is a common one, or gives at least 2 in some sample."""
    is_common = len(count.fields) == 1 and (count.times, count.plus) in COMMON_FORMULAS
    return is_common or any(count.value(scope) > 1 for scope in scopes)


def _has_room(count: Count, sample: Sample, cursor: Cursor) -> bool:
    rounds = count.value(cursor.scope)
    return rounds >= 0 and (sample.is_cut or rounds <= len(sample.lines) - cursor.at)


def _alike_lines(lines: Sequence[list[str]]) -> int:
    """Counts the leading lines that are like the first.

    Lines are alike if they have equally many words, and both or neither start with a number.
    """
    kinds = [(len(words), words[0][-1].isdigit()) for words in lines]
    return next((at for at, kind in enumerate(kinds) if kind != kinds[0]), len(kinds))


def _words_after_tags(rows: Sequence[list[str]], is_first_round: bool) -> int:
    """Counts the words of all kinds of query together. Returns 0 if the rows are no queries."""
    widths = {(words[0], len(words)) for words in rows}
    tags = {tag for tag, _ in widths}
    if not len(widths) == len(tags) <= _MOST_TAGS or max(map(len, rows)) not in range(2, 8):
        return 0
    numbers = sorted(tag for tag in tags if tag[-1].isdigit())
    if not is_first_round and "".join(numbers) not in "0123456":
        return 0
    if any(tag not in "0123456" for tag in numbers) or (len(tags) == 1 and not is_first_round):
        return 0
    return max(sum(width - 1 for _, width in widths), 3)
