"""Finds the simplest formats that explain some samples, by best-first search.

A partial format grows by one block at a time. A loop of several lines is learned from its first
round, and is checked against the other rounds when it closes.
"""

import heapq
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from judge.inputs.infer.formats import (
    UNSTATED,
    Block,
    Count,
    CutReached,
    Field,
    Format,
    Line,
    Matcher,
    Mismatch,
    Repeat,
    Sample,
    Scope,
    Tagged,
    with_integers,
)

# What each part of a format costs. Parts that would fit any input cost the most.
_LINE, _WORD, _ARRAY, _REPEAT, _TAGGED = 0.5, 1.0, 1.2, 1.2, 2.4
_CONSTANT, _SENTINEL, _UNSTATED, _TEXT = 2.6, 1.5, 3.8, 3.5
_FORMULAS = {(1, 0): 0.0, (1, -1): 1.0, (1, 1): 1.6, (2, 0): 1.6, (3, 0): 2.6, (1, -2): 2.8}
_COMMON_FORMULAS = ((1, 0), (1, -1))
_PRODUCT, _OWN_LINE, _RAGGED = 2.2, 0.3, 3.5

_TESTS_EVIDENCE = 2.0  # several tests that each fit are worth this much of extra cost
_REST = 7.0  # about what a whole format costs
_MARGIN = 5.0  # formats this much dearer than the cheapest are still offered
_MOST_FORMATS, _MOST_STEPS, _MOST_WORDS, _MOST_TAGS = 12, 20_000, 12, 8
_TESTS = Count((Field(0, 0),))
SKIMMED = 40  # rounds and words that are enough to compare formats by
_MOST_VISITS = 6
_HUGE = 1 << 40
_SENTINELS = frozenset({"0", "-1", "0.0", "#", "*", ".", "END", "end"})


class Cursor(NamedTuple):
    """How far a partial format has got in one sample."""

    at: int
    scope: Scope
    is_active: bool = True  # false past a cut, and inside a loop that has no rounds here


class _Loop(NamedTuple):
    """A loop whose first round is being read."""

    repeat: Repeat  # with no body yet
    outer: Format
    cursors: tuple[Cursor, ...]  # where it began


class _State(NamedTuple):
    blocks: Format  # of the innermost open loop
    cursors: tuple[Cursor, ...]
    loops: tuple[_Loop, ...] = ()
    lines: int = 0
    counting: frozenset[Field] = frozenset()  # the fields that already count something


class Found(NamedTuple):
    formats: dict[Format, float]  # each with its cost
    furthest: tuple[Sample, int]  # the line at which the best partial format stopped


def search(samples: Sequence[Sample]) -> Found:
    """Searches once for each kind of format, so that no kind can crowd out another."""
    flat = _Search(samples, 0).run(inf)
    formats = flat.formats
    for depth, has_tests in ((1, True), (1, False), (2, True)):
        cheapest = (
            min(formats.values(), default=inf) + (_TESTS_EVIDENCE if has_tests else 0) / depth
        )
        formats |= _Search(samples, depth).run(cheapest, has_tests=has_tests).formats
    return Found(formats, flat.furthest)


