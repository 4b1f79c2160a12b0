"""A generator's inputs as a numbered sequence, which stress, scale and audit draw from."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from judge.engine.generator_client import GeneratorClient, GeneratorInfo
from judge.engine.hosts.generator import Caps
from judge.inputs.constraints.sized_inputs import Axis
from judge.inputs.generators.seeds import case_seed
from judge.inputs.hints import Hints
from judge.inputs.recipes import Parents, Recipe, Start
from judge.model.errors import InputError
from judge.model.problem import Generator, GeneratorKind, Judging, Problem
from judge.workers.worker import Worker

_TRIAL_SEEDS = 24


class DrawMode(Enum):
    RANDOM = auto()
    NAMED_BOUNDARIES = auto()
    ENUMERATED = auto()
    VARIED = auto()  # edits of the `parents`
    THRESHOLDS = auto()  # walks from the `parents`, which only a search can make


class InputSource(NamedTuple):
    """A generator's numbered inputs, as plain data that a task can carry in their place."""

    generator: Generator
    judging: Judging
    seed: int
    size: int = 0  # 0 for a generator that takes none
    mode: DrawMode = DrawMode.RANDOM
    caps: Caps = ()
    hints: Hints = Hints()
    parents: Parents | None = None
    timeout_s: float | None = None  # for one input, if less than the tools' time limit

    @property
    def has_parents(self) -> bool:
        """True if it makes its inputs from earlier ones."""
        return self.mode in (DrawMode.VARIED, DrawMode.THRESHOLDS)

    def client(self, worker: Worker) -> GeneratorClient:
        return GeneratorClient(worker, self.generator, self.judging, self.caps, self.hints)

    def inputs(self, worker: Worker, indexes: Sequence[int]) -> Iterator[bytes]:
        """Yields the inputs with these numbers. Raises ToolError on reaching one that fails."""
        client = self.client(worker)
        if self.mode is DrawMode.VARIED:
            return iter(client.vary(list(map(self.recipe, indexes))))
        named = self.mode is DrawMode.NAMED_BOUNDARIES
        return client.generate(self.seed, indexes, self.size, named, self._label, self.timeout_s)

    def seed_of(self, index: int) -> int:
        return case_seed(self.seed, self.generator.name, index)

    def recipe(self, index: int) -> Recipe:
        """Says how to make an input again. Not for one that was enumerated, or found by a walk."""
        seed = self.seed_of(index)
        if self.mode is DrawMode.VARIED:
            return (self.parents or Parents()).choose(seed).varied(seed)
        if self.mode is DrawMode.NAMED_BOUNDARIES:
            return Recipe(Start.BOUNDARY, seed, self.size, boundary=index)
        at_bounds = self.generator.kind is GeneratorKind.BOUNDARY
        return Recipe(Start.CORNER if at_bounds else Start.RANDOM, seed, self.size)

    def origin(self, index: int) -> str:
        """Says where an input came from, for the user."""
        return f"{self.generator.program.path}, {self._label(index)}"

    def _label(self, index: int) -> str:
        if self.mode is DrawMode.ENUMERATED:
            return f"input {index + 1:,} in order of size"
        seed = f"seed {self.seed_of(index)}"
        if self.mode is DrawMode.NAMED_BOUNDARIES:
            return f"boundary input {index + 1}, {seed}"
        if self.mode is DrawMode.VARIED:
            return f"a variation of an earlier input, {seed}"
        if self.mode is DrawMode.THRESHOLDS:
            return f"a search for the edge between two answers, {seed}"
        return f"{seed}, size {self.size}" if self.size else seed


def constraints_source(problem: Problem, seed: int = 0) -> InputSource | None:
    """Returns the source that draws at random from the problem's constraints, if it has any."""
    for generator in problem.generators:
        if generator.kind is GeneratorKind.RANDOM:
            return InputSource(generator, problem.judging, seed)
    return None


class Describe(NamedTuple):
    """The task form of `GeneratorClient.describe`."""

    source: InputSource

    def perform(self, worker: Worker) -> GeneratorInfo:
        return self.source.client(worker).describe()


class FindAxis(NamedTuple):
    """The task form of `GeneratorClient.find_axis`."""

    source: InputSource
    by: tuple[str, ...] = ()

    def perform(self, worker: Worker) -> tuple[Axis, int] | None:
        return self.source.client(worker).find_axis(self.by)


class RequireVariety(NamedTuple):
    """Raises InputError if a generator gives one input for every seed."""

    source: InputSource

    def perform(self, worker: Worker) -> None:
        source, generator = self.source, self.source.generator
        takes_size = source.client(worker).describe().takes_size
        seen: set[bytes] = set()
        for index in range(_TRIAL_SEEDS):
            size = 1 + index if takes_size else 0
            seen.update(source._replace(size=size).inputs(worker, [index]))
            if len(seen) > 1:
                return
        if b"".join(seen).strip():
            cause = f"gives the same input for every seed; {generator.seeding_advice}"
            cause += ", or if one input is all that it is for, set its count in [generate] to 1"
        else:
            cause = "gives an empty input for every seed; print the input, or define generate(rng)"
        raise InputError(f"{generator.program.path}: {cause}")
