"""Runs one problem: gathers its cases, builds, judges, and sums up each solution."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.checking.verdicts.expectations import summarise
from judge.commands.run.matrix import Matrix
from judge.commands.run.notes import nothing_checked, suspect_answer_notes
from judge.commands.run.options import RunOptions
from judge.engine.cases import continuing_after, gather_cases
from judge.engine.prepare_problem import prepare_problem
from judge.engine.progress import SILENT, Progress
from judge.engine.result_cache import NO_CACHE, ResultCache
from judge.engine.solutions import prepare_solutions
from judge.engine.validation import require_valid
from judge.loaders.filters import matching_solutions
from judge.model.errors import JudgeError
from judge.model.notes import Note
from judge.model.problem import Case, Problem, Solution
from judge.model.result import ProblemReport, SolutionReport
from judge.model.scoring import ScoreGroup
from judge.model.verdict import FAILURES
from judge.workers.pool import Pool


class ProblemRun(NamedTuple):
    report: ProblemReport
    answered: list[Case]  # its cases with the answers that were found, which last as the pool does


def run_problem(
    pool: Pool,
    problem: Problem,
    options: RunOptions,
    progress: Progress = SILENT,
    cache: ResultCache | None = None,
) -> ProblemRun:
    """Judges one problem. Work that `cache` holds is not done again."""
    if cache is None:  # runs that derive a time limit need not be made twice
        cache = ResultCache() if problem.time_rule else NO_CACHE
    if problem.recipe:
        from judge.commands.make_cases import with_made_cases

        problem = with_made_cases(pool, problem, progress)
    problem = prepare_problem(pool, problem, progress, cache)
    progress.stage(f"{problem.name}: making cases")
    cases = gather_cases(pool, problem, options.seed, options.cases)
    if options.all_cases:
        cases = continuing_after(cases, FAILURES)

    progress.stage(f"{problem.name}: building")
    # With several problems, a pattern need match in only one of them.
    patterns = [each for each in options.solutions if matching_solutions(problem, [each])]
    needs_answers = any(case.answer is None for case in cases)
    prepared = prepare_solutions(pool, problem, patterns, needs_answers=needs_answers)
    if prepared.oracle.reference:
        problem = problem._replace(reference=prepared.oracle.reference.name)
    require_valid(pool, problem, cases, cache)

    progress.stage(problem.name)
    matrix = Matrix(pool, problem, prepared, progress, cache)
    matrix.fill(cases, keep_outputs=options.keep_outputs)

    errors = [*matrix.errors, *prepared.errors]
    try:
        solutions = _summaries(prepared.chosen, cases, matrix, problem.scoring, options)
    except JudgeError as error:  # the checker's points make no sense, but its verdicts stand
        errors.append(str(error))
        solutions = _summaries(prepared.chosen, cases, matrix, None, options)
    if not errors and (error_text := nothing_checked(problem, matrix.cases, solutions)):
        errors.append(error_text)
    notes = (*problem.notes, *suspect_answer_notes(problem, cases, matrix.results), *prepared.notes)
    notes += tuple(Note(f"{each.name} {each.surprise}") for each in solutions if each.surprise)
    rerun = ("judge", "run", *problem.target, *options.rerun_flags())
    report = ProblemReport(problem, tuple(cases), solutions, notes, tuple(errors), rerun)

    if options.pictures or any(report.card_case(each) is not None for each in solutions):
        from judge.commands.run.cards import with_card_details

        report = with_card_details(pool, report, matrix.cases, cache, all_failures=options.pictures)
    return ProblemRun(report, matrix.cases)


def _summaries(
    solutions: Sequence[Solution],
    cases: Sequence[Case],
    matrix: Matrix,
    scoring: ScoreGroup | None,
    options: RunOptions,
) -> tuple[SolutionReport, ...]:
    filtered = bool(options.cases)
    return tuple(
        summarise(each, cases, matrix.results[each.name], scoring=scoring, filtered=filtered)
        for each in solutions
    )
