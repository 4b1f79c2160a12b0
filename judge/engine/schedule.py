"""Cuts the runs of many solutions on many cases into tasks, and collects their results."""

import math
import time
from collections import Counter, deque
from collections.abc import Hashable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from judge.engine.judge_case import Submission, judge_case
from judge.engine.progress import SILENT, Progress
from judge.engine.result_cache import NO_CACHE, ResultCache
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, Stopped, TaskGroup
from judge.workers.worker import Worker

SKIPPED = Result(Verdict.SKIP)
_FIRST_GUESS_S = 0.004  # a case's cost, until one has been measured


class Assignment(NamedTuple):
    """One solution, and the cases to judge it on."""

    submission: Submission
    cases: Sequence[Case]
    known: Mapping[int, Result] = {}  # results that need no run, by index into `cases`


class JudgedCases(NamedTuple):
    results: list[Result]  # for the first cases, and at least one
    seconds: float


class JudgeCases(NamedTuple):
    """Judges cases in order. Returns after `seconds`, so that the rest can be shared out again."""

    submission: Submission
    cases: tuple[Case, ...]
    seconds: float = math.inf
    so_far: list[Result] | None = None  # gets each result at once; a cluster fills only its copy

    def perform(self, worker: Worker) -> JudgedCases:
        started = time.monotonic()
        results = [] if self.so_far is None else self.so_far
        for case in self.cases:
            result = judge_case(worker, self.submission, case)
            results.append(result)
            if (
                result.verdict in case.rules.ends_group
                or result.verdict is Verdict.JE
                or time.monotonic() - started > self.seconds
            ):
                break
        return JudgedCases(results, time.monotonic() - started)


def judge_all(
    pool: Pool,
    assignments: Sequence[Assignment],
    progress: Progress = SILENT,
    cache: ResultCache = NO_CACHE,
    *,
    partial: bool = False,
) -> list[list[Result]]:
    """Returns a result for each case of each assignment.

    After a verdict that ends a group, the rest of that group is SKIP; after JE, all the rest is.
    If the pool is stopped it raises Stopped, or with `partial` gives SKIP for what is unfinished.
    """
    queues = [_CaseQueue(assignment, cache) for assignment in assignments]
    progress.expect(sum(queue.unsent for queue in queues))
    unfinished = deque(queue for queue in queues if queue.unsent)
    tasks: TaskGroup[tuple[_CaseQueue, list[int]], JudgedCases] = TaskGroup(pool)
    under_way: dict[int, tuple[_CaseQueue, list[int], list[Result]]] = {}  # by id of the indexes
    checker_hangs = False
    while True:
        while tasks.pending < pool.slots and unfinished and not checker_hangs:
            # Keeping each slot on one solution keeps its sandbox warm.
            queue = min(islice(unfinished, pool.slots), key=lambda queue: queue.running)
            unsent = queue.unsent
            slots_each = math.ceil(pool.slots / len(unfinished))
            count = min(pool.task_seconds / queue.case_seconds, unsent / slots_each)
            if taken := queue.take(max(1, int(count))):
                cases = tuple(queue.cases[index] for index in taken)
                so_far: list[Result] = []
                under_way[id(taken)] = queue, taken, so_far
                task = JudgeCases(queue.submission, cases, pool.task_seconds, so_far)
                tasks.submit(task, (queue, taken))
            progress.advance(unsent - queue.unsent - len(taken))  # those that were skipped
            if not queue.unsent:
                unfinished.remove(queue)
        if not tasks.pending:
            return [queue.final_results() for queue in queues]

        try:
            (queue, taken), judged = tasks.take()
        except Stopped:
            if not partial:
                raise
            for queue, taken, so_far in under_way.values():
                if so_far:
                    queue.record(taken, JudgedCases(so_far.copy(), 0.0))
            return [queue.final_results() for queue in queues]
        del under_way[id(taken)]
        unsent = queue.unsent
        queue.record(taken, judged)
        progress.expect(queue.unsent - unsent - len(taken) + len(judged.results))  # the held cases
        if queue.unsent and not unsent:
            unfinished.appendleft(queue)
        progress.advance(len(judged.results))
        tool_limit_s = queue.submission.judging.tool_limits.time_s
        if judged.results[-1].verdict is Verdict.JE and judged.seconds >= tool_limit_s:
            checker_hangs = True


