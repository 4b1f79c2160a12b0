"""Stress tests one problem on a pool, or shrinks one input. Saves and prints nothing."""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from judge.engine.cases import require_valid
from judge.engine.illustration import illustrated
from judge.engine.pool import Batch, Pool, perform_all
from judge.engine.progress import SILENT, Progress
from judge.engine.selection import file_matches, require_matches
from judge.engine.stress.contest import Contest, Round
from judge.engine.stress.hunt import Budget, Hunt
from judge.engine.stress.lineup import Lineup, line_up
from judge.engine.stress.plan import exhaustive_plan, random_plan
from judge.engine.stress.reducing import Confirm, Halt, Reduce, Reduced
from judge.engine.stress.screening import can_screen
from judge.engine.stress.supply import Caps, Describe, Supply, Traits
from judge.engine.stress.sweep import OUTGROWN, Broken, Find, RanOut, breakage
from judge.model.blob import Blob
from judge.model.errors import InputError, JudgeError, suggestion
from judge.model.problem import Case, Generator, GeneratorKind, Problem
from judge.model.stress import Failure, StressReport

SHRINK_SECONDS = 10.0
_NO_OUTPUT = (
    "warning: every output that was sampled is empty; if these are functions, add --function NAME",
    "warning: every result that was sampled is None; only what a function returns is compared",
)


class Settings(NamedTuple):
    solutions: tuple[str, ...] = ()  # patterns; none means all that must not fail
    generators: tuple[str, ...] = ()
    seed: int = 0
    budget: Budget = Budget()
    exhaustive: bool = False
    caps: Caps = ()
    shrink_seconds: float = SHRINK_SECONDS  # for each failure; 0 leaves it as it was found


def stress_problem(
    pool: Pool, problem: Problem, settings: Settings, progress: Progress = SILENT
) -> StressReport:
    """Stops at the first input on which a solution fails.

    Ctrl-C does not raise: the report is marked `interrupted`, and holds what was found.
    """
    generators = chosen_generators(problem, settings)
    progress.stage("building")
    lineup = line_up(pool, problem, settings.solutions)
    report = _empty_report(problem, lineup)._replace(seed=settings.seed)
    if report.failures:
        return report
    supplies = [Supply(g, problem.judging, settings.seed, caps=settings.caps) for g in generators]
    try:
        traits = perform_all(pool, map(Describe, supplies))
    except JudgeError as error:
        return report._replace(errors=(str(error),))
    require_known_variables(settings.caps, traits)

    contest = lineup.contest
    screened = all(can_screen(contest, program) for program in contest.programs)
    if settings.exhaustive:
        plan = partial(exhaustive_plan, supplies[0], screened=screened)
    else:
        plan = partial(random_plan, list(zip(supplies, traits, strict=True)), screened=screened)
    started = time.monotonic()
    hunt = Hunt(pool, contest, plan, settings.budget, progress)
    try:
        hunt.run()
    except KeyboardInterrupt:
        report = report._replace(interrupted=True)
    report = report._replace(
        cases_run=hunt.cases_run,
        search_seconds=time.monotonic() - started,
        notes=(*report.notes, *(each.warning for each in traits if each.warning), *hunt.notes),
        complete=isinstance(hunt.ending, RanOut) if settings.exhaustive else None,
    )
    if isinstance(hunt.ending, Find):
        # An exhaustive search has tried every smaller input already.
        seconds = 0 if settings.exhaustive else settings.shrink_seconds
        report = _with_failures(pool, report, hunt.contest, hunt.ending, seconds, progress)
    elif isinstance(hunt.ending, Broken):
        report = report._replace(errors=(hunt.ending.message,))
    elif not (hunt.cases_run or report.interrupted):
        cause = {
            None: "allow more time",
            False: "allow more time, or look for a `require` that small inputs never meet",
            True: "the constraints and the caps leave no valid input",
        }[report.complete]
        report = report._replace(errors=(f"no case was checked; {cause}",))
    elif hunt.cases_run and not hunt.answered:
        report = report._replace(notes=(*report.notes, _NO_OUTPUT[bool(problem.judging.function)]))
    return report._replace(seconds=time.monotonic() - started)


def shrink_input(
    pool: Pool,
    problem: Problem,
    case: Case,
    solutions: Sequence[str] = (),
    seconds: float = SHRINK_SECONDS,
    progress: Progress = SILENT,
) -> StressReport:
    """Raises InputError if the input is invalid, or if no chosen solution fails on it."""
    if problem.constraints is None:
        raise InputError(
            f"{problem.name}: shrinking an existing input needs its format; "
            "declare that in a constraints.py beside the cases"
        )
    progress.stage("building")
    lineup = line_up(pool, problem, solutions)
    report, contest = _empty_report(problem, lineup), lineup.contest
    if report.failures:
        return report
    require_valid(pool, problem, [case])
    started = time.monotonic()
    [played] = perform_all(pool, [Confirm(contest, case)])
    if (unanswered := played.failed(contest.reference)) and unanswered.verdict in OUTGROWN:
        [alone] = perform_all(pool, [Confirm(contest.unchecked(), case)])
        played = played if alone.is_clean else alone  # a crash needs no answer
    if message := breakage(contest, played):
        return report._replace(errors=(message,))
    if not any(map(played.failed, contest.suspects)):
        names = ", ".join(report.solutions)
        raise InputError(f"{case.origin}: {names} passed it, so there is no failure to shrink")
    report = _with_failures(pool, report, contest, Find(played), seconds, progress)
    return report._replace(cases_run=1, seconds=time.monotonic() - started)


