"""What every command that runs programs begins with: the problems, and a pool."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.engine.pool import LocalPool, Pool, usable_cores
from judge.formats.overrides import Overrides
from judge.formats.targets import load_targets
from judge.languages.table import load_languages
from judge.model.errors import InputError
from judge.model.problem import Problem
from judge.process.zygote import Zygote

PathLike = str | os.PathLike[str]
NO_OVERRIDES = Overrides()
MOST_JOBS = 1024


class Session(NamedTuple):
    problems: tuple[Problem, ...]
    pool: Pool
    shortcomings: Callable[[], tuple[str, ...]]

    @property
    def notes(self) -> tuple[str, ...]:
        """What the machines lack. Ask after the work, since a cluster's workers come and go."""
        return self.shortcomings()

    @property
    def problem(self) -> Problem:
        """For the commands that take exactly one."""
        if len(self.problems) > 1:
            names = ", ".join(problem.name for problem in self.problems[:8])
            raise InputError(f"this command takes one problem at a time; choose from {names}")
        return self.problems[0]


@contextmanager
def open_session(
    targets: Sequence[PathLike],
    *,
    cwd: PathLike | None = None,
    overrides: Overrides = NO_OVERRIDES,
    jobs: int | None = None,
    cluster: str | None = None,
    debug: bool = False,
    zygote: Zygote | None = None,
) -> Iterator[Session]:
    """Leaving it ends every program. It takes over a `zygote` that was started ahead of time."""
    with zygote or Zygote() as started:
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise InputError(f"-j {jobs}: the job count must be from 1 to {MOST_JOBS}")
        words = [os.fspath(target) for target in targets]
        problems = load_targets(words, Path(cwd or "."), load_languages(debug=debug), overrides)
        private = tuple({folder for problem in problems for folder in problem.private})
        memory_mib = max(problem.judging.limits.memory_mib for problem in problems)
        if cluster is not None:
            from judge.engine.cluster.pool import ClusterPool

            with ClusterPool(
                cluster, started.folder, jobs=jobs, private=private, memory_mib=memory_mib
            ) as remote:
                yield Session(problems, remote, lambda: remote.notes)
            return
        with LocalPool(started, jobs or usable_cores(), private) as pool:
            yield Session(problems, pool, lambda: started.shortcomings(memory_mib))
