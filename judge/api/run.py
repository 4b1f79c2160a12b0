"""`judge.run`."""

from judge.api.keywords import NO_OVERRIDES, PathLike, Patterns, patterns, session_options
from judge.commands.run import command
from judge.commands.run.options import RunOptions
from judge.loaders.overrides import Overrides
from judge.model.result import RunReport


def run(
    *targets: PathLike,
    solutions: Patterns = (),
    cases: Patterns = (),
    seed: int = 0,
    all_cases: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
    pictures: bool = False,
) -> RunReport:
    """Does what `judge run TARGETS...` does; with no target, `all`. Raises JudgeError on bad input.

    `solutions` and `cases` are globs. With `pictures`, the visualizer draws the expected failures
    too, not only those that get a card.
    """
    session = session_options(targets or ["all"], cwd, overrides, debug, jobs, cluster)
    options = RunOptions(session, patterns(solutions), patterns(cases), seed, all_cases, pictures)
    return command.run(options)
