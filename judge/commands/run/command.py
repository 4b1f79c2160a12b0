"""Runs several problems side by side, and gathers their reports."""

import threading
import time
from collections.abc import Sequence

from judge.commands.run.options import RunOptions
from judge.commands.run.problem import run_problem
from judge.commands.session import Session, open_session
from judge.engine.cases import case_names
from judge.engine.filters import case_matches, matching_solutions, name_matches, require_matches
from judge.engine.progress import SILENT, Progress
from judge.engine.result_cache import ResultCache
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.model.result import ProblemReport, RunReport
from judge.process.zygote import Zygote
from judge.workers.pool import Pool

_PROBLEMS_AT_ONCE = 3  # enough that one problem's last slow run does not leave the cores idle


def run(
    options: RunOptions, progress: Progress = SILENT, zygote: Zygote | None = None
) -> RunReport:
    started = time.monotonic()
    with open_session(options.session, zygote) as session:
        report = run_in_session(session, options, progress)
    return report._replace(seconds=time.monotonic() - started)


def run_in_session(
    session: Session, options: RunOptions, progress: Progress, cache: ResultCache | None = None
) -> RunReport:
    reports = run_problems(session.pool, session.problems, options, progress, cache)
    return RunReport(tuple(reports), options.seed, notes=session.notes)


def run_problems(
    pool: Pool,
    problems: Sequence[Problem],
    options: RunOptions,
    progress: Progress = SILENT,
    cache: ResultCache | None = None,
) -> list[ProblemReport]:
    """Returns a report for each problem in which the filters match something, in order."""
    chosen = _matching_problems(problems, options)
    outcomes: dict[int, ProblemReport | BaseException] = {}
    waiting = enumerate(chosen)
    has_failed = threading.Event()

    def work() -> None:
        for index, problem in waiting:
            try:
                outcomes[index] = run_problem(pool, problem, options, progress, cache).report
            except BaseException as error:
                outcomes[index] = error
                has_failed.set()
            if has_failed.is_set():
                return

    threads = [threading.Thread(target=work, daemon=True) for _ in chosen[:_PROBLEMS_AT_ONCE]]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    reports = []
    for _, outcome in sorted(outcomes.items()):
        if isinstance(outcome, BaseException):
            raise outcome
        reports.append(outcome)
    return reports


def _matching_problems(problems: Sequence[Problem], options: RunOptions) -> list[Problem]:
    solutions = (each.name for problem in problems for each in matching_solutions(problem))
    require_matches("-s", options.solutions, solutions)
    cases = (name for problem in problems for name in case_names(problem))
    require_matches("-c", options.cases, cases, name_matches)

    chosen = list(problems)
    if options.solutions:
        chosen = [problem for problem in chosen if matching_solutions(problem, options.solutions)]
    if options.cases:
        chosen = [
            problem
            for problem in chosen
            if any(case_matches(name, options.cases) for name in case_names(problem))
        ]
    if not chosen:
        raise InputError("-s and -c match in different problems, so there is nothing to judge")
    return chosen
