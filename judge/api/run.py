"""`judge.run`: judge solutions on cases."""

import time
from collections.abc import Iterable

from judge.api.session import NO_OVERRIDES, PathLike, Session, open_session
from judge.engine.progress import SILENT, Progress
from judge.engine.run import run_problems
from judge.engine.selection import Selection
from judge.formats.overrides import Overrides, flag
from judge.model.result import RunReport
from judge.process.zygote import Zygote


def run(
    *targets: PathLike,
    solutions: str | Iterable[str] = (),
    cases: str | Iterable[str] = (),
    seed: int = 0,
    all_cases: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
    pictures: bool = False,
    progress: Progress = SILENT,
    zygote: Zygote | None = None,
) -> RunReport:
    """As `judge run TARGETS...`; with no target, `all`. Raises JudgeError on bad input.

    `solutions` and `cases` are globs. With `pictures`, the visualizer draws the expected failures
    too, not only those that get a card.
    """
    started = time.monotonic()
    selection = Selection(patterns(solutions), patterns(cases), seed, all_cases)
    with open_session(
        targets or ["all"],
        cwd=cwd,
        overrides=overrides,
        jobs=jobs,
        cluster=cluster,
        debug=debug,
        zygote=zygote,
    ) as session:
        flags = rerun_flags(overrides, seed=seed, debug=debug)
        report = run_session(session, selection, flags, progress, pictures=pictures)
    return report._replace(seconds=time.monotonic() - started)


def run_session(
    session: Session,
    selection: Selection,
    flags: tuple[str, ...],
    progress: Progress = SILENT,
    *,
    pictures: bool = False,
) -> RunReport:
    reports = run_problems(
        session.pool, session.problems, selection, progress, every_picture=pictures
    )
    reports = [r._replace(rerun=("judge", "run", *r.problem.target, *flags)) for r in reports]
    return RunReport(tuple(reports), selection.seed, notes=session.notes)


def patterns(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def rerun_flags(overrides: Overrides, *, seed: int = 0, debug: bool = False) -> tuple[str, ...]:
    """The flags that a command must repeat to get the same verdicts."""
    words = ["--seed", str(seed)] if seed else []
    for field, value in overrides._asdict().items():
        for each in value if isinstance(value, tuple) else [] if value is None else [value]:
            words += [flag(field), f"{each:.15g}" if isinstance(each, float) else str(each)]
    return (*words, "--debug") if debug else tuple(words)
