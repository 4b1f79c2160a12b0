"""`judge.grade`."""

import os

from judge.api.keywords import NO_OVERRIDES, PathLike, Patterns, patterns, session_options
from judge.commands.grade import command
from judge.commands.grade.options import GradeOptions
from judge.commands.run.options import RunOptions
from judge.loaders.overrides import Overrides
from judge.model.grade import GradeReport


def grade(
    submissions: PathLike,
    problem: PathLike | None = None,
    *,
    entry: str | None = None,
    submitters: Patterns = (),
    cases: Patterns = (),
    seed: int = 0,
    jobs: int | None = None,
    cluster: str | None = None,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
) -> GradeReport:
    """Does what `judge grade SUBMISSIONS PROBLEM` does. Raises JudgeError on bad input.

    For a folder of cases in place of a problem, give `overrides=Overrides(cases_dir=...)`.
    """
    session = session_options([problem] if problem else [], cwd, overrides, debug, jobs, cluster)
    run = RunOptions(session, patterns(submitters), patterns(cases), seed)
    return command.grade(GradeOptions(os.fspath(submissions), run, entry))
