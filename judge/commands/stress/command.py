"""The two commands from start to end: load, search or confirm, shrink, and save."""

import os
import time
from collections.abc import Iterator, Sequence

from judge.commands.options import require_positive_time
from judge.commands.package_validators import ValidateInput
from judge.commands.session import open_session
from judge.commands.stress.differential import DifferentialTest, JudgeInput, oracle_error
from judge.commands.stress.events import FailingInput, NoMoreInputs
from judge.commands.stress.failures import with_failures
from judge.commands.stress.guessed_inputs import (
    blame_for_drops,
    blame_for_failures,
    with_guesses_marked,
)
from judge.commands.stress.jury_reference import with_jury_reference
from judge.commands.stress.options import ShrinkOptions, StressOptions
from judge.commands.stress.plan import (
    CaseCost,
    InputRange,
    MeasureBytes,
    exhaustive_plan,
    random_plan,
)
from judge.commands.stress.prepare import prepare_test
from judge.commands.stress.save import with_saved_failures
from judge.commands.stress.screened_checks import checks_in_screening
from judge.commands.stress.screening import screens_all
from judge.commands.stress.search import Search
from judge.commands.stress.sources import check_seeding, choose_sources, describe_sources
from judge.commands.stress.stored_inputs import inputs_to_vary
from judge.commands.stress.validated_failures import with_validation
from judge.engine.oracle import blank_answers_error
from judge.engine.prepare_problem import prepare_problem
from judge.engine.progress import SILENT, Progress
from judge.engine.validation import require_valid
from judge.model.draft import is_draft
from judge.model.errors import InputError, JudgeError, ToolError
from judge.model.notes import Note
from judge.model.problem import Case, Problem
from judge.model.stress import StressReport
from judge.model.verdict import RUN_FAILURES
from judge.process.zygote import Zygote
from judge.workers.pool import Pool, perform_all


def stress(
    options: StressOptions, progress: Progress = SILENT, zygote: Zygote | None = None
) -> StressReport:
    """Runs `judge stress`. Ctrl-C does not raise: the report is marked `interrupted`."""
    options.check()
    if options.seed is None:
        options = options._replace(seed=int.from_bytes(os.urandom(3)))
    with open_session(options.session._replace(files_together=True), zygote) as session:
        problem = _with_last_file_as_reference(session.problem, options.session.targets)
        problem = prepare_problem(session.pool, problem, progress, adds_inputs=True)
        problem = with_jury_reference(session.pool, problem)
        if problem.draft or not problem.generators:
            from judge.commands.infer.drafts import with_something_to_draw_from

            problem = with_something_to_draw_from(problem, options.session.cwd)
        if options.slowest:
            from judge.commands.stress.slowest import find_slowest

            report = find_slowest(session.pool, problem, options, progress)
            if is_draft(problem.constraints):
                report = with_guesses_marked(report._replace(is_guess=True))
        else:
            report = stress_problem(session.pool, problem, options, progress)
        report = with_validation(session.pool, report)
        report = report._replace(
            rerun=("judge", "stress", *problem.target, *options.rerun_flags()),
            notes=tuple(dict.fromkeys((*session.notes, *report.notes))),
        )
        if options.save:
            last_file_is_reference = problem.reference != session.problem.reference
            report = with_saved_failures(
                report, options.session, last_file_is_reference, guesses=options.save_guesses
            )
        return report


def shrink(
    options: ShrinkOptions, case: Case, progress: Progress = SILENT, zygote: Zygote | None = None
) -> StressReport:
    """Runs `judge shrink`. Raises InputError if the input is invalid, or fails no solution."""
    require_positive_time(options.seconds)
    with open_session(options.session._replace(files_together=True), zygote) as session:
        problem = _with_last_file_as_reference(session.problem, options.session.targets)
        problem = prepare_problem(session.pool, problem, progress, adds_inputs=True)
        problem = with_jury_reference(session.pool, problem)
        report = _shrink_case(session.pool, problem, case, options, progress)
        report = with_validation(session.pool, report)
        report = report._replace(notes=(*session.notes, *report.notes))
        if options.save:
            last_file_is_reference = problem.reference != session.problem.reference
            report = with_saved_failures(report, options.session, last_file_is_reference)
        return report


