"""Judges a package that has just been written, and compares it with the original problem."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.commands.audit.check_validity import validate_cases
from judge.commands.export.data import Folder
from judge.commands.export.submissions import PlacedSolution
from judge.commands.options import SessionOptions
from judge.commands.run.options import RunOptions
from judge.commands.run.problem import run_problem
from judge.commands.session import load_problems
from judge.engine.progress import Progress
from judge.model.errors import JudgeError
from judge.model.notes import Note
from judge.model.problem import Case, Problem
from judge.model.result import ProblemReport, Result, SolutionReport
from judge.model.verdict import Verdict
from judge.workers.pool import Pool


class _Change(NamedTuple):
    description: str
    is_timing: bool = False  # it is a TLE on one side only


def judge_package(
    pool: Pool,
    package: Path,
    original: ProblemReport,
    folders: Sequence[Folder],
    submissions: Sequence[PlacedSolution],
    progress: Progress,
) -> list[Note]:
    """Raises JudgeError if the package refuses its own cases, or changes a verdict or a score.

    A change that comes from timing, or from running Python in PyPy, is returned as a warning.
    """
    [problem] = load_problems(SessionOptions((f"./{package.name}",), str(package.parent)))
    progress.stage("validating the package's cases")
    if findings := validate_cases(pool, problem, problem.cases)[1]:
        raise _unfaithful(findings[0].message)
    before = {each.name: each.solution for each in submissions}
    if missing := before.keys() - {each.name for each in problem.solutions}:
        raise _unfaithful(f"{min(missing)} cannot be run")
    place = {case.name: at for at, case in enumerate(original.cases)}
    origin = {name: place[case.name] for folder in folders for name, case in folder.paths()}

    def changes_in(problem: Problem) -> dict[str, _Change]:
        run = run_problem(pool, problem, RunOptions(), progress).report
        if run.errors:
            raise _unfaithful(run.errors[0])
        found = {}
        for after in run.solutions:
            old = [before[after.name].results[origin[case.name]] for case in run.cases]
            if change := next(_changes(run.cases, old, before[after.name].score, after), None):
                found[after.name] = change
        return found

    changes = changes_in(problem)
    as_before = tuple(
        each._replace(program=each.program._replace(language=language))
        for each in problem.solutions
        if each.name in changes
        and (language := before[each.name].solution.program.language) != each.program.language
    )
    remaining = changes_in(problem._replace(solutions=as_before)) if as_before else {}
    from_pypy = {each.name for each in as_before} - remaining.keys()
    notes = []
    for name, change in changes.items():
        if not (change.is_timing or name in from_pypy):
            raise _unfaithful(f"{name} {change.description}")
        cause = "packages run Python in PyPy" if name in from_pypy else "it is near the time limit"
        notes.append(Note(f"{name} now {change.description}; {cause}", is_warning=True))
    return notes


def _changes(
    cases: Sequence[Case], results: Sequence[Result], score: float | None, after: SolutionReport
) -> Iterator[_Change]:
    for case, old, new in zip(cases, results, after.results, strict=True):
        if _differ(old, new):
            why = f" ({new.message})" if new.message else ""
            description = f"gets {new.verdict} on {case.name}{why}, and not {old.verdict}"
            yield _Change(description, Verdict.TLE in (old.verdict, new.verdict))
    if score is not None and abs(score - (after.score or 0)) > 1e-6:
        yield _Change(f"scores {after.score or 0:g}, and not {score:g}")
    if not after.ok:
        yield _Change(f"does not fit its folder: {after.unmet}")


def _differ(old: Result, new: Result) -> bool:
    if Verdict.SKIP in (old.verdict, new.verdict) or old.verdict is new.verdict:
        return False
    if old.verdict is Verdict.DIFF:
        return new.verdict is not Verdict.WA
    # Only an accepted output earns points in a package.
    return not (new.verdict is Verdict.AC and (old.verdict is Verdict.RAN or old.score))


def _unfaithful(cause: str) -> JudgeError:
    return JudgeError(f"nothing was exported, as the package would not judge alike: {cause}")
