"""Runs a Python generator or a constraints.py. `engine.generator_client` is the other side."""

import marshal
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any

from judge.engine.hosts.loading import Passed, load_namespace, read_passed
from judge.inputs.choices import Example, Replay
from judge.inputs.constraints import sized_inputs
from judge.inputs.constraints.bound_gaps import BoundGaps, BoundMeter
from judge.inputs.constraints.generate import Constraints, Unsatisfiable
from judge.inputs.constraints.paging import InputPages
from judge.inputs.generators.python_generator import PythonGenerator, run_cases
from judge.inputs.generators.script import Script
from judge.inputs.generators.seeds import case_seed
from judge.inputs.hints import Hints
from judge.inputs.mutate import mutate
from judge.inputs.recipes import Recipe
from judge.inputs.vary import Variations
from judge.model.problem import GeneratorKind

Caps = tuple[tuple[str, int], ...]  # a variable of the constraints, and the most that it may be
# Marshal cannot carry a named tuple.
AxisFields = tuple[Any, ...]
RecipeFields = tuple[Any, ...]


class GeneratorHost:
    """Runs a user's generator for `GeneratorClient`, which documents each method."""

    def __init__(
        self,
        path: str,
        kind: str,
        name: str,
        arguments: tuple[str, ...],
        is_function: bool,
        caps: Caps,
        *hints: Any,
    ) -> None:
        is_script = kind == GeneratorKind.SCRIPT
        self._name = name
        self._generator = PythonGenerator(
            {"script": Script(path, arguments)} if is_script else load_namespace(path),
            GeneratorKind(kind),
            function=is_function,
            narrowing={variable: (-abs(most), most) for variable, most in caps},
            hints=Hints(*hints),
        )
        self._cases: Iterator[tuple[str, bytes]] = iter(())
        self._recorded = lru_cache(maxsize=1)(self._record)

    def describe(self) -> tuple[bool, int, tuple[str, ...]]:
        if constraints := self._generator.constraints:
            survey = constraints.survey
            return True, len(constraints.boundaries), survey.scalars + survey.arrays
        return self._generator.sized, 0, ()

    def begin_cases(self, seed: int, count: int) -> None:
        self._cases = run_cases(self._generator, name=self._name, seed=seed, count=count)

    def next_case(self) -> tuple[str, bytes] | None:
        return next(self._cases, None)

    def generate(self, seed: int, index: int, size: int) -> bytes | str:
        try:
            return self._generator.generate(case_seed(seed, self._name, index), size)
        except Unsatisfiable as error:
            return str(error)

    def boundary(self, seed: int, index: int, size: int) -> bytes | str:
        rng = Random(case_seed(seed, self._name, index))
        try:
            return self._constraints.boundary(rng, self._constraints.boundaries[index])
        except Unsatisfiable:
            return self.generate(seed, index, size)

    def vary(self, recipes: Sequence[RecipeFields]) -> list[bytes]:
        return [self._variations.make(Recipe(*each)).data for each in recipes]

    def slide(self, recipes: Sequence[RecipeFields]) -> list[tuple[bytes | None, int]]:
        slid = (self._variations.slide(Recipe(*each)) for each in recipes)
        return [(example.data if example else None, steps) for example, steps in slid]

    def split_tests(self, inputs: Sequence[bytes]) -> list[list[bytes] | None]:
        return list(map(self._constraints.split_tests, inputs))

    def enumerate(self, start: int, count: int) -> list[bytes] | None:
        return self._pages.page(start, count)

    def find_axis(self, by: tuple[str, ...]) -> AxisFields | None:
        axis = sized_inputs.find_axis(self._constraints, by)
        return tuple(axis) if axis else None

    def count_shapes(self, axis: AxisFields) -> int:
        return sized_inputs.shapes(self._constraints, sized_inputs.Axis(*axis))

    def sized(self, axis: AxisFields, size: int, shape: int, seed: int) -> bytes | None:
        return sized_inputs.sized(self._constraints, sized_inputs.Axis(*axis), size, shape, seed)

    def mutate(
        self, parent: bytes, seed: int, size: int, mutation_seed: int
    ) -> tuple[bytes, bytes] | None:
        mutated = mutate(*self._recorded(parent, seed, size), Random(mutation_seed))
        if mutated is None:
            return None
        if self._generator.constraints:
            return mutated.data, b""
        return mutated.data, marshal.dumps((mutated.choices.sites, mutated.choices.values))

    def bound_gaps(self, data: Passed) -> BoundGaps:
        return self._bound_meter.gaps(read_passed(data))

    def begin_shrinking(
        self, data: bytes, recipe: RecipeFields | None, most_enumerated: int
    ) -> Sequence[bytes] | None:
        from judge.inputs.shrink.stepwise import StepwiseShrinker, shrink_generated

        known = Recipe(*recipe) if recipe else None
        run_shrinker = partial(shrink_generated, self._generator, data, known, most_enumerated)
        self._shrinker = StepwiseShrinker(run_shrinker)
        return self._shrinker.next_candidates()

    def continue_shrinking(self, first_failing: int | None) -> Sequence[bytes] | None:
        self._shrinker.answer(first_failing)
        return self._shrinker.next_candidates()

    @property
    def _constraints(self) -> Constraints:
        assert self._generator.constraints
        return self._generator.constraints

    @cached_property
    def _variations(self) -> Variations:
        return Variations(self._constraints)

    @cached_property
    def _pages(self) -> InputPages:
        return InputPages(self._constraints)

    @cached_property
    def _bound_meter(self) -> BoundMeter:
        return BoundMeter(self._constraints)

    def _record(self, parent: bytes, seed: int, size: int) -> tuple[Example, Replay]:
        if self._generator.constraints:
            return self._constraints.read(parent), self._constraints.replay
        example, replay = self._generator.recorded(seed, size)
        replayed = replay(*marshal.loads(parent)) if parent else None
        return replayed or example, replay
