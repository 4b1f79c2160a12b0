"""`judge.stress`, and `shrink`."""

from collections.abc import Mapping

from judge.api.keywords import NO_OVERRIDES, PathLike, Patterns, patterns, session_options
from judge.commands.stress import command
from judge.commands.stress.options import SHRINK_SECONDS, ShrinkOptions, StressOptions
from judge.loaders.overrides import Overrides
from judge.model.blob import Blob
from judge.model.problem import Case
from judge.model.stress import StressReport


def stress(
    *targets: PathLike,
    solutions: Patterns = (),
    generators: Patterns = (),
    count: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    exhaustive: bool = False,
    slowest: bool = False,
    caps: Mapping[str, int] | None = None,
    save: bool = True,
    save_guesses: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
) -> StressReport:
    """Does what `judge stress TARGETS...` does. Raises JudgeError on bad input.

    `solutions` and `generators` are globs, and `caps` the most for variables of the constraints.
    With no `seed`, one is chosen. Ctrl-C gives a report that is marked `interrupted`.
    """
    options = StressOptions(
        session_options(targets, cwd, overrides, debug, jobs, cluster),
        solutions=patterns(solutions),
        generators=patterns(generators),
        most_cases=count,
        seconds=seconds,
        seed=seed,
        exhaustive=exhaustive,
        slowest=slowest,
        caps=tuple((caps or {}).items()),
        save=save,
        save_guesses=save_guesses,
    )
    return command.stress(options)


def shrink(
    target: PathLike | list[PathLike],
    input: bytes | Case,
    *,
    solutions: Patterns = (),
    seconds: float = SHRINK_SECONDS,
    save: bool = True,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
) -> StressReport:
    """Does what `judge shrink` does.

    Raises JudgeError if the input is invalid, or if no solution fails on it.
    """
    if isinstance(input, bytes):
        input = Case("", "", Blob.of(input, hand_written=True), origin="the given input")
    targets = target if isinstance(target, list) else [target]
    session = session_options(targets, cwd, overrides, debug)
    return command.shrink(ShrinkOptions(session, patterns(solutions), seconds, save), input)
