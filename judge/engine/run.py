"""Judges whole problems: every chosen solution on every chosen case."""

import threading
from collections.abc import Iterator, Mapping, Sequence

from judge.checking.expectations import summarise
from judge.engine import answers
from judge.engine.building import build_all
from judge.engine.cases import case_names, gather_cases, require_valid
from judge.engine.matrix import Matrix
from judge.engine.pool import Pool
from judge.engine.progress import SILENT, Progress
from judge.engine.selection import Selection, name_matches, require_matches
from judge.model.errors import InputError, JudgeError
from judge.model.problem import Case, Problem, Solution
from judge.model.result import ProblemReport, Result, SolutionReport
from judge.model.scoring import ScoreGroup
from judge.model.verdict import Verdict

_PROBLEMS_AT_ONCE = 3  # enough that one problem's last slow run does not leave the cores idle


def run_problems(
    pool: Pool,
    problems: Sequence[Problem],
    selection: Selection,
    progress: Progress = SILENT,
    *,
    every_picture: bool = False,
) -> list[ProblemReport]:
    """A report for each problem in which the filters match something, in order."""
    chosen = _chosen(problems, selection)
    outcomes: dict[int, ProblemReport | BaseException] = {}
    waiting = iter(enumerate(chosen))

    def work() -> None:
        for place, problem in waiting:
            try:
                outcomes[place] = run_problem(pool, problem, selection, progress, every_picture)[0]
            except BaseException as error:
                outcomes[place] = error
                for _ in waiting:  # start no more
                    pass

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


def run_problem(
    pool: Pool,
    problem: Problem,
    selection: Selection,
    progress: Progress = SILENT,
    every_picture: bool = False,
) -> tuple[ProblemReport, list[Case]]:
    """The report, and its cases with the answers that were found, which last as the pool does."""
    judged = _run_once(pool, problem, selection, progress, every_picture)
    unexpected = [each for each in judged[0].solutions if not each.ok]
    if problem.with_pypy and any(Verdict.TLE in (e.verdict, *e.expected) for e in unexpected):
        note = "Python ran under PyPy, as under CPython the time limit gave unexpected verdicts"
        faster = problem._replace(solutions=problem.with_pypy, notes=(*problem.notes, note))
        again = _run_once(pool, faster, selection, progress, every_picture)
        if sum(not each.ok for each in again[0].solutions) < len(unexpected):
            return again
    return judged


def _run_once(
    pool: Pool, problem: Problem, selection: Selection, progress: Progress, every_picture: bool
) -> tuple[ProblemReport, list[Case]]:
    shown = selection.shown(problem)
    progress.stage(f"{problem.name}: making cases")
    cases = gather_cases(pool, problem, selection)
    progress.stage(f"{problem.name}: building")
    unbuilt = build_all(pool, problem, _needed(problem, shown, cases))
    require_valid(pool, problem, cases)
    progress.stage(problem.name)
    progress.expect(len(cases) * sum(solution.name not in unbuilt for solution in shown))
    measured: dict[str, dict[str, Result]] = {}
    if problem.time_rule:
        from judge.engine.time_limit import with_derived_limit

        problem, measured = with_derived_limit(pool, problem, selection, unbuilt, progress)
    matrix = Matrix(pool, problem, cases, shown, unbuilt, progress)
    for solution in shown:
        if solution.name in measured:
            matrix.adopt(solution.name, [measured[solution.name][case.name] for case in cases])
            progress.advance(len(cases))
    matrix.fill()

    filtered = bool(selection.cases)
    errors = [*matrix.errors]

    def summaries(scoring: ScoreGroup | None) -> tuple[SolutionReport, ...]:
        return tuple(
            summarise(s, cases, matrix.results[s.name], scoring=scoring, filtered=filtered)
            for s in shown
        )

    try:
        solutions = summaries(problem.scoring)
    except JudgeError as error:  # the checker's points make no sense, but its verdicts stand
        errors.append(str(error))
        solutions = summaries(None)
    trusted = [s.name for s in problem.solutions if s.must_not_fail and s.name in matrix.results]
    skipped = {s.name: unbuilt[s.name].message for s in shown if _lacks_toolchain(s, unbuilt)}
    notes = (
        *problem.notes,
        *answers.doubts(cases, matrix.results, trusted, problem.reference),
        *(f"{name} was skipped: {reason}" for name, reason in skipped.items()),
    )
    if selection.solutions or problem.named:
        errors += [f"{name} was asked for, but has no toolchain" for name in skipped]
    errors = errors or list(_nothing_checked(problem, cases, solutions))
    report = ProblemReport(problem, tuple(cases), solutions, notes, tuple(errors))
    if every_picture or not report.ok:
        from judge.engine.illustration import illustrate

        report = illustrate(pool, report, matrix.cases, every_failure=every_picture)
    return report, matrix.cases


def _chosen(problems: Sequence[Problem], selection: Selection) -> list[Problem]:
    everyone = Selection()
    require_matches(
        "-s", selection.solutions, (s.name for p in problems for s in everyone.shown(p))
    )
    require_matches(
        "-c", selection.cases, (n for p in problems for n in case_names(p)), name_matches
    )
    chosen = [
        problem
        for problem in problems
        if (not selection.solutions or selection.shown(problem))
        and (not selection.cases or any(map(selection.has_case, case_names(problem))))
    ]
    if not chosen:
        raise InputError("-s and -c match in different problems, so there is nothing to judge")
    return chosen


def _needed(problem: Problem, shown: list[Solution], cases: Sequence[Case]) -> Sequence[Solution]:
    """The solutions that may have to run, though they are not all shown."""
    names = {solution.name for solution in shown}
    if problem.time_rule:
        names.update(problem.time_rule.solutions, dict(problem.time_rule.partial))
    if any(case.answer is None for case in cases):
        if problem.reference is None or problem.reference in names:
            return problem.solutions
        names.add(problem.reference)
    return [solution for solution in problem.solutions if solution.name in names]


def _lacks_toolchain(solution: Solution, unbuilt: Mapping[str, Result]) -> bool:
    return solution.name in unbuilt and unbuilt[solution.name].verdict is Verdict.SKIP


def _nothing_checked(
    problem: Problem, cases: Sequence[Case], solutions: Sequence[SolutionReport]
) -> Iterator[str]:
    """Green means checked."""
    verdicts = {solution.verdict for solution in solutions}
    if not problem.solutions:
        yield "there is no solution to judge; add one, or name a file after the problem"
    elif not cases:
        yield "there is no case; add a .in file with its .ans, or a generator"
    elif verdicts <= {Verdict.SKIP}:
        yield "no solution could run"
    elif all(solution.ok for solution in solutions) and not (
        verdicts & {Verdict.AC, Verdict.WA, Verdict.DIFF}
        or any(case.answer for case in cases)
        or problem.judging.checkers
        or problem.judging.interactor
        or Verdict.RAN not in verdicts
    ):
        yield (
            "no case was checked; add an answer file, a checker or a second solution, "
            "or use `judge try` to run without checking"
        )
