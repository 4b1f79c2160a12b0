"""`judge.infer`."""

import os

from judge.api.keywords import NO_OVERRIDES, PathLike, session_options
from judge.commands.infer import command
from judge.loaders.overrides import Overrides
from judge.model.draft import InferReport


def infer(
    *targets: PathLike,
    statement: PathLike | None = None,
    save: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
) -> InferReport:
    """Does what `judge infer TARGETS...` does, but saves only if asked. Raises JudgeError."""
    session = session_options(targets, cwd, overrides, debug=False, jobs=None)
    path = None if statement is None else os.fspath(statement)
    return command.infer(command.InferOptions(session, path, save))
