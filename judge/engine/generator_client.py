"""The one way to get anything from a generator or from constraints.py."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, TypeVar, TypeVarTuple, cast

from judge.checking.verdicts.limits import failure
from judge.engine.hosts.generator import Caps, GeneratorHost
from judge.engine.tool_calls import EMPTY, timeout_for, tool_error
from judge.inputs.constraints.bound_gaps import BoundGaps
from judge.inputs.constraints.sized_inputs import Axis
from judge.inputs.generators.seeds import case_seed
from judge.inputs.hints import Hints
from judge.inputs.recipes import Recipe
from judge.model.blob import Blob
from judge.model.errors import NoInputInTime, ToolError
from judge.model.problem import Generator, GeneratorKind, Judging
from judge.process.service import Reply, Service
from judge.workers.worker import Worker

_Arguments = TypeVarTuple("_Arguments")
_Value = TypeVar("_Value")
_NO_HINTS = Hints()
_LEAST_TIMEOUT_S = 0.2


class GeneratorInfo(NamedTuple):
    takes_size: bool = False
    boundaries: int = 0  # how many named boundary inputs it has
    variables: tuple[str, ...] = ()


class GeneratorClient:
    """Calls one generator from within a task. Every method raises ToolError if it fails."""

    def __init__(
        self,
        worker: Worker,
        generator: Generator,
        judging: Judging,
        caps: Caps = (),
        hints: Hints = _NO_HINTS,
    ) -> None:
        self._worker = worker
        self._generator = generator
        self._limits = judging.tool_limits
        role = generator.kind.value, generator.name, generator.arguments
        self._setup = (*role, bool(judging.function), caps, *hints)
        self._is_program = generator.kind is GeneratorKind.PROGRAM

    def describe(self) -> GeneratorInfo:
        """Loads the generator, and returns what it offers."""
        if self._is_program:
            return GeneratorInfo()
        return GeneratorInfo(*self._call("could not be loaded", GeneratorHost.describe))

    def cases_for_run(self, seed: int) -> Iterator[tuple[str, Blob]]:
        """Yields the origin and input of each case that the generator adds to `judge run`."""
        generator = self._generator
        if self._is_program:
            seeds = [case_seed(seed, generator.name, index) for index in range(generator.cases)]
            yield from zip([f"seed {own}" for own in seeds], self._run_program(seeds), strict=True)
            return
        with self._service() as service:
            begun = service.call(self._timeout_s, GeneratorHost.begin_cases, seed, generator.cases)
            self._value_of(begun, "could not be loaded")
            replies = service.map(self._timeout_s, GeneratorHost.next_case, [()] * generator.cases)
            for name, reply in zip(generator.case_names, replies, strict=True):
                if case := self._value_of(reply, f"failed on {name} with --seed {seed}"):
                    yield case[0], Blob.of(case[1])

    def generate(
        self,
        seed: int,
        indexes: Sequence[int],
        size: int,
        named_boundaries: bool,
        label: Callable[[int], str],
        timeout_s: float | None = None,
    ) -> Iterator[bytes]:
        """Yields the input with each index. `label` names one of them in an error."""
        if self._is_program:
            seeds = [case_seed(seed, self._generator.name, index) for index in indexes]
            yield from (output.read() for output in self._run_program(seeds))
            return
        method = GeneratorHost.boundary if named_boundaries else GeneratorHost.generate
        with self._service() as service:
            timeout_s = min(timeout_s or self._timeout_s, self._timeout_s)
            replies = service.map(timeout_s, method, [(seed, at, size) for at in indexes])
            for index, reply in zip(indexes, replies, strict=True):
                if type(reply.value) is bytes:
                    yield reply.value
                    continue
                failed = reply._replace(failure=reply.failure or reply.value)
                doing = f"failed with {label(index)}"
                if reply.timed_out and self._generator.kind is GeneratorKind.SCRIPT:
                    doing += " as its last argument (any size must come before it)"
                error = self._error(doing, failed)
                raise NoInputInTime(*error.args) if reply.value or reply.timed_out else error

    def vary(self, recipes: Sequence[Recipe]) -> list[bytes]:
        """Returns the input of each recipe: a parent with a few edits within the constraints."""
        return self._call("failed", GeneratorHost.vary, [tuple(each) for each in recipes])

    def slide(self, recipes: Sequence[Recipe], timeout_s: float) -> list[tuple[bytes | None, int]]:
        """Returns each recipe's input, or None if invalid, and the steps of its last slide."""
        with self._service() as service:
            reply = service.call(timeout_s, GeneratorHost.slide, [tuple(each) for each in recipes])
        if reply.timed_out:
            raise NoInputInTime(*self._error("failed", reply).args)
        return cast(list[tuple[bytes | None, int]], self._value_of(reply, "failed"))

    def split_tests(self, inputs: Sequence[bytes]) -> list[list[bytes] | None]:
        """Returns the tests of each input as inputs of their own; None if it has not several."""
        return self._call("failed", GeneratorHost.split_tests, inputs)

    def enumerate(self, start: int, count: int) -> list[bytes] | None:
        """Returns a page of all valid inputs; see `InputPages.page`."""
        return self._call("could not be enumerated", GeneratorHost.enumerate, start, count)

    def find_axis(self, by: tuple[str, ...]) -> tuple[Axis, int] | None:
        """Returns the variables that make an input grow, and how many shapes each size has."""
        fields = self._call("failed", GeneratorHost.find_axis, by)
        if fields is None:
            return None
        return Axis(*fields), self._call("failed", GeneratorHost.count_shapes, fields)

    def sized(self, axis: Axis, size: int, shape: int, seed: int) -> bytes | None:
        """Makes an input of that size and shape. Returns None if no valid one was found."""
        return self._call("failed", GeneratorHost.sized, tuple(axis), size, shape, seed)

    def mutate(
        self, parent: bytes, seed: int, size: int, mutation_seed: int
    ) -> tuple[bytes, bytes] | None:
        """Returns a variation of an input and, for a generator function, its recorded choices.

        For constraints, `parent` is the input. For a function it is the choices that an earlier
        call returned, or empty to start from the input of `seed` and `size`.
        """
        return self._call("failed", GeneratorHost.mutate, parent, seed, size, mutation_seed)

    def bound_gaps(self, data: Blob) -> BoundGaps:
        """Measures how near a valid input comes to each bound of the constraints."""
        with self._service() as service:
            timeout_s = timeout_for(self._limits, data)
            reply = service.call(timeout_s, GeneratorHost.bound_gaps, service.copy_in(data))
        return cast(BoundGaps, self._value_of(reply, "failed"))

    def shrink(
        self,
        data: bytes,
        recipe: Recipe | None,
        most_enumerated: int,
        first_failing: Callable[[Sequence[bytes]], int | None],
        deadline: float,
    ) -> Reply:
        """Offers ever smaller inputs to `first_failing`, which may raise to stop early.

        Returns the last reply, which is a failure unless shrinking ran to its end. It times out
        if the generator is still busy at the deadline, a value of `time.monotonic`.
        """

        def timeout_s() -> float:
            return min(max(deadline - time.monotonic(), _LEAST_TIMEOUT_S), self._timeout_s)

        fields = tuple(recipe) if recipe else None
        with self._service() as service:
            begin = GeneratorHost.begin_shrinking
            reply = service.call(timeout_s(), begin, data, fields, most_enumerated)
            while reply.value:
                answer = first_failing(reply.value)
                reply = service.call(timeout_s(), GeneratorHost.continue_shrinking, answer)
        return reply

    def restart(self) -> None:
        """Makes the next call start in a new process, with none of the generator's state."""
        if not self._is_program:
            with self._service() as service:
                service.close()

    @property
    def _timeout_s(self) -> float:
        return self._limits.time_s

    def _service(self) -> AbstractContextManager[Service]:
        program = self._generator.program
        return self._worker.service(program, self._limits, GeneratorHost, *self._setup)

    def _call(
        self, doing: str, method: Callable[[Any, *_Arguments], _Value], *arguments: *_Arguments
    ) -> _Value:
        with self._service() as service:
            reply = service.call(self._limits.wall_s, method, *arguments)
        return cast(_Value, self._value_of(reply, doing))

    def _value_of(self, reply: Reply, doing: str) -> Any:
        if reply.failure:
            raise self._error(doing, reply)
        return reply.value

    def _error(self, doing: str, reply: Reply) -> ToolError:
        program = self._generator.program
        return tool_error(self._worker, program, f"{doing}: {reply.failure}", reply.stderr)

    def _run_program(self, seeds: Sequence[int]) -> Iterator[Blob]:
        """Yields what the program prints for each seed. A large blob lasts until the next one."""
        with self._worker.sandbox(self._generator.program, self._limits) as sandbox:
            for seed in seeds:
                execution, output = sandbox.run(EMPTY, [*self._generator.arguments, str(seed)])
                if failed := failure(execution, self._limits):
                    reply = Reply(None, failed.message, execution.stderr)
                    raise self._error(f"failed with seed {seed}", reply)
                yield output
