"""`judge.scale`."""

from judge.api.keywords import NO_OVERRIDES, PathLike, Patterns, patterns, session_options
from judge.commands.scale import command
from judge.commands.scale.options import DEFAULT_SECONDS, ScaleOptions
from judge.loaders.overrides import Overrides
from judge.model.scale import ScaleReport


def scale(
    *targets: PathLike,
    solutions: Patterns = (),
    by: Patterns = (),
    generator: str | None = None,
    largest: int | None = None,
    seconds: float = DEFAULT_SECONDS,
    seed: int = 0,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
) -> ScaleReport:
    """Does what `judge scale TARGETS...` does. Raises JudgeError on bad input.

    `by` names the variables that grow together, and `largest` the size to predict at.
    """
    session = session_options(targets, cwd, overrides, debug)
    return command.scale(
        ScaleOptions(session, patterns(solutions), patterns(by), generator, largest, seconds, seed)
    )
