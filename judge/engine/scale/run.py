"""Scales one problem on a pool. Prints nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.engine.pool import Pool, perform_all
from judge.engine.probing import Ask, Clock, chosen_solutions, declared, validation
from judge.engine.progress import SILENT, Progress
from judge.engine.scale.fitting import MEMORY_NOISE, fit
from judge.engine.scale.measuring import Ascent, Ladder, ascend
from judge.engine.selection import file_matches, require_matches
from judge.engine.stress.supply import Describe, Supply
from judge.inputs.sizing import Axis
from judge.model.errors import InputError, JudgeError, suggestion
from judge.model.execution import Limits
from judge.model.problem import GeneratorKind, Problem
from judge.model.scale import Curve, Fit, Point, ScaleReport
from judge.model.verdict import Verdict

SIZE = "size"
_UNBOUNDED, _BEYOND = 10**9, 4  # with no largest size: how far to grow, and to predict past that
_GENERATOR_SEEDS = 6


class Settings(NamedTuple):
    solutions: tuple[str, ...]
    by: tuple[str, ...]
    generator: str | None
    largest: int | None
    seconds: float
    seed: int


def scale_problem(
    pool: Pool, problem: Problem, settings: Settings, progress: Progress = SILENT
) -> ScaleReport:
    progress.stage("building")
    ladder = _ladder(pool, problem, settings)
    largest = settings.largest or (ladder.largest if ladder.axis else None)
    ladder = ladder._replace(largest=max(min(ladder.largest, largest or _UNBOUNDED), ladder.least))
    solutions, unbuilt = chosen_solutions(pool, problem, settings.solutions, also_wrong=True)
    clock = Clock(settings.seconds, progress)
    curves = [Curve(name, note=result.message) for name, result in unbuilt.items()]
    for done, solution in enumerate(solutions):
        share = max(clock.left / (len(solutions) - done), settings.seconds / len(solutions) / 2)
        ascent = ascend(pool, ladder, solution.program, share, clock)
        if not (ascent.points or ascent.failure):
            raise JudgeError(
                f"{ladder.supply.generator.program.path} gave no valid input at any size; "
                "try another variable with --by, or a generator with -g"
            )
        curves.append(_curve(solution.name, ascent, largest, problem.judging.limits))
    order = [solution.name for solution in problem.solutions]
    curves.sort(key=lambda curve: order.index(curve.solution))
    by = next(iter(ladder.axis.grown)) if ladder.axis else SIZE
    return ScaleReport(
        problem, by, _in_words(ladder), largest, tuple(curves), clock.elapsed, problem.notes
    )


def _ladder(pool: Pool, problem: Problem, settings: Settings) -> Ladder:
    by, pattern = settings.by, settings.generator
    variables: Sequence[str] = ()
    if pattern is None and (supply := declared(problem, settings.seed)):
        [found] = perform_all(pool, [Ask(supply, "axis", by)])
        if found:
            axis = Axis(*found[0])
            largest = next(iter(axis.grown.values()))
            return Ladder(supply, validation(problem, supply), axis.least, largest, found[1], axis)
        variables = perform_all(pool, [Describe(supply)])[0].variables
    if by not in ((), (SIZE,)):
        unknown = [name for name in by if name not in variables]
        if unknown and variables:
            cause = f"no such variable; {suggestion(unknown[0], variables)}"
        elif variables:
            cause = "name a single number that can grow, such as the length of an array"
        else:
            cause = "only a constraints.py has variables, and a generator grows by `size`"
        raise InputError(f"--by {','.join(by)}: {cause}")
    functions = [g for g in problem.generators if g.kind is GeneratorKind.FUNCTION]
    require_matches("-g", [pattern] if pattern else [], (g.program.entry for g in functions))
    for generator in functions:
        supply = Supply(generator, problem.judging, settings.seed)
        is_named = not pattern or file_matches(generator.program.entry, pattern)
        if is_named and perform_all(pool, [Describe(supply)])[0].sized:
            largest = settings.largest or _UNBOUNDED
            return Ladder(supply, validation(problem, supply), 1, largest, _GENERATOR_SEEDS)
    raise InputError(
        f"{problem.name}: there is nothing to make inputs of growing size from; add a "
        "constraints.py, or a generator that defines generate(rng, size), or name one with --gen"
    )


def _in_words(ladder: Ladder) -> str:
    if not ladder.axis:
        return f"of {ladder.supply.generator.program.path}"
    parts = [f"{name} at its least" for name in ladder.axis.held_low]
    if others := list(ladder.axis.grown)[1:]:
        parts.insert(0, f"{' and '.join(others)} in proportion")
    return f"with {', '.join(parts)}" if parts else ""


def _curve(name: str, ascent: Ascent, largest: int | None, limits: Limits) -> Curve:
    points, failure, note = ascent
    curve = Curve(name, points, note=note)
    if points:
        last = points[-1]
        time = fit([(each.size, each.cpu_s) for each in points])
        memory = fit([(each.size, each.memory_mib) for each in points], MEMORY_NOISE)
        size = largest or _BEYOND * last.size
        curve = curve._replace(time=time, memory=memory, predicted=last)
        if size > last.size:
            predicted = Point(size, time.at(size), memory.at(size))
            curve = curve._replace(predicted=predicted if time.classes else None)
    known = [*points, *filter(None, [curve.predicted] if largest else [])]
    if failure and failure[1].verdict is not Verdict.TLE:
        size, result = failure
        note = f"{result.verdict} at size {size:,}: {result.message}"
        return curve._replace(fits=False, breaks=result.verdict, note=note)
    if failure:
        size, result = failure
        known.append(Point(size, result.cpu_s, result.memory_mib))
        if not curve.predicted or 1.5 * curve.time.at(size) < result.cpu_s:
            # The curve does not explain this run, so it can give no more than a lower bound.
            note = f"its time jumps: a run at size {size:,} was stopped after {result.wall_s:.1f} s"
            curve = curve._replace(time=Fit(result.cpu_s), predicted=None, note=note)
    if largest is None:
        return curve
    if any(point.cpu_s > limits.time_s for point in known):
        return curve._replace(fits=False, breaks=Verdict.TLE)
    if any(point.memory_mib > limits.memory_mib for point in known):
        return curve._replace(fits=False, breaks=Verdict.MLE)
    return curve._replace(fits=True if curve.predicted else None)
