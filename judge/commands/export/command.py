"""The command from start to end: judge, write the package aside, try it, and move it."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from judge.commands.audit.check_tools import tool_findings
from judge.commands.export import validators
from judge.commands.export.data import Folder, data_files, lay_out
from judge.commands.export.files import Files, write_files
from judge.commands.export.metadata import metadata_files
from judge.commands.export.refusals import require_exportable
from judge.commands.export.round_trip import judge_package
from judge.commands.export.submissions import (
    ACCEPTED,
    PlacedSolution,
    place_solutions,
    submission_files,
)
from judge.commands.options import SessionOptions
from judge.commands.run.options import RunOptions
from judge.commands.run.problem import run_problem
from judge.commands.session import open_session
from judge.commands.tidiness import has_blank_lines, samples_of, untidy_cases
from judge.engine.judge_case import Submission
from judge.engine.progress import SILENT, Progress
from judge.engine.schedule import Assignment, judge_all
from judge.loaders.filters import require_matches
from judge.loaders.workspace import problem_of
from judge.model.errors import InputError, JudgeError
from judge.model.export import ExportReport
from judge.model.notes import Note
from judge.model.problem import Case, Problem
from judge.model.result import ProblemReport
from judge.model.verdict import Verdict
from judge.process.zygote import Zygote
from judge.workers.pool import Pool


class ExportOptions(NamedTuple):
    session: SessionOptions
    folder: str  # as the user typed it
    solutions: tuple[str, ...] = ()  # patterns; none means all
    seed: int = 0


def export(
    options: ExportOptions, progress: Progress = SILENT, zygote: Zygote | None = None
) -> ExportReport:
    """Runs `judge export`. Raises JudgeError, having written nothing, if it cannot be done."""
    with open_session(options.session, zygote) as session:
        target = Path(os.path.abspath(os.path.join(options.session.cwd, options.folder)))
        _require_free(target, options.folder)
        pool, problem = session.pool, session.problem
        require_exportable(problem)
        require_matches("-s", options.solutions, (each.name for each in problem.solutions))
        run, cases = _judged(pool, problem, options, progress)
        folders = lay_out(cases, problem.scoring)
        submissions = place_solutions(run, folders)
        files = _package_files(run, folders, submissions)
        notes = [*session.notes, *run.notes, *_remarks(pool, run, cases, files, target)]
        nearest = next(folder for folder in (target, *target.parents) if folder.exists())
        try:
            with TemporaryDirectory(prefix=".judge-export-", dir=nearest) as aside:
                package = Path(aside, target.name)
                write_files(package, files)
                notes += judge_package(pool, package, run, folders, submissions, progress)
                _move_into_place(package, target, options.folder)
        except OSError as error:
            raise InputError(f"{options.folder}: {error.strerror}; choose another folder") from None
    placed = tuple((each.solution.name, each.name) for each in submissions)
    return ExportReport(run.problem, options.folder, len(cases), placed, tuple(notes))


def _require_free(target: Path, typed: str) -> None:
    is_empty_folder = target.is_dir() and not target.is_symlink() and not os.listdir(target)
    if os.path.lexists(target) and not is_empty_folder:
        raise InputError(f"{typed}: exists already, and is never overwritten; name a new folder")
    if any(map(problem_of, target.parents)):
        raise InputError(f"{typed}: would become part of a problem; name a folder outside it")


def _move_into_place(package: Path, target: Path, typed: str) -> None:
    if package.parent.parent != target:
        target.parent.mkdir(parents=True, exist_ok=True)
        package.rename(target)  # fails unless that is still free, or an empty folder
        return
    # The user's empty folder is filled, not replaced, as a shell may be standing in it.
    if os.listdir(target) != [package.parent.name]:
        raise InputError(
            f"{typed}: is no longer empty, and is never overwritten; name a new folder"
        )
    for part in list(package.iterdir()):
        part.rename(target / part.name)


def _judged(
    pool: Pool, problem: Problem, options: ExportOptions, progress: Progress
) -> tuple[ProblemReport, list[Case]]:
    """Judges the problem, and returns the results and the cases with their answers.

    Raises JudgeError unless every solution does as expected, and every case is fit for a contest.
    """
    chosen = RunOptions(solutions=options.solutions, seed=options.seed)
    run, cases = run_problem(pool, problem._replace(visualizer=None), chosen, progress)
    if run.errors:
        raise JudgeError(f"{problem.name}: {run.errors[0]}")
    for each in run.solutions:
        path = each.solution.program.path
        if each.verdict is Verdict.JE and not each.ok:
            raise JudgeError(next(r.message for r in each.results if r.verdict is Verdict.JE))
        if not each.ok:
            raise InputError(f"{path}: {each.unmet}; make `judge run` pass, or choose with -s")
        if each.verdict is Verdict.SKIP:
            raise InputError(f"{path}: cannot be run here; choose the other solutions with -s")
    right = [each.solution.program for each in run.solutions if each.solution.must_not_fail]
    if not right:
        raise InputError(f"{problem.name}: a package needs a solution that is {ACCEPTED}; add one")
    if problem.constraints and (untidy := untidy_cases(pool, problem, cases)):
        case, flaw = untidy[0]
        more = f" (`judge audit` lists {len(untidy) - 1} more)" if len(untidy) > 1 else ""
        raise InputError(f"{case.origin}: {flaw}; a contest refuses that, so correct it{more}")

    judging = run.problem.judging
    unanswered = [case for case in cases if case.answer is None and not judging.interactor]
    if unanswered:  # a checker that needs no answer has accepted these outputs
        submission = Submission(judging, right[0], keep_output=True)
        [results] = judge_all(pool, [Assignment(submission, unanswered)])
        answers = {}
        for case, result in zip(unanswered, results, strict=True):
            if result.verdict is not Verdict.AC:
                raise InputError(f"{case.origin}: has no answer; add one, or set a reference")
            answers[case.name] = result.output
        cases = [case._replace(answer=answers.get(case.name, case.answer)) for case in cases]
    return run, cases


def _package_files(
    run: ProblemReport, folders: Sequence[Folder], submissions: Sequence[PlacedSolution]
) -> Files:
    problem = run.problem
    checker_scores = validators.checker_gives_points(run)
    default_flags = validators.default_validator_flags(problem.judging)
    blank_lines = has_blank_lines(run.cases)
    files, rule_sets = validators.input_validator(problem, folders, blank_lines=blank_lines)
    if default_flags is None:
        files |= validators.output_validator(problem.judging)
    files |= data_files(folders, problem.scoring, rule_sets, checker_scores=checker_scores)
    files |= submission_files(submissions, problem.scoring and problem.scoring.maximum)
    return files | metadata_files(run, default_flags, checker_scores=checker_scores)


def _remarks(
    pool: Pool, run: ProblemReport, cases: Sequence[Case], files: Files, target: Path
) -> Iterator[Note]:
    """Says what is left to do before the package is used in a contest."""
    problem = run.problem
    for finding in tool_findings(pool, problem.judging, cases, run.solutions):
        if finding.must_fix:
            yield Note(finding.message, is_warning=True)
    rules = problem.constraints, problem.validators, problem.group_rules, problem.package_validators
    if not any(rules):
        text = "with no constraints.py or validator, the package checks only that inputs are text"
        yield Note(text, is_warning=True)
    if not samples_of(cases):
        yield Note("the package has no samples, as no case is in sample/")
    inside = f"{validators.OUTPUT_VALIDATOR}/"
    if any(path.startswith(inside) and "/" in path.removeprefix(inside) for path in files):
        yield Note(f"{inside} has subfolders, which DOMjudge flattens", is_warning=True)
    if not re.fullmatch("[a-z0-9]+", target.name):
        yield Note("problemtools wants a folder whose name has only a to z and digits")
