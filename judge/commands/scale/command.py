"""The command from start to end: choose the inputs, measure each solution, and predict."""

from judge.commands.options import finite_time
from judge.commands.scale.held_lengths import confirm_fit
from judge.commands.scale.options import ScaleOptions
from judge.commands.scale.predict import predict
from judge.commands.scale.series import measure_series
from judge.commands.scale.sized_inputs import SIZE, UNBOUNDED, choose_inputs
from judge.commands.session import open_session
from judge.engine.prepare_problem import prepare_problem
from judge.engine.progress import SILENT, Progress, TimeBudget
from judge.engine.solutions import prepare_solutions
from judge.inputs.infer.ranges import Reach
from judge.model.errors import InputError, JudgeError
from judge.model.problem import Problem
from judge.model.scale import Curve, ScaleReport
from judge.process.zygote import Zygote
from judge.workers.pool import Pool

_LARGEST = 10**100


def scale(
    options: ScaleOptions, progress: Progress = SILENT, zygote: Zygote | None = None
) -> ScaleReport:
    if options.largest is not None and not 1 <= options.largest <= _LARGEST:
        raise InputError("--to: the size must be from 1 to 1e100")
    options = options._replace(seconds=finite_time(options.seconds))
    with open_session(options.session, zygote) as session:
        problem = prepare_problem(session.pool, session.problem, progress)
        if options.generator is None and (problem.draft or not problem.generators):
            from judge.commands.infer.drafts import with_something_to_draw_from

            problem = with_something_to_draw_from(problem, options.session.cwd, Reach.LARGE)
        report = _scale_problem(session.pool, problem, options, progress)
        return report._replace(notes=(*session.notes, *report.notes))


def _scale_problem(
    pool: Pool, problem: Problem, options: ScaleOptions, progress: Progress
) -> ScaleReport:
    progress.stage("building")
    inputs = choose_inputs(pool, problem, options)
    largest = options.largest
    if largest is None and inputs.axis:
        largest = inputs.largest
    inputs = inputs._replace(largest=max(min(inputs.largest, largest or UNBOUNDED), inputs.least))
    prepared = prepare_solutions(pool, problem, options.solutions)
    prepared.require_something_to_time(problem)

    budget = TimeBudget(options.seconds, progress)
    curves = {name: Curve(name, note=result.message) for name, result in prepared.unbuilt.items()}
    solutions = prepared.runnable
    for done, solution in enumerate(solutions):
        seconds = max(budget.left / (len(solutions) - done), budget.seconds / len(solutions) / 2)
        series = measure_series(pool, inputs, solution.program, seconds, budget)
        if not (series.points or series.failure):
            raise JudgeError(
                f"{inputs.source.generator.program.path} gave no valid input at any size; "
                "try another variable with --by, or a generator with -g"
            )
        curve = predict(solution.name, series, largest, problem.judging.limits)
        curves[solution.name] = confirm_fit(pool, inputs, solution.program, curve)

    return ScaleReport(
        problem,
        by=next(iter(inputs.axis.grown)) if inputs.axis else SIZE,
        source=inputs.describe(),
        largest=largest,
        curves=tuple(curves[solution.name] for solution in prepared.chosen),
        seconds=budget.elapsed,
        notes=problem.notes,
        errors=() if solutions else ("no solution could be measured, as none compiles",),
    )
