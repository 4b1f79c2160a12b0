"""Calls any generator that runs inside Python in one way: with a seed and a size."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from types import FunctionType
from typing import TYPE_CHECKING, Any

from judge.checking.compare.function_values import format_arguments
from judge.inputs.choices import Example, Rejected, Replay, Site
from judge.inputs.constraints.generate import Constraints
from judge.inputs.constraints.writer import Narrowing
from judge.inputs.generators.script import Script
from judge.inputs.generators.seeds import case_seed
from judge.inputs.hints import Hints
from judge.inputs.sizes import FULL_SIZE
from judge.model.errors import InputError
from judge.model.problem import GeneratorKind

if TYPE_CHECKING:
    from judge.inputs.generators.hypothesis_strategy import Strategy


class PythonGenerator:
    """A loaded generator. The same seed and size always give the same input."""

    def __init__(
        self,
        namespace: Mapping[str, Any],
        kind: GeneratorKind,
        *,
        function: bool,
        narrowing: Narrowing | None = None,
        hints: Hints | None = None,
    ) -> None:
        self.constraints: Constraints | None = None
        self.strategy: Strategy | None = None
        self.sized = True  # whether the size makes any difference
        self.kind = kind
        self._function = function
        self._script: Script | None = None
        self._rng = Random(0)
        self._uses_global_random = any(
            value is random or isinstance(getattr(value, "__self__", None), Random)
            for value in namespace.values()
        )
        self._make: Callable[[Random, int], object]
        if kind is GeneratorKind.FUNCTION:
            generate = namespace["generate"]
            self.sized = _takes_size(generate)
            self._make = generate if self.sized else lambda rng, _: generate(rng)
        elif kind is GeneratorKind.SCRIPT:
            self._script = namespace["script"]
            self.sized = False
        elif kind is GeneratorKind.STRATEGY:
            from judge.inputs.generators import hypothesis_strategy

            self.strategy = strategy = hypothesis_strategy.Strategy(namespace["strategy"])
            self.sized = False
            self._make = lambda rng, _: strategy.draw(rng)
        else:
            self.constraints = Constraints(
                namespace, function=function, narrowing=narrowing, hints=hints
            )
            at_bounds = kind is GeneratorKind.BOUNDARY
            self._make = self.constraints.corner if at_bounds else self.constraints.random

    def generate(self, seed: int, size: int) -> bytes:
        self._rng.seed(seed)
        return self._generate_with(self._rng, seed, size)

    def _generate_with(self, rng: Random, seed: int, size: int) -> bytes:
        if self._script:
            return self._script.run(rng, seed)
        if self._uses_global_random:  # a common slip, which should still be repeatable
            random.seed(seed + 1)
        made = self._make(rng, size)
        return made if self.constraints and type(made) is bytes else self.as_input(made)

    def recorded(self, seed: int, size: int) -> tuple[Example, Replay]:
        """Makes an input while recording its choices. Also returns the function that replays them.

        Not for a strategy, whose choices are Hypothesis's own.
        """
        if self.constraints:
            return self.constraints.read(self.generate(seed, size)), self.constraints.replay
        from judge.inputs.generators.recording_random import RecordingRandom, ReplayingRandom

        def replay(
            sites: Sequence[Site], values: Sequence[int], *, probing: bool = False
        ) -> Example | None:
            replaying = ReplayingRandom(sites, values)
            try:
                return Example(self._generate_with(replaying, seed, size), replaying.recording)
            except (Rejected, Exception):  # the generator may never have met such choices
                return None

        rng = RecordingRandom(seed)
        return Example(self._generate_with(rng, seed, size), rng.recording), replay

    def origin(self, seed: int, size: int) -> str:
        return f"seed {seed}, size {size}" if self.sized else f"seed {seed}"

    def as_input(self, made: object) -> bytes:
        if isinstance(made, tuple) and self._function:
            return format_arguments(made)
        if isinstance(made, str):
            made = made.encode()
        if isinstance(made, bytes):
            return made if made.endswith(b"\n") else made + b"\n"
        wanted = "a tuple of the arguments, or text" if self._function else "the input as text"
        got = "None" if made is None else f"a {type(made).__name__}"
        raise InputError(f"the generator must give {wanted}, but it gave {got}")


def _takes_size(generate: Any) -> bool:
    while hasattr(generate, "__wrapped__"):
        generate = generate.__wrapped__
    if not isinstance(generate, FunctionType):
        from inspect import signature  # slow to import, so kept for the rare callable object

        return "size" in signature(generate).parameters
    code = generate.__code__
    names = code.co_varnames[: code.co_argcount]
    # A second parameter with a default, under another name, is the author's own setting.
    return names[1:2] == ("size",) or len(names) - len(generate.__defaults__ or ()) >= 2


def run_cases(
    source: PythonGenerator, *, name: str, seed: int, count: int
) -> Iterator[tuple[str, bytes]]:
    """Yields the origin and input of each case that a generator adds to a run, small ones first.

    An exception from the user's code passes through, with a note that gives the seed.
    """
    first = 0
    if source.kind is GeneratorKind.BOUNDARY and source.constraints:
        for case in source.constraints.named_boundaries(case_seed(seed, name, -1), count):
            first += 1
            yield case
    for index in range(first, count):
        own_seed = case_seed(seed, name, index)
        size = 1 + (FULL_SIZE - 1) * (index - first) // max(count - first - 1, 1)
        origin = source.origin(own_seed, size)
        try:
            data = source.generate(own_seed, size)
        except Exception as error:
            error.add_note(f"with {origin}")
            raise
        yield origin, data
