"""`judge.export`."""

import os

from judge.api.keywords import NO_OVERRIDES, PathLike, Patterns, patterns, session_options
from judge.commands.export import command
from judge.model.export import ExportReport


def export(
    problem: PathLike,
    folder: PathLike,
    *,
    solutions: Patterns = (),
    seed: int = 0,
    jobs: int | None = None,
    cwd: PathLike | None = None,
) -> ExportReport:
    """Does what `judge export PROBLEM DIR` does. Raises JudgeError, having written nothing."""
    session = session_options((problem,), cwd, NO_OVERRIDES, debug=False, jobs=jobs)
    options = command.ExportOptions(session, os.fspath(folder), patterns(solutions), seed)
    return command.export(options)
