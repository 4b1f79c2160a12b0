"""Runs several problems side by side, and gathers their reports."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from judge.checking.verdicts.expectations import summarise
from judge.commands.run.options import RunOptions
from judge.commands.run.problem import run_problem
from judge.commands.run.rerun import with_short_reruns
from judge.commands.run.selection import chosen_problems, count_left_out, options_for
from judge.commands.session import Session, open_session
from judge.engine.progress import SILENT, Progress
from judge.engine.result_cache import ResultCache
from judge.model.broken_problem import BrokenProblem
from judge.model.failure import describe_failure
from judge.model.problem import Problem
from judge.model.result import ProblemReport, RunReport
from judge.process.zygote import Zygote
from judge.workers.pool import Pool, StoppablePool, Stopped

_PROBLEMS_AT_ONCE = 3  # enough that one problem's last slow run does not leave the cores idle
_SUMMING_UP_S = 3.0  # how long the problems that are under way may take to report, after Ctrl-C


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a report for each problem: whole, partial or empty."""

    def __init__(self, reports: Sequence[ProblemReport]) -> None:
        self.reports = reports


def run(
    options: RunOptions,
    progress: Progress = SILENT,
    zygote: Zygote | None = None,
    *,
    report_interruption: bool = False,
) -> RunReport:
    """Judges the targets. With `report_interruption`, Ctrl-C returns what had finished."""
    started = time.monotonic()
    with open_session(options.session, zygote, progress=progress) as session:
        try:
            report = run_in_session(session, options, progress)
        except Interrupted as interruption:
            if not report_interruption:
                raise KeyboardInterrupt from None
            report = _run_report(session, options, interruption.reports)
    return report._replace(seconds=time.monotonic() - started)


def run_in_session(
    session: Session, options: RunOptions, progress: Progress, cache: ResultCache | None = None
) -> RunReport:
    reports = run_problems(session.pool, session.problems, options, progress, cache)
    return _run_report(session, options, reports)


def _run_report(
    session: Session, options: RunOptions, reports: Sequence[ProblemReport]
) -> RunReport:
    solutions, cases = count_left_out(session.problems, options)
    return RunReport(
        tuple(with_short_reruns(report, session.problems, options) for report in reports),
        options.seed,
        notes=session.notes,
        cases_left_out=cases,
        solutions_left_out=solutions,
    )


def run_problems(
    pool: Pool,
    problems: Sequence[Problem],
    options: RunOptions,
    progress: Progress = SILENT,
    cache: ResultCache | None = None,
) -> list[ProblemReport]:
    """Returns a report for each problem in which the filters match something, in order.

    What stops the only problem is raised; what stops one of several is an error in its report.
    Ctrl-C raises Interrupted.
    """
    chosen = chosen_problems(problems, options)
    stoppable = StoppablePool(pool)
    # Each stays as it is here unless its problem gets far enough to replace it.
    reports = [ProblemReport(problem, (), (), interrupted=True) for problem in chosen]
    failures: list[Exception] = []
    waiting = enumerate(chosen)

    def work(finished: threading.Event) -> None:
        for index, problem in waiting:
            try:
                reports[index] = _report(stoppable, problem, options, progress, cache)
            except Stopped:
                pass
            except Exception as error:
                failures.append(error)
                reports[index] = ProblemReport(problem, (), (), errors=(describe_failure(error),))
        finished.set()

    # Events, since a `Thread.join` that Ctrl-C has cut short may take the thread to have ended.
    events = [threading.Event() for _ in chosen[:_PROBLEMS_AT_ONCE]]
    try:
        for event in events:
            threading.Thread(target=work, args=[event], daemon=True).start()
        for event in events:
            event.wait()
    except KeyboardInterrupt:
        stoppable.stop()
        deadline = time.monotonic() + _SUMMING_UP_S
        with suppress(KeyboardInterrupt):
            for event in events:
                event.wait(max(0, deadline - time.monotonic()))
        if not any(report.interrupted for report in reports):  # it came at the very end
            reports[-1] = reports[-1]._replace(interrupted=True)
        raise Interrupted(list(reports)) from None
    if failures and len(problems) == 1:
        raise failures[0]
    return reports


def _report(
    pool: StoppablePool,
    problem: Problem,
    options: RunOptions,
    progress: Progress,
    cache: ResultCache | None,
) -> ProblemReport:
    if isinstance(problem, BrokenProblem):
        return ProblemReport(Problem(problem.name, (), ()), (), (), errors=(problem.error,))
    if pool.stopped:
        raise Stopped
    report = run_problem(pool, problem, options_for(problem, options), progress, cache).report
    return _cut_short(report) if pool.stopped else report


def _cut_short(report: ProblemReport) -> ProblemReport:
    """Marks a report as interrupted, and drops the conclusions that need every result."""
    solutions = tuple(
        summarise(each.solution, report.cases, each.results, scoring=None, filtered=True)
        for each in report.solutions
    )
    errors = report.errors if report.has_judge_error else ()
    return report._replace(solutions=solutions, errors=errors, interrupted=True)
