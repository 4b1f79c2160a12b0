"""Shares out the runs of many solutions on many cases."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from judge.engine.pool import Batch, Pool
from judge.engine.trial import Trial
from judge.engine.units import JudgeCases, Judged
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict

SKIPPED = Result(Verdict.SKIP)
_FIRST_GUESS_S = 0.004  # a case's cost, until one has been measured


class Assignment(NamedTuple):
    trial: Trial
    cases: Sequence[Case]


class _Lane:
    """One assignment: the cases that are still to be sent, and the results so far."""

    def __init__(self, assignment: Assignment) -> None:
        self.trial, self.cases = assignment
        self.results = [SKIPPED] * len(self.cases)
        self.unsent = len(self.cases)
        self.under_way = 0
        self.case_seconds = _FIRST_GUESS_S
        self._waiting: dict[str, deque[int]] = {}
        self._busy_groups: Counter[str] = Counter()
        self._group_ends: dict[str, int] = {}
        self._end = len(self.cases)

    def take(self, count: int) -> list[int]:
        """Up to `count` cases to run. Groups that nobody is running come first, since a TLE in
        a busy group may yet make the rest of it needless."""
        if self.unsent and not self._waiting:
            for index, case in enumerate(self.cases):
                self._waiting.setdefault(case.group, deque()).append(index)
        idle = [group for group in self._waiting if not self._busy_groups[group]]
        taken: list[int] = []
        for group in idle or list(self._waiting):
            queue = self._waiting[group]
            while queue and len(taken) < count:
                self.unsent -= 1
                if self._is_wanted(index := queue.popleft()):
                    taken.append(index)
            if queue:
                break
            del self._waiting[group]
        self._busy_groups.update({self.cases[index].group for index in taken})
        self.under_way += bool(taken)
        return taken

    def record(self, taken: list[int], judged: Judged) -> None:
        self.under_way -= 1
        self._busy_groups.subtract({self.cases[index].group for index in taken})
        self.case_seconds = judged.seconds / len(judged.results)
        for index, result in zip(taken, judged.results, strict=False):
            self.results[index] = result
            case = self.cases[index]
            if result.verdict is Verdict.JE:
                self._end = min(self._end, index)  # a broken checker is reported once
            elif result.verdict in case.rules.ends_group:
                self._group_ends[case.group] = min(index, self._group_ends.get(case.group, index))
        for index in reversed(taken[len(judged.results) :]):
            self._waiting.setdefault(self.cases[index].group, deque()).appendleft(index)
            self.unsent += 1

    def final_results(self) -> list[Result]:
        """Without the runs that were started too early to know, so any job count gives the same."""
        if not self._group_ends and self._end == len(self.cases):
            return self.results
        return [each if self._is_wanted(at) else SKIPPED for at, each in enumerate(self.results)]

    def _is_wanted(self, index: int) -> bool:
        return index <= min(self._end, self._group_ends.get(self.cases[index].group, index))


def judge_all(
    pool: Pool, assignments: Sequence[Assignment], advance: Callable[[int], None] = lambda _: None
) -> list[list[Result]]:
    """A result for each case of each assignment. `advance` is told how many more are settled.

    After a verdict that ends a group, the rest of that group is SKIP; after JE, all the rest.
    """
    lanes = [_Lane(assignment) for assignment in assignments]
    open_lanes = deque(lane for lane in lanes if lane.unsent)
    batch: Batch[tuple[_Lane, list[int]], Judged] = Batch(pool)
    tool_hangs = False
    while True:
        while batch.pending < pool.slots and open_lanes and not tool_hangs:
            # A lane to itself keeps a slot's sandbox warm.
            lane = min(islice(open_lanes, pool.slots), key=lambda lane: lane.under_way)
            unsent, sharers = lane.unsent, -(-pool.slots // len(open_lanes))
            size = min(pool.unit_seconds / lane.case_seconds, unsent / sharers)
            if taken := lane.take(max(1, int(size))):
                cases = tuple(lane.cases[index] for index in taken)
                batch.submit(JudgeCases(lane.trial, cases, pool.unit_seconds), (lane, taken))
            advance(unsent - lane.unsent - len(taken))
            if not lane.unsent:
                open_lanes.remove(lane)
        if not batch.pending:
            return [lane.final_results() for lane in lanes]
        (lane, taken), judged = batch.take()
        was_open = bool(lane.unsent)
        lane.record(taken, judged)
        if lane.unsent and not was_open:
            open_lanes.appendleft(lane)
        advance(len(judged.results))
        tool_hangs |= (
            judged.results[-1].verdict is Verdict.JE
            and judged.seconds >= lane.trial.judging.tool_limits.time_s
        )
