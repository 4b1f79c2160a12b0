"""Weighs a failure on an input that was drawn from a draft, and so may not be legal."""

from typing import NamedTuple

from judge.commands.stress.differential import (
    DifferentialTest,
    InputResults,
    judge_input,
    oracle_failure,
)
from judge.commands.stress.events import FailingInput
from judge.commands.stress.oracle_fallback import TOO_SLOW
from judge.engine.input_source import DrawMode, InputSource
from judge.model.draft import is_draft
from judge.model.errors import JudgeError
from judge.model.notes import Note
from judge.model.problem import Case, GeneratorKind, Problem
from judge.model.stress import StressReport
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_TRIALS, _MOST_STORED, _LARGEST_STORED = 16, 5, 4096
_CORRECT_IT = "save it with `judge infer`, and correct it"


def seems_illegal(
    worker: Worker, test: DifferentialTest, judged: InputResults, excused: frozenset[Verdict]
) -> bool:
    """Tests whether an input breaks the checker or the oracle, or splits trusted solutions."""
    if judged.all_passed:
        return False
    if failed := oracle_failure(test, judged):
        return judged.results[failed].verdict not in excused & TOO_SLOW
    if any(result.verdict is Verdict.JE for result in judged.results.values()):
        return True
    others = tuple(each for each in test.built_spares(worker) if each not in test.programs)
    if not (others and test.oracle.reference):
        return False
    again = judge_input(worker, test._replace(suspects=others), judged.case._replace(answer=None))
    return any(result.verdict in (Verdict.WA, Verdict.RE) for result in again.results.values())


def with_guesses_marked(report: StressReport) -> StressReport:
    """Marks each failure as a guess. A compile error depends on no input."""
    failures = (
        each._replace(
            is_guess=each.result.verdict is not Verdict.CE,
            is_validated=bool(report.problem.validators),
        )
        for each in report.failures
    )
    return report._replace(failures=tuple(failures))


def blame_for_failures(pool: Pool, problem: Problem, found: FailingInput) -> list[Note]:
    """Returns a warning if solutions that pass the stored cases fail on most guessed inputs."""
    if not found.source or any(r.verdict is Verdict.TLE for r in found.judged.results.values()):
        return []  # each trial would take the whole time limit
    generator = found.source.generator._replace(kind=GeneratorKind.RANDOM)
    source = found.source._replace(generator=generator, mode=DrawMode.RANDOM, parents=None)
    stored = [case for case in problem.cases if case.input.size <= _LARGEST_STORED]
    [failing] = perform_all(pool, [_CountFailing(found.test, source, stored[:_MOST_STORED])])
    if failing <= _TRIALS // 2:
        return []
    text = (
        f"{failing} of {_TRIALS} more guessed inputs fail too, though the stored cases pass, so "
        f"the guess is more likely to be wrong than the solution; {_CORRECT_IT}"
    )
    return [Note(text, is_warning=True)]


def blame_for_drops(report: StressReport) -> str | None:
    """Returns an error if most of the guessed inputs had to be dropped, or all were the same."""
    if not is_draft(report.problem.constraints):
        return None
    dropped = report.coverage.dropped
    if dropped <= report.cases_run // 2:
        is_stuck = report.coverage.distinct == 1 and report.cases_run >= _TRIALS
        return f"the guessed constraints gave only one input; {_CORRECT_IT}" if is_stuck else None
    return (
        f"the guessed constraints seem wrong, as {dropped:,} of {report.cases_run:,} inputs broke "
        f"the reference or a validator; {_CORRECT_IT}"
    )


class _CountFailing(NamedTuple):
    """Counts how many of some small guessed inputs fail; none, if a stored case fails as well."""

    test: DifferentialTest
    source: InputSource
    stored: list[Case]

    def perform(self, worker: Worker) -> int:
        def fails(data: bytes) -> bool:
            return not judge_input(worker, self.test, self.test.case(data)).all_passed

        try:
            if any(fails(worker.clean(case.input).read()) for case in self.stored):
                return 0
            sources = (self.source._replace(size=3 + trial // 4) for trial in range(_TRIALS))
            return sum(fails(*each.inputs(worker, [at])) for at, each in enumerate(sources))
        except JudgeError:
            return 0  # the failure in hand matters more
