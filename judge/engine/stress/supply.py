"""Gets inputs from a generator of any kind, by seed and number."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from enum import Enum, auto
from typing import NamedTuple

from judge.engine.generation import run_generator
from judge.engine.tools import tool_error
from judge.engine.worker import Worker
from judge.inputs.seeds import case_seed
from judge.model.problem import Generator, GeneratorKind, Judging
from judge.process.service import Service

_SOURCE = "judge.engine.stress.hosted.source"
_TRIAL_SIZE, _TRIAL_SEEDS = 20, 12

Caps = tuple[tuple[str, int], ...]  # a variable of the constraints, and the most that it may be


class Way(Enum):
    DRAWN = auto()
    NAMED_BOUNDARIES = auto()
    ENUMERATED = auto()


class Supply(NamedTuple):
    """A numbered sequence of inputs."""

    generator: Generator
    judging: Judging
    seed: int
    size: int = 0  # 0 for a generator that takes none
    way: Way = Way.DRAWN
    caps: Caps = ()

    def seed_of(self, index: int) -> int:
        return case_seed(self.seed, self.generator.name, index)

    def label(self, index: int) -> str:
        if self.way is Way.ENUMERATED:
            return f"input {index + 1:,} in order of size"
        if self.way is Way.NAMED_BOUNDARIES:
            return f"boundary input {index + 1}, seed {self.seed_of(index)}"
        return f"seed {self.seed_of(index)}" + (f", size {self.size}" if self.size else "")

    def origin(self, index: int) -> str:
        return f"{self.generator.program.path}, {self.label(index)}"

    def service(self, worker: Worker) -> AbstractContextManager[Service]:
        generator, function = self.generator, bool(self.judging.function)
        path = worker.built(generator.program).source
        setup = (path, generator.kind.value, generator.name, function, self.caps)
        return worker.service(generator.program, self.judging.tool_limits, _SOURCE, setup)

    def inputs(self, worker: Worker, indexes: Sequence[int]) -> Iterator[bytes]:
        """Raises JudgeError on reaching an input that the generator fails to make."""
        program, limits = self.generator.program, self.judging.tool_limits
        if self.generator.kind is GeneratorKind.PROGRAM:
            for output in run_generator(worker, program, limits, list(map(self.seed_of, indexes))):
                yield output.read()
            return
        operation = "generate" if self.way is Way.DRAWN else "boundary"
        requests = [(self.seed, index, self.size) for index in indexes]
        with self.service(worker) as service:
            replies = service.map(operation, requests, limits.time_s)
            for index, reply in zip(indexes, replies, strict=True):
                if reply.failure:
                    raise tool_error(worker, program, f"failed with {self.label(index)}", reply)
                yield reply.value

    def enumerated(self, worker: Worker, start: int, count: int) -> list[bytes] | None:
        """At most `count`, and perhaps none as yet. None when there are no more."""
        with self.service(worker) as service:
            reply = service.call("enumerate", (start, count), self.judging.tool_limits.time_s)
        if reply.failure:
            raise tool_error(worker, self.generator.program, "could not be enumerated", reply)
        inputs: list[bytes] | None = reply.value
        return inputs


class Traits(NamedTuple):
    sized: bool = False
    boundaries: int = 0
    variables: tuple[str, ...] = ()
    warning: str = ""


class Describe(NamedTuple):
    """Loads a generator, and tests that it follows its seed."""

    supply: Supply

    def perform(self, worker: Worker) -> Traits:
        supply, traits = self.supply, Traits()
        generator = supply.generator
        if generator.kind is not GeneratorKind.PROGRAM:
            with supply.service(worker) as service:
                reply = service.call("describe", None, supply.judging.tool_limits.time_s)
            if reply.failure:
                raise tool_error(worker, generator.program, "could not be loaded", reply)
            traits = Traits(*reply.value)
        if generator.kind in (GeneratorKind.RANDOM, GeneratorKind.BOUNDARY):
            return traits
        supply = supply._replace(size=_TRIAL_SIZE * traits.sized)
        first, again = supply.inputs(worker, (0, 0))
        others = (list(supply.inputs(worker, (index,))) for index in range(1, _TRIAL_SEEDS))
        if first != again:
            habit = "the same seed gave two different inputs, so --seed cannot repeat a search"
        elif all(other == [first] for other in others):
            habit = f"{_TRIAL_SEEDS} different seeds gave the same input"
        else:
            return traits
        is_program = generator.kind is GeneratorKind.PROGRAM
        fix = "seed it with its first argument" if is_program else "draw only from `rng`"
        return traits._replace(
            warning=f"warning: {generator.program.path} ignores its seed: {habit}; {fix}"
        )
