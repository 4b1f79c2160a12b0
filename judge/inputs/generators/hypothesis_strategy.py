"""Hypothesis strategies as generators, drawn and shrunk by Hypothesis's own engine.

Its public functions cannot draw one example from a seed, or shrink an example that they did not
find themselves. So this module, and no other, uses its internals.
"""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from hypothesis import HealthCheck, Phase, settings
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData, Status
from hypothesis.internal.conjecture.engine import ConjectureRunner
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.internal.constants_ast import Constants
from hypothesis.internal.escalation import InterestingOrigin
from hypothesis.strategies import SearchStrategy

from judge.model.errors import InputError

_MOST_ATTEMPTS = 300
_FAILED = InterestingOrigin.from_exception(AssertionError())


class _RepeatableProvider(HypothesisProvider):
    @cached_property
    def _local_constants(self) -> Constants:
        """Turns off the use of literals from loaded modules, which would make seeds vary."""
        return Constants()


class Strategy:
    def __init__(self, strategy: object) -> None:
        if not isinstance(strategy, SearchStrategy):
            raise InputError(
                f"`strategy` is a {type(strategy).__name__}, not a Hypothesis strategy; "
                "if it is a @composite function, assign the result of calling it"
            )
        self._strategy = strategy

    def _value(self, data: ConjectureData) -> Any:
        try:
            with BuildContext(data, wrapped_test=self._value):
                return data.draw(self._strategy)
        except UnsatisfiedAssumption:
            data.mark_invalid()

    def _drawn(self, rng: Random) -> tuple[Any, ConjectureData]:
        for _ in range(_MOST_ATTEMPTS):
            data = ConjectureData(random=rng, provider=_RepeatableProvider)
            try:
                return self._value(data), data
            except StopTest:
                continue
        raise InputError(
            f"the strategy gave no example in {_MOST_ATTEMPTS} attempts; loosen its filters, or "
            "make its examples smaller"
        )

    def draw(self, rng: Random) -> Any:
        return self._drawn(rng)[0]

    def shrink(self, seed: int, fails: Callable[[Any], bool]) -> Any:
        """Returns the simplest value that `fails`, starting from the one that the seed gives."""

        def test(data: ConjectureData) -> None:
            if fails(self._value(data)):
                data.mark_interesting(_FAILED)

        quiet = settings(
            database=None, phases=[Phase.shrink], suppress_health_check=list(HealthCheck)
        )
        runner = ConjectureRunner(test, settings=quiet, random=Random(0), ignore_limits=True)
        best: Any = runner.cached_test_function(self._drawn(Random(seed))[1].choices)
        if best.status is Status.INTERESTING:
            best = runner.shrink(best, lambda result: result.status is Status.INTERESTING)
        return self._value(ConjectureData.for_choices(best.choices))
