"""Finds duplicate cases, bounds that no case reaches, and generators that ignore their seed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.cache import blob_digest
from judge.engine.input_source import InputSource, constraints_source
from judge.inputs.constraints.bound_gaps import BoundGaps
from judge.model.audit import Finding, Topic
from judge.model.notes import some_of
from judge.model.problem import Case, GeneratorKind, Problem
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_TRIAL_SEEDS = range(5)
_TRIAL_SIZE = 30
_CASES_PER_TASK = 100


def duplicates_and_bounds(pool: Pool, problem: Problem, cases: Sequence[Case]) -> Iterator[Finding]:
    parts = [cases[at : at + _CASES_PER_TASK] for at in range(0, len(cases), _CASES_PER_TASK)]
    examined = perform_all(
        pool, (_MeasureInputs(constraints_source(problem), part) for part in parts)
    )
    names_by_content: dict[object, list[str]] = defaultdict(list)
    gaps = BoundGaps()
    for part, (digests, part_gaps) in zip(parts, examined, strict=True):
        _keep_least(gaps, part_gaps)
        for case, digest in zip(part, digests, strict=True):
            subtask = case.group if problem.scoring else None  # subtasks share cases on purpose
            names_by_content[digest, case.rules, subtask].append(case.name)

    for names in names_by_content.values():
        if len(names) > 1:
            yield Finding(Topic.DUPLICATE, f"{some_of(names, 4)} have the same input")
    for (name, is_upper), (gap, words) in gaps.items():
        if gap:
            side = "upper" if is_upper else "lower"
            yield Finding(Topic.BOUND, f"no case has {name} at its {side} bound, {words}")


def unrepeatable_generators(pool: Pool, problem: Problem, seed: int) -> Iterator[Finding]:
    generators = [each for each in problem.generators if each.kind is not GeneratorKind.BOUNDARY]
    sources = [InputSource(each, problem.judging, seed, _TRIAL_SIZE) for each in generators]
    for generator, repeats in zip(
        generators, perform_all(pool, map(_Repeats, sources)), strict=True
    ):
        if not repeats:
            message = f"{generator.program.path} gave two inputs for one seed"
            yield Finding(Topic.GENERATOR, f"{message}; {generator.seeding_advice}", must_fix=True)


class _MeasureInputs(NamedTuple):
    """Returns a digest of each input, and how near the inputs come to each bound."""

    constraints: InputSource | None
    cases: Sequence[Case]

    def perform(self, worker: Worker) -> tuple[list[str], BoundGaps]:
        digests, gaps = [], BoundGaps()
        for case in self.cases:
            data = worker.clean(case.input)
            digests.append(blob_digest(data))
            if self.constraints:
                _keep_least(gaps, self.constraints.client(worker).bound_gaps(data))
        return digests, gaps


class _Repeats(NamedTuple):
    """Tests whether a generator gives the same inputs in a new process, and in another order."""

    source: InputSource

    def perform(self, worker: Worker) -> bool:
        forwards = list(map(hash, self.source.inputs(worker, _TRIAL_SEEDS)))
        self.source.client(worker).restart()
        backwards = list(map(hash, self.source.inputs(worker, _TRIAL_SEEDS[::-1])))
        return forwards == backwards[::-1]


def _keep_least(gaps: BoundGaps, more: BoundGaps) -> None:
    for bound, gap in more.items():
        gaps[bound] = min(gap, gaps.get(bound, gap))
