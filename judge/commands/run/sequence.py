"""Runs a LeetCode-style solution on its cases in one process, as that site does.

This finds state that is kept between calls, such as a class attribute or a static field.
"""

from collections.abc import Sequence
from typing import NamedTuple

from judge.checking.compare.function_values import driver_input
from judge.checking.shapes.scripts import script_among_others
from judge.checking.verdicts.limits import failure
from judge.engine.judge_case import Submission, check_output, evidence_of
from judge.engine.result_cache import ResultCache
from judge.languages.diagnostics import as_shown
from judge.model.blob import Blob
from judge.model.execution import MIB
from judge.model.problem import Case
from judge.model.result import Evidence, Result
from judge.model.verdict import FAILURES, Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_MOST_BYTES = 4 * MIB  # of the inputs and answers in one sequence
_KEPT_STDERR_BYTES = 3000


class SequenceFailure(NamedTuple):
    position: int  # among the cases of the sequence
    message: str
    evidence: Evidence


class RunInSequence(NamedTuple):
    """The task that finds the first case to fail after others in the same process."""

    submission: Submission
    cases: tuple[Case, ...]

    def perform(self, worker: Worker) -> SequenceFailure | None:
        found = self._first_failure(worker)
        # A failure that comes and goes is chance, not state.
        again = found and self._first_failure(worker)
        return found if found and again and again.position == found.position else None

    def _first_failure(self, worker: Worker) -> SequenceFailure | None:
        program, limits = self.submission.program, self.submission.judging.limits
        cases = list(map(worker.clean_case, self.cases))
        scripts = [
            script_among_others(program.shape, driver_input(case.input.read())) for case in cases
        ]
        with worker.sandbox(program, limits) as sandbox:
            execution, output = sandbox.run(Blob.of(b"".join(each.text for each in scripts)))
            lines = output.read().split(b"\n")[:-1]
        failed = failure(execution, limits)
        if failed and failed.verdict is not Verdict.RE:
            return None  # the limits are for one case, so breaking them here shows nothing
        start = 0
        for position, (case, script) in enumerate(zip(cases, scripts, strict=True)):
            replies = lines[start : start + script.replies]
            start += script.replies
            if len(replies) < script.replies:
                if not (failed and position):
                    return None
                stderr = as_shown(execution.stderr, program, worker.built(program))
                evidence = Evidence(stderr=stderr[-_KEPT_STDERR_BYTES:])
                return SequenceFailure(position, failed.message, evidence)
            result = Blob.of(script.result(b"\n".join([*replies, b""])))
            checked = check_output(worker, self.submission, case, result)
            if position and checked.judgement.verdict is Verdict.WA:
                evidence = evidence_of(case.answer, result, checked.difference)
                return SequenceFailure(position, checked.judgement.message, evidence)
        return None


def with_sequence_check(
    pool: Pool,
    submission: Submission,
    cases: Sequence[Case],
    results: list[Result],
    cache: ResultCache,
) -> list[Result]:
    """Returns a solution's results, with WA on the first case that fails only in sequence."""
    if any(result.verdict in FAILURES for result in results):
        return results
    chosen = _affordable(cases, results, submission.judging.limits.time_s)
    if len(chosen) < 2:
        return results
    task = RunInSequence(submission, tuple(cases[at] for at in chosen))
    work = (RunInSequence, submission, tuple(map(cache.key, task.cases)))
    outcomes = list(cache.get(work, task.cases[:1]).values()) or perform_all(pool, [task])
    cache.put(work, task.cases[:1], outcomes)
    if not (found := outcomes[0]):
        return results
    at = chosen[found.position]
    message = (
        "state kept between calls: it passes alone, but LeetCode runs all tests in one process, "
        f"and after {cases[chosen[found.position - 1]].name} it fails ({found.message})"
    )
    evidence = found.evidence._replace(needs_earlier_cases=True)
    wrong = results[at]._replace(verdict=Verdict.WA, message=message, evidence=evidence)
    return [*results[:at], wrong, *results[at + 1 :]]


def _affordable(cases: Sequence[Case], results: list[Result], time_limit_s: float) -> list[int]:
    """Chooses, in order, answered cases that together take at most half of the time limit."""
    ran = [
        at
        for at, result in enumerate(results)
        if result.verdict in (Verdict.AC, Verdict.RAN) and cases[at].answer is not None
    ]
    start_up_s = min((results[at].cpu_s for at in ran), default=0.0)
    chosen, seconds, size = [], 0.0, 0
    for at in ran:
        case = cases[at]
        own_seconds = results[at].cpu_s - start_up_s
        own_size = case.input.size + (case.answer.size if case.answer else 0)
        if seconds + own_seconds <= time_limit_s / 2 and size + own_size <= _MOST_BYTES:
            chosen.append(at)
            seconds, size = seconds + own_seconds, size + own_size
    return chosen