def stress_problem(
    pool: Pool, problem: Problem, options: StressOptions, progress: Progress = SILENT
) -> StressReport:
    """Searches up to the first input on which a solution fails, and shrinks it. Saves nothing."""
    sources = choose_sources(problem, options)
    progress.stage("building")
    test, report = prepare_test(pool, problem, options.solutions)
    is_guess = any(is_draft(source.generator.program) for source in sources)
    report = report._replace(seed=options.seed or 0, is_guess=is_guess)
    if report.failures:
        return report
    try:
        described = describe_sources(pool, sources)
        warnings = check_seeding(pool, described)
    except InputError:
        raise
    except JudgeError as error:
        return report._replace(errors=(str(error),))

    cost = _case_cost(test)

    def plan(measure: MeasureBytes) -> Iterator[InputRange]:
        if options.exhaustive:
            return exhaustive_plan(sources[0], cost)
        return random_plan(described, cost, measure)

    stored = [] if options.caps or options.exhaustive else inputs_to_vary(pool, problem)
    started = time.monotonic()
    search = Search(pool, test, plan, options, progress, stored)
    try:
        search.run()
    except KeyboardInterrupt:
        report = report._replace(interrupted=True)
    report = report._replace(
        cases_run=search.cases_run,
        search_seconds=time.monotonic() - started,
        notes=(*report.notes, *warnings, *search.notes),
        complete=isinstance(search.ending, NoMoreInputs) if options.exhaustive else None,
        coverage=search.tally.coverage,
    )

    if isinstance(search.ending, FailingInput):
        # An exhaustive search has tried every smaller input already.
        seconds = 0 if options.exhaustive else options.shrink_seconds
        report = with_failures(pool, report, search.test, search.ending, seconds, progress)
        source = search.ending.source
        if source and is_draft(source.generator.program):
            blame = [] if report.interrupted else blame_for_failures(pool, problem, search.ending)
            report = with_guesses_marked(report._replace(notes=(*report.notes, *blame)))
    elif isinstance(search.ending, JudgeError):
        report = report._replace(errors=(str(search.ending),))
    elif not report.interrupted:
        report = _with_doubts(report, search)
    return report._replace(seconds=time.monotonic() - started)


def _case_cost(test: DifferentialTest) -> CaseCost:
    if not (screens_all(test) and checks_in_screening(test)):
        return CaseCost.PROCESSES
    all_python = all(program.language.name == "python" for program in test.programs)
    return CaseCost.IN_ONE_PROCESS if all_python else CaseCost.SCREENED


def _with_doubts(report: StressReport, search: Search) -> StressReport:
    """Adds an error if a passing search checked no output, or saw only blank answers.

    Adds a warning instead if every input had the same answer. Such searches prove little.
    """
    problem = report.problem
    if not search.cases_run:
        error = _why_nothing_was_checked(report.complete)
    elif blame := blame_for_drops(report):
        error = blame
    elif not search.test.is_checked:
        error = (
            f"{problem.name}: no output was checked, as there is nothing to compare with; add a "
            "second solution that must not fail, such as a brute force, or a checker"
        )
    elif not report.coverage.compared:
        error = f"no output was checked: every input was too large for {report.against}"
    elif not search.tally.saw_an_answer:
        error = blank_answers_error(problem.judging)
    elif search.tally.answer_never_varied:
        text = "the answer was the same on every input, so these inputs may test little"
        return report._replace(notes=(*report.notes, Note(text, is_warning=True)))
    else:
        return report
    return report._replace(errors=(error,))


def _shrink_case(
    pool: Pool, problem: Problem, case: Case, options: ShrinkOptions, progress: Progress
) -> StressReport:
    beside = dict(problem.group_rules).get("")
    if problem.constraints is None and beside and beside.constraints:  # with loose files
        problem = problem._replace(constraints=beside.constraints[0])
    progress.stage("building")
    test, report = prepare_test(pool, problem, options.solutions)
    if report.failures:
        return report
    require_valid(pool, problem, [case])
    [validation] = perform_all(pool, [ValidateInput(test.package_validators, case)])
    if validation.violation:
        raise InputError(validation.violation.describe(case))

    started = time.monotonic()
    case = case._replace(rules=test.case_rules)
    [judged] = perform_all(pool, [JudgeInput(test, case)])
    reference_failure = judged.failure_of(test.oracle.reference)
    if reference_failure and reference_failure.verdict in RUN_FAILURES:
        [unchecked] = perform_all(pool, [JudgeInput(test.unchecked(), case)])
        if not unchecked.all_passed:  # a crash needs no answer
            judged = unchecked
    error: ToolError | None = oracle_error(test, judged)
    if error:
        return report._replace(errors=(str(error),))
    if not any(map(judged.failure_of, test.suspects)):
        names = ", ".join(report.solutions)
        did = "passed it" if test.is_checked else "ran on it with nothing to compare with"
        raise InputError(f"{case.origin}: {names} {did}, so there is no failure to shrink")
    found = FailingInput(judged, test)
    report = with_failures(pool, report, test, found, options.seconds, progress)
    return report._replace(cases_run=1, seconds=time.monotonic() - started)


def _with_last_file_as_reference(problem: Problem, targets: Sequence[str]) -> Problem:
    """Makes the last file the reference in `judge stress FILE... REFERENCE`, if none is set."""
    only_files = len(problem.named) > 1 and all(os.path.splitext(each)[1] for each in targets)
    if problem.reference or not only_files:
        return problem
    last = next(each for each in problem.solutions if each.name == problem.named[-1])
    if not last.must_not_fail:
        raise InputError(
            f"{last.program.path}: is expected to fail, so it cannot be the reference; "
            "name the reference last"
        )
    return problem._replace(reference=last.name)


def _why_nothing_was_checked(complete: bool | None) -> str:
    if complete is None:
        cause = "allow more time"
    elif complete:
        cause = "the constraints and the caps leave no valid input"
    else:
        cause = "allow more time, or look for a `require` that small inputs never meet"
    return f"no case was checked; {cause}"
