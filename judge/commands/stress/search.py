"""Shares a plan's inputs out over a pool, and reads the results in the plan's own order.

So the first failure is the same at any number of jobs, and on a cluster.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from judge.commands.stress.batch import BatchResult, JudgeBatch
from judge.commands.stress.batch_tracker import BatchTracker, Position, Stop, Work
from judge.commands.stress.corpus import Corpus
from judge.commands.stress.coverage import CoverageTally
from judge.commands.stress.differential import DifferentialTest
from judge.commands.stress.events import Event, FailingInput, NoMoreInputs, ScreeningMismatch
from judge.commands.stress.generator_sizes import GeneratorSizes
from judge.commands.stress.options import StressOptions
from judge.commands.stress.oracle_fallback import OracleFailures
from judge.commands.stress.plan import InputRange, MeasureBytes
from judge.engine.input_source import DrawMode, InputSource
from judge.engine.progress import Progress, TimeBudget
from judge.model.errors import JudgeError
from judge.model.notes import Note
from judge.workers.pool import Pool, TaskGroup

_LARGE_RANGE_S = 1.0  # what is left of a range of large inputs after this long is skipped
_OVERTIME_S = 0.5  # beyond one run, for the batches that are under way when the time is up
_MOST_EMPTY_IN_A_ROW = 1000  # ranges
_MOST_WITHOUT_VERDICT = 20  # inputs, while the checker has judged none


class Search:
    """One search. Its attributes say how far it got, even if it was interrupted."""

    def __init__(
        self,
        pool: Pool,
        test: DifferentialTest,
        plan: Callable[[MeasureBytes], Iterator[InputRange]],
        options: StressOptions,
        progress: Progress,
        stored_inputs: Sequence[bytes] = (),
    ) -> None:
        self.test = test
        self.ending: Event | None = None  # None if the time or the count ran out
        self._pool = pool
        self._plan = plan
        self._most_cases = options.most_cases or math.inf
        self._budget = TimeBudget(options.search_seconds or math.inf, progress)
        self._stored_inputs = stored_inputs
        self._oracle_failures = OracleFailures(self._budget.seconds)
        self._sizes = GeneratorSizes(pool)
        self._screening_notes: list[Note] = []
        self._seconds_per_case: dict[tuple[str, DrawMode, int], float] = {}
        self._reset()

    @property
    def notes(self) -> list[Note]:
        notes = [*self._screening_notes, *self._oracle_failures.notes, *self._sizes.notes]
        if self._no_verdict and (error := min(self._no_verdict)[1]) is not self.ending:
            cause = str(error).partition("\n")[0]
            text = f"inputs that got no verdict were passed over; the first: {cause}"
            notes.append(Note(text, is_warning=True))
        return notes

    def run(self) -> None:
        """Searches until a failure or an error, or until the inputs, time or count run out.

        A checker may fail, or a package's validator refuse, on unusual inputs alone, so the search
        goes on past those. It then ends with the first such error, unless it finds a failure.
        """
        while stop := self._run_until_event():
            if not isinstance(stop.event, ScreeningMismatch):
                self.ending = stop.event
                break
            self._stop_screening(stop.event.names)
            self._reset()  # what passed screening proves nothing now
        if self._no_verdict and not isinstance(self.ending, FailingInput):
            self.ending = min(self._no_verdict)[1]

    def _reset(self) -> None:
        self.cases_run = 0
        self.tally = CoverageTally()
        self._corpus = Corpus(self._stored_inputs)
        self._no_verdict: list[tuple[Position, JudgeError]] = []  # the first of each batch
        self._without_verdict = 0  # inputs
        self._range_seconds: dict[int, float] = {}
        self._skipped: Counter[int] = Counter()  # cases, by the number of their range

    def _run_until_event(self) -> Stop | None:
        """Runs batches, and returns the event that comes first in the plan."""
        tracker = BatchTracker(self._planned_work(), self._pool.slots)
        tasks: TaskGroup[Work, BatchResult] = TaskGroup(self._pool)
        self._fill_slots(tasks, tracker)
        while tracker.is_waiting and (taken := tasks.take_within(self._seconds_to_wait(tracker))):
            tracker.record(*taken)
            self._record(*taken)
            self._fill_slots(tasks, tracker)

        stop = tracker.stop
        if stop is None or (isinstance(stop.event, NoMoreInputs) and tracker.has_gaps):
            return None  # time ran out first
        if not tracker.has_gaps:
            # Batches after the event ran only by chance, and are not counted.
            number = stop.work.position.range_number
            skipped = sum(count for earlier, count in self._skipped.items() if earlier < number)
            self.cases_run = stop.work.cases_before - skipped
        self.cases_run += isinstance(stop.event, FailingInput)
        return stop

    def _seconds_to_wait(self, tracker: BatchTracker) -> float:
        if not (self.cases_run or tracker.stop):
            return math.inf
        return self._budget.left + _OVERTIME_S + self.test.judging.limits.time_s

    def _record(self, work: Work, result: BatchResult) -> None:
        inputs = work.inputs
        self.cases_run += result.passed
        self.tally.add(result.seen)
        self._corpus.add(work.position, inputs, result.first_by_kind)
        self._oracle_failures.record(inputs.source, result.oracle_failures)
        if result.no_verdict:
            self._no_verdict.append((work.position, result.no_verdict[0]))
            self._without_verdict += len(result.no_verdict)
        if result.no_input:
            self._sizes.lose(inputs.source, result.no_input)
            self._skipped[work.position.range_number] += inputs.length - result.passed
        self._seconds_per_case[_class_of(inputs.source)] = result.seconds / max(result.passed, 1)
        if result.passed < inputs.length:
            number = work.position.range_number
            self._range_seconds[number] = self._range_seconds.get(number, 0) + result.seconds

        rate = self.cases_run / self._budget.elapsed
        done = self.cases_run / self._most_cases
        self._budget.show(f"{self.cases_run:,} cases, {rate:,.0f} a second", done)

    def _fill_slots(self, tasks: TaskGroup[Work, BatchResult], tracker: BatchTracker) -> None:
        if self._without_verdict >= _MOST_WITHOUT_VERDICT and not self.tally.coverage.compared:
            return
        while tasks.pending < self._pool.slots and self._has_time:
            work = tracker.next_work()
            if work is None or not self._corpus.is_ready_for(work, tracker.unfinished):
                return
            tracker.take(work)
            if self._is_skipped(work):
                self._skipped[work.position.range_number] = work.inputs.length
                continue
            work = self._corpus.with_parents(work)
            tracker.start(work)
            tasks.submit(self._batch(work.inputs), work)

    @property
    def _has_time(self) -> bool:
        # If the generator has only timed out so far, a small input will show what is wrong with it.
        return self._budget.left > 0 or bool(self._sizes.notes and not self.cases_run)

    def _is_skipped(self, work: Work) -> bool:
        """Tests whether work is left out, so that slow inputs do not use up the whole search."""
        inputs = work.inputs
        if self._sizes.is_lost(inputs.source):
            return True
        has_time_only = self._most_cases == math.inf
        may_be_cut = has_time_only and inputs.source.mode is not DrawMode.NAMED_BOUNDARIES
        spent = self._range_seconds.get(work.position.range_number, 0)
        return may_be_cut and inputs.is_large and spent > _LARGE_RANGE_S

    def _batch(self, inputs: InputRange) -> JudgeBatch:
        seconds = 2 * self._pool.task_seconds
        each = self._seconds_per_case.get(_class_of(inputs.source), math.inf)
        first_chunk = max(int(seconds / each), 1) if each else 1
        fallback = self._oracle_failures.fallback_for(inputs.source)
        return JudgeBatch(self.test, inputs, fallback, seconds, first_chunk)

    def _planned_work(self) -> Iterator[Work | None]:
        """Yields the plan's ranges, or None while the requested number of cases is reached.

        Skipped cases do not count, so more ranges follow if some are skipped.
        """
        planned = empty = 0
        for number, inputs in enumerate(self._plan(self._sizes.measure)):
            while (left := self._most_cases - planned + self._skipped.total()) <= 0:
                yield None
            length = 0 if self._sizes.is_lost(inputs.source) else int(min(inputs.length, left))
            empty = 0 if length else empty + 1
            if empty > _MOST_EMPTY_IN_A_ROW:
                return
            if length:
                yield Work(Position(inputs.stage, number), inputs._replace(length=length), planned)
                planned += length

    def _stop_screening(self, names: frozenset[str]) -> None:
        for name in sorted(names):
            text = (
                f"{name} behaves differently when it shares a process with other cases, "
                "so it gets a fresh one for each, which is slower"
            )
            self._screening_notes.append(Note(text))
        self.test = self.test._replace(unscreened=self.test.unscreened | names)


def _class_of(source: InputSource) -> tuple[str, DrawMode, int]:
    return source.generator.name, source.mode, source.size
