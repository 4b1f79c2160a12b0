"""Shrinks a generator's input one step at a time, for a caller in another process."""

from collections.abc import Callable, Sequence
from queue import SimpleQueue
from threading import Thread

from judge.inputs.generators.python_generator import PythonGenerator
from judge.inputs.recipes import Recipe
from judge.inputs.shrink.plausible import keeping_distinct
from judge.inputs.shrink.shrinker import shrink
from judge.inputs.shrink.state import FirstFailing
from judge.inputs.vary import Variations


class StepwiseShrinker:
    """Runs a shrinker in a thread, which pauses whenever it has candidates to be judged."""

    def __init__(self, run_shrinker: Callable[[FirstFailing], None]) -> None:
        self._candidates: SimpleQueue[Sequence[bytes] | BaseException | None] = SimpleQueue()
        self._answers: SimpleQueue[int | None] = SimpleQueue()
        Thread(target=self._run, args=(run_shrinker,), daemon=True).start()

    def next_candidates(self) -> Sequence[bytes] | None:
        """Waits for the next inputs to judge. Returns None when shrinking is over."""
        candidates = self._candidates.get()
        if isinstance(candidates, BaseException):
            raise candidates
        return candidates

    def answer(self, first_failing: int | None) -> None:
        """Tells the shrinker the index of the first candidate that failed, if any did."""
        self._answers.put(first_failing)

    def _run(self, run_shrinker: Callable[[FirstFailing], None]) -> None:
        try:
            run_shrinker(self._ask)
            self._candidates.put(None)
        except BaseException as error:
            self._candidates.put(error)

    def _ask(self, candidates: Sequence[bytes]) -> int | None:
        self._candidates.put(candidates)
        return self._answers.get()


def shrink_generated(
    generator: PythonGenerator,
    data: bytes,
    recipe: Recipe | None,
    most_enumerated: int,
    first_failing: FirstFailing,
) -> None:
    """Shrinks `data` in the way that suits its generator. `first_failing` sees every candidate."""
    if constraints := generator.constraints:
        start = Variations(constraints).with_choices(data, recipe)
        renumbered = constraints.with_trees_renumbered(start)
        if renumbered and first_failing([renumbered.data]) is not None:
            start = renumbered
        shrink(
            start,
            constraints.replay,
            first_failing,
            constraints.every_input,
            most_enumerated=most_enumerated,
        )
        return
    assert recipe
    if generator.strategy:

        def fails(value: object) -> bool:
            return first_failing([generator.as_input(value)]) is not None

        # Once more at the end: the last value that Hypothesis tried may not be its simplest.
        fails(generator.strategy.shrink(recipe.seed, fails))
    else:
        start, replay = generator.recorded(recipe.seed, recipe.size)
        if start.data != data:
            raise ValueError("it gives another input when it is run again with the same seed")
        if not start.choices.values:
            raise ValueError("it never uses `rng`; draw from that, and not from `random`")
        shrink(start, keeping_distinct(replay, start.choices), first_failing)
