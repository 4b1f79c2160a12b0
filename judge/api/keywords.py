"""Converts the kinds of value that the public functions accept."""

import os
from collections.abc import Iterable

from judge.commands.options import SessionOptions
from judge.loaders.overrides import Overrides

PathLike = str | os.PathLike[str]
Patterns = str | Iterable[str]
NO_OVERRIDES = Overrides()


def patterns(given: Patterns) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def session_options(
    targets: Iterable[PathLike],
    cwd: PathLike | None,
    overrides: Overrides,
    debug: bool,
    jobs: int | None = None,
    cluster: str | None = None,
) -> SessionOptions:
    words = tuple(os.fspath(target) for target in targets)
    return SessionOptions(words, os.fspath(cwd or "."), overrides, jobs, cluster, debug)
