"""Chooses the failures of a run that get a transcript and a picture, and adds those."""

from collections.abc import Sequence
from itertools import islice

from judge.commands.failure_details import Run, with_details
from judge.engine.result_cache import ResultCache
from judge.model.problem import Case
from judge.model.result import ProblemReport
from judge.model.verdict import FAILURES
from judge.workers.line_endings import clean_if_small
from judge.workers.pool import Pool, Stopped

_MOST_CARDS = 20
_MOST_PICTURES = 100


def with_card_details(
    pool: Pool,
    report: ProblemReport,
    answered: Sequence[Case],
    cache: ResultCache,
    *,
    all_failures: bool,
) -> ProblemReport:
    """Adds details to each solution's smallest unexpected failure, or to all failures."""
    solutions, cases = list(report.solutions), list(report.cases)
    cells = [(row, each.culprit) for row, each in enumerate(solutions) if each.culprit is not None]
    for _, at in cells:
        cases[at] = cases[at]._replace(input=clean_if_small(cases[at].input))
    cells = cells[:_MOST_CARDS]
    if all_failures:
        cells += _other_failures(report)[: _MOST_PICTURES - len(cells)]

    runs = [
        Run(solutions[row].solution.program, answered[at], solutions[row].results[at])
        for row, at in cells
    ]
    try:
        results, notes = with_details(pool, report.problem, runs, cache)
    except Stopped:
        return report._replace(cases=tuple(cases))
    for (row, at), result in zip(cells, results, strict=True):
        own = solutions[row].results
        if result is not own[at]:
            solutions[row] = solutions[row]._replace(results=(*own[:at], result, *own[at + 1 :]))
    return report._replace(
        solutions=tuple(solutions), cases=tuple(cases), notes=(*report.notes, *notes)
    )


def _other_failures(report: ProblemReport) -> list[tuple[int, int]]:
    """Lists the first failure of every solution, then the second of each, and so on."""
    ranked = []
    for row, solution in enumerate(report.solutions):
        failed = (
            at
            for at, result in enumerate(solution.results)
            if result.verdict in FAILURES and at != solution.culprit
        )
        ranked += [(rank, row, at) for rank, at in enumerate(islice(failed, _MOST_PICTURES))]
    return [(row, at) for _, row, at in sorted(ranked)]
