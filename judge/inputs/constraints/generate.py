"""Makes inputs from a constraints.py: at random, at the bounds, from edited choices, or all."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import blake2b
from itertools import count
from random import Random
from time import process_time
from typing import Any

from judge.inputs.choices import Example, Queues, Recording, Rejected, Site, clamp
from judge.inputs.constraints.arrays import Shape
from judge.inputs.constraints.boundaries import (
    Boundary,
    BoundaryWriter,
    Caps,
    boundaries,
    joint_caps,
)
from judge.inputs.constraints.corner_writer import CornerWriter
from judge.inputs.constraints.declaration import run_declaration
from judge.inputs.constraints.drawing_writer import DrawSettings
from judge.inputs.constraints.graphs import Graph
from judge.inputs.constraints.hinted import HintPool
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.random_writer import RandomWriter
from judge.inputs.constraints.validate import declared_in, reader_of, units_of, validate
from judge.inputs.constraints.variables import Survey, survey
from judge.inputs.constraints.writer import Narrowing, Writer
from judge.inputs.hints import Hints
from judge.model.errors import InputError

_MOST_ATTEMPTS = 20_000
_TIMEOUT_S = 3.0  # of CPU for one input, when each attempt is large


class Unsatisfiable(InputError):
    """No attempt gave a valid input."""


class Constraints:
    """A loaded constraints.py. `narrowing` caps or pins variables in all that it makes."""

    def __init__(
        self,
        namespace: Mapping[str, Any],
        *,
        function: bool,
        narrowing: Narrowing | None = None,
        hints: Hints | None = None,
    ) -> None:
        self._namespace = namespace
        self._declare = declared_in(namespace)
        self.function = function
        self.narrowing = narrowing or {}
        self.hints = hints or Hints()
        self._caps: dict[tuple[bool, ...], Caps] = {}

    @cached_property
    def survey(self) -> Survey:
        return survey(self._declare)

    @cached_property
    def _setting(self) -> DrawSettings:
        pool = HintPool(self.hints) if any(self.hints) else None
        return DrawSettings(self.function, self.narrowing, self.survey, pool)

    @cached_property
    def boundaries(self) -> tuple[Boundary, ...]:
        return tuple(boundaries(self.survey))

    def random(self, rng: Random, size: int, into: Recording | None = None) -> bytes:
        """Draws a random input. `size` runs from 1, the least inputs, to 100, the largest."""
        setting = self._setting
        return self._first_valid(lambda attempt: RandomWriter(setting, rng, size, attempt), into)

    def corner(self, rng: Random, size: int, into: Recording | None = None) -> bytes:
        """Draws an input with values at or near their bounds, and a length that follows `size`."""
        return self._first_valid(
            lambda attempt: CornerWriter(self._setting, rng, size, attempt), into
        )

    def boundary(self, rng: Random, which: Boundary, into: Recording | None = None) -> bytes:
        """Makes one of the named boundary inputs."""

        def writer_for(attempt: int) -> Writer:
            caps = self._joint_caps(which) if attempt else {}
            return BoundaryWriter(self._setting, rng, which, attempt, caps)

        return self._first_valid(writer_for, into)

    def _joint_caps(self, which: Boundary) -> Caps:
        key = tuple(map(which.is_most, self.survey.scalars))
        if key not in self._caps:
            self._caps[key] = joint_caps(self.write, self._setting, which)
        return self._caps[key]

    def named_boundaries(self, seed: int, count: int) -> Iterator[tuple[str, bytes]]:
        """Yields the first `count` different boundary inputs with their names, short ones first.

        Each is made only when it is asked for, since a large one may take seconds.
        """
        counts = self.survey.counts
        seen: set[bytes] = set()
        first = sorted(self.boundaries[:count], key=lambda each: any(map(each.is_most, counts)))
        for boundary in (*first, *self.boundaries[count:]):
            if len(seen) == count:
                return
            try:
                data = self.boundary(Random(seed), boundary)
            except Unsatisfiable:
                return  # the random corners that follow will say why, if they fail too
            if (digest := blake2b(data).digest()) not in seen:
                seen.add(digest)
                yield boundary.name, data

    def _first_valid(self, writer_for: Callable[[int], Writer], into: Recording | None) -> bytes:
        reasons = []
        give_up_at = 0.0
        for attempt in count():
            try:
                return self.write(writer_for(attempt), into)
            except Rejected as rejection:
                for column in into or ():
                    column.clear()
                reasons.append(rejection.args[0])
            if attempt == 10:
                give_up_at = process_time() + _TIMEOUT_S
            elif attempt == _MOST_ATTEMPTS - 1 or (attempt > 10 and process_time() > give_up_at):
                break
        worded = Counter(reason() if callable(reason) else reason for reason in reasons[-200:])
        raise Unsatisfiable(
            f"constraints.py gave no valid input in {len(reasons):,} attempts, because this almost "
            f"never holds: {worded.most_common(1)[0][0]}; express it with bounds that depend on "
            "earlier values, with distinct= or sorted=, or with i.witness"
        )

    def write(self, writer: Writer, recording: Recording | None = None) -> bytes:
        """Runs the declaration with a writer. Raises Rejected if that makes no valid input."""
        run_declaration(self._declare, writer, recording)
        return writer.finish()

    def error(self, data: bytes, into: Recording | None = None) -> str | None:
        """Returns why an input is invalid, or None if it is valid."""
        return validate(self._namespace, data, function=self.function, into=into)

    def read(self, data: bytes) -> Example:
        """Parses an existing input into its choices: each variable's name, value and bounds."""
        recording = Recording.empty()
        if error := self.error(data, recording):
            raise InputError(f"the input breaks constraints.py: {error}")
        return Example(data, recording)

    def hides_a_witness(self, data: bytes) -> bool:
        """Tests whether a valid input rests on a witness that no `require` checks."""
        reader = reader_of(units_of(data, self.function), self.function)
        return run_declaration(self._declare, reader).has_unchecked_witness

    def split_tests(self, data: bytes) -> list[bytes] | None:
        """Returns each test as a valid input of its own, or None if there are not several."""
        from judge.inputs.constraints.split_tests import split_tests

        return split_tests(self._namespace, data, function=self.function)

    def replay(
        self, sites: Sequence[Site], values: Sequence[int], *, probing: bool = False
    ) -> Example | None:
        """Makes the valid input that is nearest to these choices; see `choices.Replay`."""
        recording = Recording.empty()
        writer = _ReplayWriter(self, Queues(sites, values), probing)
        try:
            return Example(self.write(writer, recording), recording)
        except Rejected:
            return None
        except Exception:
            if probing:  # code after an unmet `require`
                return None
            raise

    def with_trees_renumbered(self, example: Example) -> Example | None:
        """Renumbers each tree so that its leaves come last, where they can be deleted."""
        sites, values, *_ = example.choices
        writer, recording = _RenumberingWriter(self, Queues(sites, values)), Recording.empty()
        try:
            data = self.write(writer, recording)
        except Rejected:
            return None
        return Example(data, recording) if recording.values != values else None

    def every_input(self, at_most: int | None = None) -> Iterator[Example | None]:
        """Yields every valid input in order of size; see `exhaustive.every_input`."""
        from judge.inputs.constraints.exhaustive import every_input

        return every_input(self.write, self._setting, at_most)


class _ReplayWriter(Writer):
    def __init__(self, constraints: Constraints, queues: Queues, probing: bool) -> None:
        super().__init__(constraints.function, constraints.narrowing)
        self._queues, self._probing = queues, probing

    def choose(self, name: str, low: int, high: int) -> int:
        return clamp(self._queues.one(name) or 0, low, high)

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        return shape.repair(self._queues.many(name, shape.length))

    def unmet(self, condition: Callable[[], str]) -> None:
        if not self._probing:
            super().unmet(condition)


class _RenumberingWriter(_ReplayWriter):
    def __init__(self, constraints: Constraints, queues: Queues) -> None:
        super().__init__(constraints, queues, probing=False)
        self._orders: dict[str, list[int]] = {}  # for weights, which move with their edges

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        codes = super().choose_many(name, shape, notation)
        if isinstance(shape, Graph) and shape.is_tree and codes:
            codes, self._orders[f"{name}.weight"] = shape.deepest_first(codes)
        elif order := self._orders.pop(name, None):
            return [codes[index] for index in order]
        return codes