class _CaseQueue:
    """The state of one assignment: the cases that are still to be sent, and the results so far."""

    def __init__(self, assignment: Assignment, cache: ResultCache) -> None:
        self.submission, self.cases, known = assignment
        self.running = 0  # tasks
        self.case_seconds = _FIRST_GUESS_S
        self._cache = cache
        self._results = [SKIPPED] * len(self.cases)
        self._waiting: dict[str, deque[int]] = {}  # by group; filled on first use, to save memory
        self._busy_groups: Counter[str] = Counter()
        self._group_ends: dict[str, int] = {}
        self._end = len(self.cases)
        self._reusable: dict[Hashable, Result] = {}  # of the repeated cases, by `run_key`
        self._held: dict[Hashable, list[int]] = {}  # those that wait for a run that is under way
        self._known = {**cache.get(self.submission, self.cases), **known}
        for index, result in self._known.items():
            self._set_result(index, result)
        self.unsent = len(self.cases) - len(self._known)

    def take(self, count: int) -> list[int]:
        """Removes up to `count` cases from the queue, and returns their indexes.

        Groups that are not running come first: a TLE in a running one may make its rest needless.
        """
        if self.unsent and not self._waiting:
            for index, case in enumerate(self.cases):
                if index not in self._known:
                    self._waiting.setdefault(case.group, deque()).append(index)
        idle = [group for group in self._waiting if not self._busy_groups[group]]
        taken: list[int] = []
        for group in idle or list(self._waiting):
            waiting = self._waiting[group]
            while waiting and len(taken) < count:
                self.unsent -= 1
                index = waiting.popleft()
                if self._is_wanted(index) and not (
                    self.cases[index].is_repeated and self._shares_a_run(index)
                ):
                    taken.append(index)
            if waiting:
                break
            del self._waiting[group]
        self._busy_groups.update({self.cases[index].group for index in taken})
        if taken:
            self.running += 1
        return taken

    def record(self, taken: list[int], judged: JudgedCases) -> None:
        """Stores a task's results, and puts back the cases that it did not reach."""
        self.running -= 1
        self._busy_groups.subtract({self.cases[index].group for index in taken})
        self.case_seconds = judged.seconds / len(judged.results)
        reached, rest = taken[: len(judged.results)], taken[len(judged.results) :]
        cases = [self.cases[index] for index in reached]
        results = self._cache.record_runs(self.submission, cases, judged.results)
        for index, result in zip(reached, results, strict=True):
            self._set_result(index, result)
        for index in taken if self._held else ():
            rest += self._held.pop(self.cases[index].run_key, ())
        for index in sorted(rest, reverse=True):
            self._waiting.setdefault(self.cases[index].group, deque()).appendleft(index)
            self.unsent += 1

    def final_results(self) -> list[Result]:
        """Returns the results, with SKIP past a group's end even if a parallel run got there."""
        if not self._group_ends and self._end == len(self.cases):
            return self._results
        return [each if self._is_wanted(at) else SKIPPED for at, each in enumerate(self._results)]

    def _shares_a_run(self, index: int) -> bool:
        """Gives a case the result of an identical one, or holds it back while that one runs."""
        key = self.cases[index].run_key
        if key in self._reusable:
            self._set_result(index, self._reusable[key])
        elif key in self._held:
            self._held[key].append(index)
        else:
            self._held[key] = []
            return False
        return True

    def _set_result(self, index: int, result: Result) -> None:
        self._results[index] = result
        case = self.cases[index]
        if case.is_repeated:
            self._reusable[case.run_key] = result
        if result.verdict is Verdict.JE:
            self._end = min(self._end, index)  # a broken checker is reported once
        elif result.verdict in case.rules.ends_group:
            self._group_ends[case.group] = min(index, self._group_ends.get(case.group, index))

    def _is_wanted(self, index: int) -> bool:
        return index <= min(self._end, self._group_ends.get(self.cases[index].group, index))
