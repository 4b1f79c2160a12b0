"""The options of `judge stress` and `judge shrink`."""

from typing import NamedTuple

from judge.commands.options import SessionOptions, require_positive_time
from judge.model.errors import InputError

DEFAULT_SECONDS = 10.0
DEFAULT_EXHAUSTIVE_SECONDS = 60.0
SHRINK_SECONDS = 10.0


class StressOptions(NamedTuple):
    session: SessionOptions = SessionOptions()
    solutions: tuple[str, ...] = ()  # patterns; none means all that must not fail
    generators: tuple[str, ...] = ()  # patterns
    most_cases: int | None = None
    seconds: float | None = None  # None for the default
    seed: int | None = None  # None for a new one
    exhaustive: bool = False
    slowest: bool = False
    caps: tuple[tuple[str, int], ...] = ()  # the most for variables of the constraints
    save: bool = True
    shrink_seconds: float = SHRINK_SECONDS  # for each failure
    save_guesses: bool = False  # also a guessed input that no validator has accepted

    @property
    def search_seconds(self) -> float | None:
        """How long to search; None if only the count ends the search."""
        if self.seconds is not None or self.most_cases is not None:
            return self.seconds
        return DEFAULT_EXHAUSTIVE_SECONDS if self.exhaustive else DEFAULT_SECONDS

    def check(self) -> None:
        """Raises InputError if the options do not go together."""
        if self.most_cases is not None and self.most_cases < 1:
            raise InputError(f"-n {self.most_cases}: the number of cases must be at least 1")
        if self.slowest and (self.exhaustive or self.most_cases):
            raise InputError(
                "--slowest goes with neither --exhaustive nor -n; bound it with --time"
            )
        if self.exhaustive and self.generators:
            raise InputError("--exhaustive draws from no generator; leave out -g")
        if self.save_guesses and not self.save:
            raise InputError("--save and --no-save contradict each other; leave one out")
        require_positive_time(self.seconds)

    def rerun_flags(self) -> tuple[str, ...]:
        """Returns the flags that repeat this search."""
        words = ["--slowest"] if self.slowest else []
        words += ["--exhaustive"] if self.exhaustive else ["--seed", str(self.seed)]
        for pattern in self.solutions:
            words += ["-s", pattern]
        for pattern in self.generators:
            words += ["-g", pattern]
        for name, most in self.caps:
            words += ["--max", f"{name}={most}"]
        if self.most_cases:
            words += ["-n", str(self.most_cases)]
        if self.search_seconds not in (None, DEFAULT_SECONDS):
            words += ["--time", f"{self.search_seconds:g}"]
        return (*words, *self.session.rerun_flags())


class ShrinkOptions(NamedTuple):
    session: SessionOptions
    solutions: tuple[str, ...] = ()
    seconds: float = SHRINK_SECONDS
    save: bool = True
