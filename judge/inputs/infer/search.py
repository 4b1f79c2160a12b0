"""Finds the simplest formats that explain some samples, by best-first search.

A partial format grows by one block at a time. A loop of several lines is learned from its first
round, and is checked against the other rounds when it closes.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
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
)
from judge.inputs.infer.proposals import (
    COMMON_FORMULAS,
    LINE,
    REPEAT,
    WORD,
    Cursor,
    Loop,
    Proposer,
    State,
)

_TESTS_EVIDENCE = 2.0  # several tests that each fit are worth this much of extra cost
_REST = 7.0  # about what a whole format costs
_MARGIN = 5.0  # formats this much dearer than the cheapest are still offered
_MOST_FORMATS, _MOST_STEPS = 12, 20_000
_TESTS = Count((Field(0, 0),))
SKIMMED = 40  # rounds and words that are enough to compare formats by
_MOST_VISITS = 6


class Found(NamedTuple):
    formats: dict[Format, float]  # each with its cost
    furthest: tuple[Sample, int]  # the line at which the best partial format stopped


def search(samples: Sequence[Sample]) -> Found:
    """Searches once for each kind of format, so that no kind can crowd out another."""
    flat = _Search(samples, 0).run(inf)
    formats = flat.formats
    cheapest = min(formats.values(), default=inf)
    formats |= _Search(samples, 0, is_plain=True).run(cheapest + _MARGIN).formats
    for depth, has_tests in ((1, True), (1, False), (2, True)):
        cheapest = (
            min(formats.values(), default=inf) + (_TESTS_EVIDENCE if has_tests else 0) / depth
        )
        formats |= _Search(samples, depth).run(cheapest, has_tests=has_tests).formats
    return Found(formats, flat.furthest)


class _Search:
    def __init__(self, samples: Sequence[Sample], depth: int, *, is_plain: bool = False) -> None:
        self._depth = depth
        self._samples = samples
        self._matcher = Matcher(SKIMMED)
        self._proposer = Proposer(samples, self._matcher, is_plain)

    def run(self, cheapest: float, *, has_tests: bool = False) -> Found:
        start = State((), tuple(Cursor(0, {}) for _ in self._samples))
        if has_tests:
            header = Line(0, 1)
            cursors = self._advanced(start.cursors, header)
            if not cursors or not all(each.scope for each in cursors):
                return Found({}, (self._samples[0], 0))
            start = self._opened(State((header,), cursors, (), 1), Repeat(_TESTS, ()))
        first_cost = (LINE + WORD + REPEAT) * has_tests
        queue, pushed, furthest = [(0.0, 0, first_cost, start)], 0, start
        visits: Counter[object] = Counter()
        formats: dict[Format, float] = {}
        while queue and self._matcher.steps < _MOST_STEPS and len(formats) < _MOST_FORMATS:
            _, _, cost, state = heapq.heappop(queue)
            if cost > cheapest + _MARGIN:
                continue
            if not state.loops and not self._proposer.next_lines(state):
                formats[state.blocks] = cost
                cheapest = min(cheapest, cost)
                continue
            if has_tests and not state.loops:
                continue
            # Many partial formats reach the same lines, and only the cheapest are worth extending.
            loops = tuple((loop.repeat, len(loop.outer)) for loop in state.loops)
            numbers = 0 if self._depth else len(state.cursors[0].scope)  # that could be counts
            place = _positions(state), loops, numbers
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

    def _estimate(self, state: State) -> float:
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
        return left and LINE + WORD + _REST * left

    def _following(self, state: State) -> Iterator[tuple[float, State]]:
        for cost, block in self._proposer.blocks(state):
            cursors = self._advanced(state.cursors, block)
            if cursors and self._leave_room(cursors, state.loops):
                blocks, counting = (*state.blocks, block), state.counting | _counting(block)
                yield cost, State(blocks, cursors, state.loops, state.lines + 1, counting)
        if len(state.loops) < self._depth and self._proposer.next_lines(state):
            for cost, repeat in self._proposer.repeats(state):
                if self._may_open(state, repeat.rounds):
                    yield cost + 0.6 * len(state.loops), self._opened(state, repeat)

    def _may_open(self, state: State, rounds: Count) -> bool:
        """Tests whether a loop of several lines with this count may start here.

        A loop of one round fits anything, so an outermost counted loop must have two rounds or more
        in some sample. Only a number of tests may show just one.
        """
        if rounds == UNSTATED:
            return state.lines <= 1
        if len(rounds.fields) != 1 or (rounds.times, rounds.plus) not in COMMON_FORMULAS:
            return False
        if state.loops:
            return not rounds.plus and rounds.fields[0] not in state.counting
        return any(rounds.value(each.scope) > 1 for _, each in self._proposer.active(state))

    def _leave_room(self, cursors: Sequence[Cursor], loops: Sequence[Loop]) -> bool:
        """Tests whether a line is left for each further round of the innermost open loop."""
        if not loops:
            return True
        repeat, _, starts = loops[-1]
        return all(
            sample.is_cut or repeat.rounds.value(start.scope) - 1 <= len(sample.lines) - cursor.at
            for sample, start, cursor in zip(self._samples, starts, cursors, strict=True)
        )

    def _opened(self, state: State, repeat: Repeat) -> State:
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
        loops = (*state.loops, Loop(repeat, state.blocks, state.cursors))
        return State((), cursors, loops, state.lines, state.counting | set(repeat.rounds.fields))

    def _closed(self, state: State) -> State | None:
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


def _counting(block: Block) -> frozenset[Field]:
    if isinstance(block, Repeat):
        return frozenset(block.rounds.fields).union(*map(_counting, block.body))
    return frozenset(block.array.fields if isinstance(block, Line) and block.array else ())


def _positions(state: State) -> tuple[int, ...]:
    return tuple(cursor.at for cursor in state.cursors)
