"""`judge.stress` and `judge.shrink`: find a failing input, make it small, and keep it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from judge.api.run import patterns, rerun_flags
from judge.api.session import NO_OVERRIDES, PathLike, Session, open_session
from judge.engine.progress import SILENT, Progress
from judge.engine.slowest import find_slowest
from judge.engine.stress.hunt import Budget
from judge.engine.stress.run import SHRINK_SECONDS, Settings, shrink_input, stress_problem
from judge.formats.assembly import FOUND_GROUP
from judge.formats.overrides import Overrides
from judge.formats.saving import save_case
from judge.languages.cache import digest
from judge.languages.sources import defines
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import Case, Generator, GeneratorKind, Problem
from judge.model.stress import Failure, StressReport
from judge.model.verdict import Verdict
from judge.process.zygote import Zygote

DEFAULT_SECONDS, DEFAULT_EXHAUSTIVE_SECONDS = 10.0, 60.0
_NAME_DIGITS = 6


def stress(
    *targets: PathLike,
    solutions: str | Iterable[str] = (),
    generators: str | Iterable[str] = (),
    count: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    exhaustive: bool = False,
    slowest: bool = False,
    caps: Mapping[str, int] | None = None,
    save: bool = True,
    jobs: int | None = None,
    cluster: str | None = None,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
    progress: Progress = SILENT,
    zygote: Zygote | None = None,
) -> StressReport:
    """As `judge stress TARGETS...`. Raises JudgeError on bad input.

    `solutions` and `generators` are globs, and `caps` the most for variables of the constraints.
    With no `seed`, one is chosen. Ctrl-C gives a report that is marked `interrupted`.
    """
    if count is not None and count < 1:
        raise InputError(f"-n {count}: the number of cases must be at least 1")
    if slowest and (exhaustive or count):
        raise InputError("--slowest goes with neither --exhaustive nor -n; bound it with --time")
    if exhaustive and generators:
        raise InputError("--exhaustive draws from no generator; leave out -g")
    if seconds is None and count is None:
        seconds = DEFAULT_EXHAUSTIVE_SECONDS if exhaustive else DEFAULT_SECONDS
    require_positive(seconds)
    settings = Settings(
        patterns(solutions),
        patterns(generators),
        int.from_bytes(os.urandom(3)) if seed is None else seed,
        Budget(seconds, count),
        exhaustive,
        tuple((caps or {}).items()),
    )
    with open_session(
        targets,
        cwd=cwd,
        overrides=overrides,
        jobs=jobs,
        cluster=cluster,
        debug=debug,
        zygote=zygote,
    ) as session:
        problem = _with_last_as_reference(with_given_constraints(session.problem), targets)
        if overrides.generators and not settings.generators:  # exactly those are wanted
            given = {os.path.basename(path) for path in overrides.generators}
            own = [g for g in problem.generators if os.path.basename(g.program.entry) in given]
            chosen = settings._replace(generators=tuple(generator.name for generator in own))
        else:
            chosen = settings
        search = find_slowest if slowest else stress_problem
        report = search(session.pool, problem, chosen, progress)
        flags = (*["--slowest"] * slowest, *_search_flags(settings))
        words = (*problem.target, *flags, *rerun_flags(overrides, debug=debug))
        report = report._replace(rerun=("judge", "stress", *words))
        return _finished(report, session, overrides, debug=debug, save=save, cwd=cwd)


def shrink(
    target: PathLike,
    input: bytes | Case,
    *,
    solutions: str | Iterable[str] = (),
    seconds: float = SHRINK_SECONDS,
    save: bool = True,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
    progress: Progress = SILENT,
    zygote: Zygote | None = None,
) -> StressReport:
    """As `judge shrink`. Raises JudgeError if the input is invalid, or fails no solution."""
    require_positive(seconds)
    if isinstance(input, bytes):
        input = Case("", "", Blob.of(input, hand_written=True), origin="the given input")
    with open_session(
        [target], cwd=cwd, overrides=overrides, debug=debug, zygote=zygote
    ) as session:
        pool, problem = session.pool, session.problem
        report = shrink_input(pool, problem, input, patterns(solutions), seconds, progress)
        return _finished(report, session, overrides, debug=debug, save=save, cwd=cwd)


def require_positive(seconds: float | None) -> None:
    if seconds is not None and not seconds > 0:
        raise InputError(f"--time {seconds:g}: the time must be more than 0 seconds")


def _with_last_as_reference(problem: Problem, targets: Sequence[PathLike]) -> Problem:
    """`judge stress FILE... REFERENCE`."""
    only_files = len(problem.named) > 1 and all(os.path.splitext(each)[1] for each in targets)
    if only_files and not problem.reference:
        return problem._replace(reference=problem.named[-1])
    return problem


def with_given_constraints(problem: Problem) -> Problem:
    """`--gen constraints.py`, which is how loose files get constraints."""
    for given in problem.generators:
        program = given.program
        is_python = given.kind is GeneratorKind.PROGRAM and program.language.family == "python"
        if is_python and b"def constraints" in program.source and defines(program, "constraints"):
            kinds = (GeneratorKind.RANDOM, GeneratorKind.BOUNDARY)
            others = [g for g in problem.generators if g is not given and g.kind not in kinds]
            made = [Generator(kind.value, program, kind) for kind in kinds]
            return problem._replace(constraints=program, generators=(*others, *made))
    return problem


def _search_flags(settings: Settings) -> list[str]:
    words = ["--exhaustive"] if settings.exhaustive else ["--seed", str(settings.seed)]
    for flag, values in (
        ("-s", settings.solutions),
        ("-g", settings.generators),
        ("--max", [f"{name}={most}" for name, most in settings.caps]),
    ):
        words += [word for value in values for word in (flag, value)]
    seconds, count = settings.budget
    words += ["-n", str(count)] if count else []
    return words + (["--time", f"{seconds:g}"] if seconds not in (None, DEFAULT_SECONDS) else [])


def _finished(
    report: StressReport,
    session: Session,
    overrides: Overrides,
    *,
    debug: bool,
    save: bool,
    cwd: PathLike | None,
) -> StressReport:
    """Saves the failing inputs. One that cannot be saved is still reported."""
    notes = [*session.notes, *report.notes]
    # With no reference of its own, a run would not compare anything with a lone trusted solution.
    trusted = [each.name for each in report.problem.solutions if each.must_not_fail]
    lone = report.against if trusted == [report.against] and not report.problem.reference else None
    repeated = overrides._replace(generators=(), cases_dir=None)
    flags = rerun_flags(repeated._replace(reference=overrides.reference or lone), debug=debug)
    # A run works out any other answer for itself, so mending a wrong reference mends the case.
    named_reference = overrides.reference or report.problem.reference != session.problem.reference
    failures = []
    for failure in report.failures:
        try:
            if save and failure.result.verdict is not Verdict.CE:
                answer = failure.case.answer if named_reference else None
                failure = _saved(report.problem, failure, answer, flags, cwd)
        except InputError as error:
            notes.append(str(error))
        failures.append(failure)
    return report._replace(failures=tuple(failures), notes=tuple(dict.fromkeys(notes)))


def _saved(
    problem: Problem,
    failure: Failure,
    answer: Blob | None,
    flags: Sequence[str],
    cwd: PathLike | None,
) -> Failure:
    """Puts its input among the problem's cases. `flags` go into the command that reruns it."""
    if problem.case_folder is None:
        raise InputError(f"{problem.name} is read-only, so the failing input was not saved")
    case, folder = failure.case, Path(problem.case_folder)
    data = case.input.read()
    stem = digest(data)[:_NAME_DIGITS]
    path = save_case(folder, f"{FOUND_GROUP}/{stem}", data, answer and answer.read())
    name = f"{FOUND_GROUP}/{path.stem}"
    return failure._replace(
        case=case._replace(name=name, group=FOUND_GROUP),
        saved_as=os.path.relpath(path, cwd or "."),
        rerun=("judge", "run", *problem.target, *flags, "-s", failure.solution, "-c", name),
    )