class _Search:
    def __init__(self, samples: Sequence[Sample], depth: int) -> None:
        self._depth = depth
        self._samples = samples
        self._matcher = Matcher(SKIMMED)

    def run(self, cheapest: float, *, has_tests: bool = False) -> Found:
        start = _State((), tuple(Cursor(0, {}) for _ in self._samples))
        if has_tests:
            header = Line(0, 1)
            cursors = self._advanced(start.cursors, header)
            if not cursors or not all(each.scope for each in cursors):
                return Found({}, (self._samples[0], 0))
            start = self._opened(_State((header,), cursors, (), 1), Repeat(_TESTS, ()))
        first_cost = (_LINE + _WORD + _REPEAT) * has_tests
        queue, pushed, furthest = [(0.0, 0, first_cost, start)], 0, start
        visits: Counter[object] = Counter()
        formats: dict[Format, float] = {}
        while queue and self._matcher.steps < _MOST_STEPS and len(formats) < _MOST_FORMATS:
            _, _, cost, state = heapq.heappop(queue)
            if cost > cheapest + _MARGIN:
                continue
            if not state.loops and not self._next_lines(state):
                formats[state.blocks] = cost
                cheapest = min(cheapest, cost)
                continue
            if has_tests and not state.loops:
                continue
            # Many partial formats reach the same lines, and only the cheapest are worth extending.
            place = _positions(state), tuple((loop.repeat, len(loop.outer)) for loop in state.loops)
            visits[place] += 1
            closed = self._closed(state) if state.loops else None
            steps = [(0.0, closed)] if closed else []
            if visits[place] <= _MOST_VISITS:
                steps += self._following(state)
            if not state.loops and sum(_positions(state)) > sum(_positions(furthest)):
                furthest = state
            for extra, following in steps:
                pushed += 1
                heapq.heappush(
                    queue,
                    (cost + extra + self._estimate(following), pushed, cost + extra, following),
                )
        stopped = zip(self._samples, _positions(furthest), strict=True)
        return Found(formats, max(stopped, key=lambda each: each[1] < len(each[0].lines)))

    def _estimate(self, state: _State) -> float:
        """Estimates the cost of the rest of a format, by the share of lines still unexplained."""
        if state.loops:
            # A first round is expected to be about as long as the average one.
            loop, sample = state.loops[-1], self._samples[0]
            start, scope, _ = loop.cursors[0]
            average = (len(sample.lines) - start) / max(loop.repeat.rounds.value(scope), 1)
            share = (state.cursors[0].at - start) / max(average, 1)
            return _REST / 2 + 3 * max(share - 1.2, 0) + len(state.loops)
        pairs = zip(self._samples, state.cursors, strict=True)
        left = max(1 - cursor.at / len(sample.lines) for sample, cursor in pairs)
        return left and _LINE + _WORD + _REST * left

    def _following(self, state: _State) -> Iterator[tuple[float, _State]]:
        for cost, block in self._blocks(state):
            cursors = self._advanced(state.cursors, block)
            if cursors and self._leave_room(cursors, state.loops):
                blocks, counting = (*state.blocks, block), state.counting | _counting(block)
                yield cost, _State(blocks, cursors, state.loops, state.lines + 1, counting)
        if len(state.loops) < self._depth and self._next_lines(state):
            for cost, repeat in self._repeats(state):
                if self._may_open(state, repeat.rounds):
                    yield cost + 0.6 * len(state.loops), self._opened(state, repeat)

    def _may_open(self, state: _State, rounds: Count) -> bool:
        """Tests whether a loop of several lines with this count may start here.

        A loop of one round fits anything, so an outermost counted loop must have two rounds or more
        in some sample. Only a number of tests may show just one.
        """
        if rounds == UNSTATED:
            return state.lines <= 1
        if len(rounds.fields) != 1 or (rounds.times, rounds.plus) not in _COMMON_FORMULAS:
            return False
        if state.loops:
            return not rounds.plus and rounds.fields[0] not in state.counting
        return any(rounds.value(each.scope) > 1 for _, each in self._active(state))

    def _leave_room(self, cursors: Sequence[Cursor], loops: Sequence[_Loop]) -> bool:
        """Tests whether a line is left for each further round of the innermost open loop."""
        if not loops:
            return True
        repeat, _, starts = loops[-1]
        return all(
            sample.is_cut or repeat.rounds.value(start.scope) - 1 <= len(sample.lines) - cursor.at
            for sample, start, cursor in zip(self._samples, starts, cursors, strict=True)
        )

    def _opened(self, state: _State, repeat: Repeat) -> _State:
        # The number of rounds is taken to count nothing inside them.
        cursors = tuple(
            Cursor(
                at,
                {
                    field: value
                    for field, value in scope.items()
                    if field not in repeat.rounds.fields
                },
                is_active and repeat.rounds.value(scope) != 0,
            )
            for at, scope, is_active in state.cursors
        )
        loops = (*state.loops, _Loop(repeat, state.blocks, state.cursors))
        return _State((), cursors, loops, state.lines, state.counting | set(repeat.rounds.fields))

    def _closed(self, state: _State) -> _State | None:
        if len(state.blocks) < 2:  # loops of one line are made in one step
            return None
        loop = state.loops[-1]
        repeat = loop.repeat._replace(body=state.blocks)
        cursors = self._advanced(loop.cursors, repeat)
        if not cursors:
            return None
        return state._replace(blocks=(*loop.outer, repeat), cursors=cursors, loops=state.loops[:-1])

    def _advanced(self, cursors: Sequence[Cursor], block: Block) -> tuple[Cursor, ...] | None:
        moved = []
        for sample, cursor in zip(self._samples, cursors, strict=True):
            try:
                if cursor.is_active:
                    cursor = Cursor(*self._matcher.blocks([block], sample, cursor.at, cursor.scope))
            except CutReached:
                cursor = Cursor(len(sample.lines), cursor.scope, is_active=False)
            except Mismatch:
                return None
            moved.append(cursor)
        return tuple(moved)

    def _active(self, state: _State) -> list[tuple[Sample, Cursor]]:
        pairs = zip(self._samples, state.cursors, strict=True)
        return [(sample, cursor) for sample, cursor in pairs if cursor.is_active]

    def _next_lines(self, state: _State) -> list[tuple[list[str], Scope]]:
        active = self._active(state)
        return [(each.lines[at], scope) for each, (at, scope, _) in active if at < len(each.lines)]

    def _blocks(self, state: _State) -> Iterator[tuple[float, Block]]:
        """Proposes single lines, and loops of one line."""
        next_lines = self._next_lines(state)
        if not next_lines:
            return
        for cost, line in self._lines(state, next_lines, state.counting):
            is_own = line.before and line.array and line.array.fields
            yield cost + (0.9 if is_own and not state.loops else 0), line
        for cost, repeat in self._repeats(state):
            rows = self._rows(state, repeat)
            if not rows:
                # A later round of the open loop may show the rows that its first round lacks.
                for width in (1, 2, 3) if state.loops else ():
                    body = (Line(state.lines, width),)
                    yield cost + _LINE + width * _WORD, repeat._replace(body=body)
                continue
            is_unstated = repeat.rounds == UNSTATED and not repeat.until
            for extra, line in self._lines(state, rows, state.counting | {*repeat.rounds.fields}):
                fits_anything = (is_unstated or state.loops) and line.array == UNSTATED
                if not fits_anything or (line.is_text and (state.loops or not state.blocks)):
                    extra += _RAGGED if line.array == UNSTATED and not line.is_text else 0
                    yield cost + extra, repeat._replace(body=(line,))
            if words := _words_after_tags([words for words, _ in rows], bool(state.loops)):
                yield cost + _TAGGED + 0.8 * words, repeat._replace(body=(Tagged(state.lines),))

    def _rows(self, state: _State, repeat: Repeat) -> list[tuple[list[str], Scope]]:
        rows = []
        for sample, (at, scope, _) in self._active(state):
            lines = sample.lines[at : len(sample.lines) - bool(repeat.until or sample.is_cut)]
            if repeat.rounds != UNSTATED:
                lines = lines[: repeat.rounds.value(scope)]
            rows += [(words, scope) for words in lines[:50]]
        self._matcher.steps += len(rows) // 8
        return rows

    def _repeats(self, state: _State) -> Iterator[tuple[float, Repeat]]:
        active = self._active(state)
        sample, cursor = active[0]
        room = range(_HUGE if sample.is_cut else len(sample.lines) - cursor.at + 1)
        for cost, count in _counts(cursor.scope, state.counting, room):
            has_room = all(_has_room(count, sample, cursor) for sample, cursor in active)
            if state.loops and (cost > 2 or count.plus > 0):
                continue  # the small numbers of a first round fit rare formulas by chance
            if has_room and _is_credible(count, [cursor.scope for _, cursor in active]):
                yield _REPEAT + cost, Repeat(count, ())
        alike = _alike_lines(sample.lines[cursor.at : cursor.at + 200])
        if alike >= 3 and (not state.loops or alike < len(sample.lines) - cursor.at):
            yield _REPEAT + _CONSTANT + 1.5 * (len(active) == 1), Repeat(Count(times=alike), ())
        if not state.loops:
            yield _REPEAT + _UNSTATED, Repeat(UNSTATED, ())
            last = sample.lines[-1]
            is_sentinel = len(set(last)) == 1 and last[0] in _SENTINELS
            is_sentinel &= all(each.is_cut or each.lines[-1] == last for each, _ in active)
            if is_sentinel and len(sample.lines) - cursor.at > 1:
                yield _REPEAT + _SENTINEL, Repeat(UNSTATED, (), " ".join(last))

    def _lines(
        self, state: _State, rows: Sequence[tuple[list[str], Scope]], counting: frozenset[Field]
    ) -> Iterator[tuple[float, Line]]:
        """Proposes shapes for a line, going by its first occurrence."""
        number, (words, scope) = state.lines, rows[0]
        is_cut = any(each.is_cut and each.lines[-1] is words for each in self._samples)
        widths = {len(row) for row, _ in rows}
        if len(words) <= _MOST_WORDS and (len(widths) == 1 or is_cut):
            yield _LINE + len(words) * _WORD, Line(number, len(words))
        if len(words) > 3 and len(widths) == 1 and not is_cut:
            yield _LINE + _ARRAY + _CONSTANT, Line(number, 0, Count(times=len(words)))
        if max(widths) > 1 and all(any(map(str.isalpha, "".join(row[:20]))) for row, _ in rows):
            yield _LINE + _TEXT, Line(number, 0, UNSTATED, is_text=True)
        if max(widths) > 1:
            yield _LINE + _ARRAY + _UNSTATED, Line(number, 0, UNSTATED)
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
                    cost += _LINE + _ARRAY + (before + 2 * after) * _WORD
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


def _counting(block: Block) -> frozenset[Field]:
    if isinstance(block, Repeat):
        return frozenset(block.rounds.fields).union(*map(_counting, block.body))
    return frozenset(block.array.fields if isinstance(block, Line) and block.array else ())


def _is_credible(count: Count, scopes: Sequence[Scope]) -> bool:
    """Tests whether a count's formula is a common one, or gives at least 2 in some sample."""
    is_common = len(count.fields) == 1 and (count.times, count.plus) in _COMMON_FORMULAS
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


def _positions(state: _State) -> tuple[int, ...]:
    return tuple(cursor.at for cursor in state.cursors)
