"""Adds to a report what only its cards need: clean inputs, dialogues and pictures."""

from collections.abc import Sequence
from typing import Any

from judge.engine.cleaning import clean_if_small
from judge.engine.pool import Pool, perform_all
from judge.engine.trial import Trial
from judge.engine.units import Draw, JudgeCases
from judge.model.problem import Case, Problem
from judge.model.program import Program
from judge.model.result import Evidence, ProblemReport, Result
from judge.model.verdict import FAILURES, Verdict

_MOST_CARDS, _MOST_PICTURES = 20, 100
_REPLAY_LIMIT_S = 0.25  # for a run that timed out: its dialogue has long since stalled or repeats
_WRONG = (Verdict.WA, Verdict.DIFF)


def illustrate(
    pool: Pool, report: ProblemReport, answered: Sequence[Case], *, every_failure: bool
) -> ProblemReport:
    """For each solution's culprit, and with `every_failure` for the other failures too."""
    solutions, cases = list(report.solutions), list(report.cases)
    places = [(row, each.culprit) for row, each in enumerate(solutions) if each.culprit is not None]
    for _, at in places:
        cases[at] = cases[at]._replace(input=clean_if_small(cases[at].input))
    places = places[:_MOST_CARDS]
    if every_failure:
        places += _other_failures(report)[: _MOST_PICTURES - len(places)]
    failures = [
        (solutions[row].solution.program, answered[at], solutions[row].results[at])
        for row, at in places
    ]
    results, notes = illustrated(pool, report.problem, failures)
    for (row, at), result in zip(places, results, strict=True):
        own = solutions[row].results
        if result is not own[at]:
            solutions[row] = solutions[row]._replace(results=(*own[:at], result, *own[at + 1 :]))
    return report._replace(
        solutions=tuple(solutions), cases=tuple(cases), notes=(*report.notes, *notes)
    )


def illustrated(
    pool: Pool, problem: Problem, failures: Sequence[tuple[Program, Case, Result]]
) -> tuple[list[Result], list[str]]:
    """The results with a dialogue and a picture, and a note if the visualizer failed.

    The reruns supply only what is shown: the verdict stays that of the first run.
    """
    judging, results = problem.judging, [result for _, _, result in failures]
    wanted = [at for at, result in enumerate(results) if result.verdict is not Verdict.CE]
    reruns = {
        at: _rerun(problem, *failures[at])
        for at in wanted
        if judging.interactor or (problem.visualizer and results[at].verdict in _WRONG)
    }
    judged = perform_all(pool, reruns.values())
    again = {at: each.results[0] for at, each in zip(reruns, judged, strict=True)}
    for at, result in again.items():
        results[at] = _showing(results[at], dialogue=(result.evidence or Evidence()).dialogue)
    notes = []
    if problem.visualizer:
        outputs = [again[at].output if at in again else None for at in wanted]
        draws = [
            Draw(judging, problem.visualizer, failures[at][1], output)
            for at, output in zip(wanted, outputs, strict=True)
        ]
        for at, picture in zip(wanted, perform_all(pool, draws), strict=True):
            if isinstance(picture, str):
                notes.append(picture)
            else:
                results[at] = _showing(results[at], picture=picture)
    return results, notes[:1]


def _rerun(problem: Problem, program: Program, case: Case, result: Result) -> JudgeCases:
    judging = problem.judging
    if result.verdict is Verdict.TLE:
        time_s = min(judging.limits.time_s, _REPLAY_LIMIT_S)
        judging = judging._replace(limits=judging.limits._replace(time_s=time_s))
    return JudgeCases(Trial(judging, program, keep_output=True), (case,))


def _showing(result: Result, **parts: Any) -> Result:
    return result._replace(evidence=(result.evidence or Evidence())._replace(**parts))


def _other_failures(report: ProblemReport) -> list[tuple[int, int]]:
    """The first failure of every solution, then the second of each, and so on."""
    ranked = []
    for row, solution in enumerate(report.solutions):
        failed = (
            at
            for at, result in enumerate(solution.results)
            if result.verdict in FAILURES and at != solution.culprit
        )
        ranked += [(rank, row, at) for rank, at in zip(range(_MOST_PICTURES), failed, strict=False)]
    return [(row, at) for _, row, at in sorted(ranked)]
