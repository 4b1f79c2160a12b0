"""`judge.audit`."""

from judge.api.keywords import NO_OVERRIDES, PathLike, Patterns, patterns, session_options
from judge.commands.audit import command
from judge.commands.audit.options import DEFAULT_SECONDS, AuditOptions
from judge.loaders.overrides import Overrides
from judge.model.audit import AuditReport


def audit(
    *targets: PathLike,
    solutions: Patterns = (),
    seconds: float = DEFAULT_SECONDS,
    seed: int = 0,
    save: bool = False,
    jobs: int | None = None,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
) -> AuditReport:
    """Does what `judge audit TARGETS...` does. Raises JudgeError on bad input.

    `solutions` are globs for those to mutate.
    """
    session = session_options(targets, cwd, overrides, debug, jobs)
    return command.audit(AuditOptions(session, patterns(solutions), seconds, seed, save))
