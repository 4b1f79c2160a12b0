"""Chooses the failures of a run that get a transcript and a picture, and adds those."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from judge.commands.failure_details import Run, with_details
from judge.engine.result_cache import ResultCache
from judge.model.problem import Case
from judge.model.result import MOST_PICTURES, PAGE_BYTES, ProblemReport, Result
from judge.model.verdict import FAILURES
from judge.workers.line_endings import clean_if_small
from judge.workers.pool import Pool, Stopped

_MOST_CARDS = 20
_BATCH = 100


def with_card_details(
    pool: Pool,
    report: ProblemReport,
    answered: Sequence[Case],
    cache: ResultCache,
    *,
    all_failures: bool,
) -> ProblemReport:
    """Adds details to each solution's card, or to as many failures as a page has room for."""
    solutions, cases, problem = report.solutions, list(report.cases), report.problem
    shown = ((row, report.card_case(solution)) for row, solution in enumerate(solutions))
    cells = [(row, at) for row, at in shown if at is not None]
    for _, at in cells:
        cases[at] = cases[at]._replace(input=clean_if_small(cases[at].input))
    if all_failures:
        most = MOST_PICTURES if problem.visualizer or problem.judging.interactor else _BATCH
        cells += _other_failures(report)[: max(0, most - len(cells))]
    elif not any(each.solution.is_graded for each in solutions):  # a class has a card a group
        cells = cells[:_MOST_CARDS]

    results = [list(solution.results) for solution in solutions]
    notes, room = [], PAGE_BYTES
    with suppress(Stopped):
        while cells and room > 0:
            batch, cells = cells[:_BATCH], cells[_BATCH:]
            runs = [
                Run(solutions[row].solution.program, answered[at], results[row][at])
                for row, at in batch
            ]
            detailed, new_notes = with_details(pool, problem, runs, cache)
            notes += new_notes
            room -= sum(map(_picture_size, detailed))
            for (row, at), result in zip(batch, detailed, strict=True):
                results[row][at] = result
    solutions = tuple(
        each._replace(results=tuple(own)) for each, own in zip(solutions, results, strict=True)
    )
    return report._replace(
        solutions=solutions, cases=tuple(cases), notes=(*report.notes, *notes[:1])
    )


def _picture_size(result: Result) -> int:
    picture = result.evidence and result.evidence.picture
    return len(picture.svg or picture.text) if picture else 0


def _other_failures(report: ProblemReport) -> list[tuple[int, int]]:
    """Lists the first failure of every solution, then the second of each, and so on."""
    ranked = []
    for row, solution in enumerate(report.solutions):
        shown = report.card_case(solution)
        failed = (
            at
            for at, result in enumerate(solution.results)
            if result.verdict in FAILURES and at != shown
        )
        ranked += [(rank, row, at) for rank, at in enumerate(islice(failed, MOST_PICTURES))]
    return [(row, at) for _, row, at in sorted(ranked)]