def _empty_report(problem: Problem, lineup: Lineup) -> StressReport:
    nothing = Case("", "", Blob.of(b""))
    return StressReport(
        problem,
        (*(program.name for program in lineup.contest.suspects), *lineup.uncompiled),
        lineup.against,
        failures=tuple(Failure(name, nothing, ce, 0) for name, ce in lineup.uncompiled.items()),
        notes=(*problem.notes, *lineup.notes),
    )


def chosen_generators(problem: Problem, settings: Settings) -> list[Generator]:
    declared = [g for g in problem.generators if g.kind is GeneratorKind.RANDOM]
    if (settings.exhaustive or settings.caps) and not declared:
        flag = "--exhaustive" if settings.exhaustive else "--max"
        raise InputError(f"{flag}: {problem.name} has no constraints.py; declare the input in one")
    if settings.exhaustive:
        return declared
    if not problem.generators:
        raise InputError(
            f"{problem.name}: there is nothing to draw inputs from; add a constraints.py or a "
            "generator, or name one with --gen"
        )

    def is_named(generator: Generator, pattern: str) -> bool:
        return file_matches(generator.name, pattern) or file_matches(
            generator.program.entry, pattern
        )

    unmatched = [
        p for p in settings.generators if not any(is_named(g, p) for g in problem.generators)
    ]
    require_matches("-g", unmatched, (generator.name for generator in problem.generators))
    if settings.generators:
        return [g for g in problem.generators if any(is_named(g, p) for p in settings.generators)]
    # Other generators know nothing of the caps.
    return [g for g in problem.generators if not settings.caps or g.program == problem.constraints]


def require_known_variables(caps: Caps, traits: Sequence[Traits]) -> None:
    known = {variable for each in traits for variable in each.variables}
    for name, _ in caps:
        if name not in known:
            raise InputError(f"--max {name}: no such variable; {suggestion(name, known)}")


def _with_failures(
    pool: Pool,
    report: StressReport,
    contest: Contest,
    find: Find,
    seconds: float,
    progress: Progress,
) -> StressReport:
    """Each failure is replaced by a better one as that becomes known, in case of Ctrl-C."""
    found_bytes = find.round.case.input.size
    failures = {f.solution: f for f in _failures(contest, find.round, found_bytes, "")}
    unshrunk = dict(failures) if seconds else {}
    halt = Halt()
    try:
        for suspect in contest.suspects:
            if suspect.name in unshrunk:
                reduced = _reduced(pool, Reduce(contest, suspect, find, seconds, halt), progress)
                # Peers that differ from each other all fail on the one input.
                for failure in _failures(contest, reduced.round, found_bytes, reduced.note):
                    if unshrunk.pop(failure.solution, None):
                        failures[failure.solution] = failure
                if halt.is_set():
                    raise KeyboardInterrupt
        if contest.judging.interactor or report.problem.visualizer:
            programs = {program.name: program for program in contest.suspects}
            shown = [(programs[f.solution], f.case, f.result) for f in failures.values()]
            results, notes = illustrated(pool, report.problem, shown)
            for name, result in zip(failures, results, strict=True):
                failures[name] = failures[name]._replace(result=result)
            report = report._replace(notes=(*report.notes, *notes))
    except (KeyboardInterrupt, JudgeError) as stop:
        for name, failure in unshrunk.items():
            failures[name] = failure._replace(note=f"not shrunk: {str(stop) or 'interrupted'}")
        report = report._replace(interrupted=isinstance(stop, KeyboardInterrupt))
    return report._replace(failures=tuple(failures.values()))


def _reduced(pool: Pool, unit: Reduce, progress: Progress) -> Reduced:
    """After Ctrl-C it waits for the smallest input so far to be confirmed, or for another."""
    batch: Batch[None, Reduced] = Batch(pool)
    batch.submit(unit, None)
    try:
        progress.stage(f"{unit.suspect.name} failed; shrinking the input")
        return batch.take()[1]
    except KeyboardInterrupt:
        unit.halt.set()
        if not batch.pending:
            raise
        progress.stage("confirming the smallest input so far; Ctrl-C again skips this")
        return batch.take()[1]


def _failures(contest: Contest, played: Round, found_bytes: int, note: str) -> Iterator[Failure]:
    for suspect in contest.suspects:
        if result := played.failed(suspect):
            yield Failure(suspect.name, played.case, result, found_bytes, note)
