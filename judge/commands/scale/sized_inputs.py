"""Chooses what grows, a variable of the constraints or a generator's size, and makes the inputs."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.commands.scale.options import ScaleOptions
from judge.engine.input_source import Describe, FindAxis, InputSource, constraints_source
from judge.engine.validation import InputRules
from judge.inputs.constraints.sized_inputs import Axis
from judge.loaders.filters import file_matches, require_matches
from judge.model.blob import Blob
from judge.model.errors import InputError, suggestion
from judge.model.problem import Case, GeneratorKind, Problem
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

SIZE = "size"
UNBOUNDED = 10**9  # how far to grow when there is no largest size
_GENERATOR_SEEDS = 6


class SizedInputs(NamedTuple):
    """Inputs of any size from `least` to `largest`, in several shapes at each."""

    source: InputSource
    rules: InputRules
    least: int
    largest: int
    shapes: int
    axis: Axis | None = None  # None for a generator's `size`

    def case(self, worker: Worker, size: int, shape: int) -> Case | None:
        """Makes an input, or returns None if there is no valid one of that size and shape."""
        source = self.source
        if self.axis:
            data = source.client(worker).sized(self.axis, size, shape, source.seed)
        else:
            [data] = source._replace(size=size).inputs(worker, [shape])
        if data is None:
            return None
        case = Case("", "", Blob.of(data), origin=f"{source.generator.program.path}, size {size}")
        return None if self.rules.for_generator(source.generator).violation(worker, case) else case

    def describe(self) -> str:
        """Describes the other variables that grow or stay minimal, or names the generator."""
        if not self.axis:
            return f"of {self.source.generator.program.path}"
        parts = [f"{name} at its least" for name in self.axis.held_low]
        if others := list(self.axis.grown)[1:]:
            parts.insert(0, f"{' and '.join(others)} in proportion")
        return f"with {', '.join(parts)}" if parts else ""


def choose_inputs(pool: Pool, problem: Problem, options: ScaleOptions) -> SizedInputs:
    """Uses the constraints if they have a variable that can grow, or else a generator."""
    rules = InputRules.of(problem)
    variables: Sequence[str] = ()
    if options.generator is None and (source := constraints_source(problem, options.seed)):
        [found] = perform_all(pool, [FindAxis(source, options.by)])
        if found:
            axis, shapes = found
            return SizedInputs(source, rules, axis.least, axis.largest, shapes, axis)
        variables = perform_all(pool, [Describe(source)])[0].variables
    if options.by not in ((), (SIZE,)):
        raise InputError(f"--by {','.join(options.by)}: {_why_not_by(options.by, variables)}")
    source = _sized_generator(pool, problem, options)
    return SizedInputs(source, rules, 1, options.largest or UNBOUNDED, _GENERATOR_SEEDS)


def _why_not_by(names: Sequence[str], variables: Sequence[str]) -> str:
    if not variables:
        return "only a constraints.py has variables, and a generator grows by `size`"
    if unknown := [name for name in names if name not in variables]:
        return f"no such variable; {suggestion(unknown[0], variables)}"
    return "name a single number that can grow, such as the length of an array"


def _sized_generator(pool: Pool, problem: Problem, options: ScaleOptions) -> InputSource:
    functions = [each for each in problem.generators if each.kind is GeneratorKind.FUNCTION]
    if pattern := options.generator:
        require_matches("-g", [pattern], (each.program.entry for each in functions))
        functions = [each for each in functions if file_matches(each.program.entry, pattern)]
    for generator in functions:
        source = InputSource(generator, problem.judging, options.seed)
        if perform_all(pool, [Describe(source)])[0].takes_size:
            return source
    if own := functions or problem.generators:
        raise InputError(
            f"{own[0].program.path}: takes no size, so its inputs cannot be made to grow; "
            "define generate(rng, size) in it, or add a constraints.py"
        )
    raise InputError(
        f"{problem.name}: there is nothing to make inputs of growing size from; add a "
        "constraints.py, or a generator that defines generate(rng, size), or name one with --gen"
    )
