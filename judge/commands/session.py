"""Loads the problems and starts the pool: the first step of every command that runs programs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.commands.options import MOST_JOBS, SessionOptions
from judge.engine.progress import SILENT, Progress
from judge.languages import flags
from judge.languages.table import LanguageTable, load_languages
from judge.loaders.overrides import Overrides
from judge.loaders.targets import load_targets
from judge.model.errors import InputError
from judge.model.notes import Note
from judge.model.problem import Problem
from judge.process.zygote import Zygote
from judge.workers.local import LocalPool, usable_cores
from judge.workers.pool import Pool


class Session(NamedTuple):
    problems: tuple[Problem, ...]
    pool: Pool
    machine_limitations: Callable[[], Sequence[str]]

    @property
    def notes(self) -> tuple[Note, ...]:
        """Notes on the limitations of the machines that run the programs.

        Read it after the work, as a cluster's workers come and go.
        """
        return tuple(map(Note, self.machine_limitations()))

    @property
    def problem(self) -> Problem:
        """The only problem, for the commands that take exactly one."""
        if len(self.problems) > 1:
            names = ", ".join(problem.name for problem in self.problems[:8])
            raise InputError(f"this command takes one problem at a time; choose from {names}")
        return self.problems[0]


def language_table(options: SessionOptions) -> LanguageTable:
    include = [flags.include_folder(word, options.cwd) for word in options.overrides.include]
    return load_languages(debug=options.debug, include=include)


def load_problems(options: SessionOptions) -> tuple[Problem, ...]:
    """Loads the problems. One of several that cannot be loaded is a `BrokenProblem`."""
    overrides = options.overrides
    languages = language_table(options)
    cwd = Path(options.cwd)
    problems = load_targets(
        options.targets,
        cwd,
        languages,
        overrides,
        keep_going=True,
        needs_cases=options.needs_cases,
        files_together=options.files_together,
    )
    if overrides.std is None and not overrides.define and not overrides.pypy:
        return problems
    return tuple(with_build_flags(problem, overrides, languages) for problem in problems)


def with_build_flags(problem: Problem, overrides: Overrides, table: LanguageTable) -> Problem:
    """Applies --std, --define and --pypy to the solutions, and not to checkers or generators."""
    solutions = []
    for solution in problem.solutions:
        language = flags.with_macros(solution.program.language, overrides.define)
        if overrides.std is not None:
            language = flags.with_standard(language, overrides.std)
        if overrides.pypy and language.family == "python":
            language = table.named("pypy") or language
        solutions.append(solution._replace(program=solution.program._replace(language=language)))
    return problem._replace(solutions=tuple(solutions))


@contextmanager
def open_session(
    options: SessionOptions,
    zygote: Zygote | None = None,
    problems: tuple[Problem, ...] = (),
    progress: Progress = SILENT,
) -> Iterator[Session]:
    """Opens a session, which ends every program when it is left.

    It takes over a `zygote` that was started ahead of time, or else starts one. `problems`
    are those that the caller has loaded itself.
    """
    with zygote or Zygote() as started:
        jobs = options.jobs
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise InputError(f"-j {jobs}: the job count must be from 1 to {MOST_JOBS}")
        problems = problems or load_problems(options)
        private = tuple({folder for problem in problems for folder in problem.private})
        memory_mib = max(problem.judging.limits.memory_mib for problem in problems)
        if options.cluster is None:
            with LocalPool(started, jobs or usable_cores(), private) as pool:
                problems = _completed(pool, problems, progress)
                yield Session(problems, pool, lambda: started.machine_limitations(memory_mib))
            return

        from judge.workers.cluster.pool import ClusterPool

        with ClusterPool(
            options.cluster, started.folder, jobs=jobs, private=private, memory_mib=memory_mib
        ) as remote:
            yield Session(_completed(remote, problems, progress), remote, lambda: remote.notes)


def _completed(
    pool: Pool, problems: tuple[Problem, ...], progress: Progress
) -> tuple[Problem, ...]:
    """Makes the cases that the only problem lacks. A run of several makes them one by one."""
    if len(problems) > 1 or problems[0].recipe is None:
        return problems
    from judge.commands.make_cases import with_made_cases

    return (with_made_cases(pool, problems[0], progress),)
