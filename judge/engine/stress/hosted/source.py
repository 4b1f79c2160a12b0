"""Makes, enumerates and shrinks inputs with a generator's function or with constraints.py."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from queue import SimpleQueue
from random import Random
from time import monotonic
from typing import Any

from judge.engine.hosted.loading import load_namespace
from judge.inputs.choices import Example
from judge.inputs.constraints import Unsatisfiable
from judge.inputs.generating import Source
from judge.inputs.search import FirstFailing
from judge.inputs.seeds import case_seed
from judge.model.problem import GeneratorKind

_REMEMBERED = 20_000  # enumerated inputs; a unit may ask again for some that another has passed
_ENUMERATING_S = 0.1


class _Host:
    def __init__(
        self, path: str, kind: str, name: str, function: bool, caps: tuple[tuple[str, int], ...]
    ) -> None:
        narrowing = {variable: (-abs(most), most) for variable, most in caps}
        self._name = name
        self._source = Source(
            load_namespace(path), GeneratorKind(kind), function=function, narrowing=narrowing
        )
        self._inputs: Iterator[Example | None] | None = None
        self._recent: deque[bytes] = deque(maxlen=_REMEMBERED)
        self._enumerated = 0
        self._questions: SimpleQueue[Sequence[bytes] | BaseException | None] = SimpleQueue()
        self._answers: SimpleQueue[int | None] = SimpleQueue()

    def describe(self, _: None) -> tuple[bool, int, tuple[str, ...]]:
        """Whether it takes a size, how many named boundaries it has, and its variables."""
        if constraints := self._source.constraints:
            survey = constraints.survey
            return True, len(constraints.boundaries), survey.scalars + survey.arrays
        return self._source.sized, 0, ()

    def generate(self, request: tuple[int, int, int]) -> bytes:
        seed, index, size = request
        return self._source.generate(case_seed(seed, self._name, index), size)

    def boundary(self, request: tuple[int, int, int]) -> bytes:
        seed, index, size = request
        constraints = self._source.constraints
        assert constraints
        rng = Random(case_seed(seed, self._name, index))
        try:
            return constraints.boundary(rng, constraints.boundaries[index])
        except Unsatisfiable:
            return constraints.random(rng, size)

    def enumerate(self, request: tuple[int, int]) -> list[bytes] | None:
        """Some inputs from that place on: none if the next is far off, and None after the last."""
        start, count = request
        if self._inputs is None or start < self._enumerated - len(self._recent):
            assert self._source.constraints
            self._inputs, self._enumerated = self._source.constraints.every_input(), 0
            self._recent.clear()
        deadline = monotonic() + _ENUMERATING_S
        ended = False
        if self._enumerated < start + count:
            ended = True
            for example in self._inputs:
                if example:
                    self._recent.append(example.data)
                    self._enumerated += 1
                if self._enumerated >= start + count or monotonic() > deadline:
                    ended = False
                    break
        first = start - self._enumerated + len(self._recent)
        return list(islice(self._recent, first, first + count)) or (None if ended else [])

    def begin_shrinking(self, request: tuple[bytes, int, int, int]) -> Sequence[bytes] | None:
        """Gives the first candidates, or None. The shrinker waits in a thread for each answer."""
        from threading import Thread

        def first_failing(candidates: Sequence[bytes]) -> int | None:
            self._questions.put(candidates)
            return self._answers.get()

        def work() -> None:
            try:
                self._shrink(first_failing, *request)
                self._questions.put(None)
            except BaseException as error:
                self._questions.put(error)

        Thread(target=work, daemon=True).start()
        return self._next_question()

    def go_on_shrinking(self, first_failing: int | None) -> Sequence[bytes] | None:
        self._answers.put(first_failing)
        return self._next_question()

    def _next_question(self) -> Sequence[bytes] | None:
        question = self._questions.get()
        if isinstance(question, BaseException):
            raise question
        return question

    def _shrink(
        self, first_failing: FirstFailing, data: bytes, seed: int, size: int, most_enumerated: int
    ) -> None:
        from judge.inputs.shrinking import shrink

        source = self._source
        if constraints := source.constraints:
            start, every_input = constraints.read(data), constraints.every_input
            renumbered = constraints.with_trees_renumbered(start)
            if renumbered and first_failing([renumbered.data]) is not None:
                start = renumbered
            shrink(
                start,
                constraints.replay,
                first_failing,
                every_input,
                most_enumerated=most_enumerated,
            )
        elif source.strategy:

            def fails(value: object) -> bool:
                return first_failing([source.as_input(value)]) is not None

            # Once more at the end: the last value that Hypothesis tried may not be its simplest.
            fails(source.strategy.shrink(seed, fails))
        else:
            start, replay = source.recorded(seed, size)
            if start.data != data:
                raise ValueError("it gives another input when it is run again with the same seed")
            if not start.choices.values:
                raise ValueError("it never uses `rng`; draw from that, and not from `random`")
            shrink(start, replay, first_failing)


def operations(setup: tuple[Any, ...]) -> Mapping[str, Callable[[Any], Any]]:
    host = _Host(*setup)
    return {name: getattr(host, name) for name in vars(_Host) if not name.startswith("_")}
