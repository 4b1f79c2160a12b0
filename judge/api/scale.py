"""`judge.scale`: how running time grows, and whether it fits the limits at full size."""

from collections.abc import Iterable

from judge.api.run import patterns
from judge.api.session import NO_OVERRIDES, PathLike, open_session
from judge.api.stress import require_positive, with_given_constraints
from judge.engine.progress import SILENT, Progress
from judge.engine.scale.run import Settings, scale_problem
from judge.formats.overrides import Overrides
from judge.model.errors import InputError
from judge.model.scale import ScaleReport
from judge.process.zygote import Zygote

DEFAULT_SECONDS = 15.0
_LARGEST = 10**100
_LONGEST_S = 86_400.0


def scale(
    *targets: PathLike,
    solutions: str | Iterable[str] = (),
    by: str | Iterable[str] = (),
    generator: str | None = None,
    largest: int | None = None,
    seconds: float = DEFAULT_SECONDS,
    seed: int = 0,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
    progress: Progress = SILENT,
    zygote: Zygote | None = None,
) -> ScaleReport:
    """As `judge scale TARGETS...`. Raises JudgeError on bad input.

    `by` names the variables that grow together, and `largest` the size to predict at.
    """
    if largest is not None and not 1 <= largest <= _LARGEST:
        raise InputError("--to: the size must be from 1 to 1e100")
    settings = Settings(
        patterns(solutions), patterns(by), generator, largest, bounded(seconds), seed
    )
    with open_session(targets, cwd=cwd, overrides=overrides, debug=debug, zygote=zygote) as session:
        problem = with_given_constraints(session.problem)
        report = scale_problem(session.pool, problem, settings, progress)
        return report._replace(notes=(*session.notes, *report.notes))


def bounded(seconds: float) -> float:
    """A time budget that can be divided into shares, as an endless one cannot."""
    require_positive(seconds)
    return min(seconds, _LONGEST_S)
