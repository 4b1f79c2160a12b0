"""The options that every command which runs programs has."""

from typing import NamedTuple

from judge.loaders.overrides import Overrides, flag
from judge.model.errors import InputError

MOST_JOBS = 1024
_LONGEST_BUDGET_S = 86_400.0


class SessionOptions(NamedTuple):
    """Which problems to load, and where to run their programs."""

    targets: tuple[str, ...] = ("all",)
    cwd: str = "."
    overrides: Overrides = Overrides()
    jobs: int | None = None
    cluster: str | None = None
    debug: bool = False
    needs_cases: bool = True  # loose files with no stored case are refused
    files_together: bool = False  # loose files are one problem, even if each has its own cases

    def rerun_flags(self) -> tuple[str, ...]:
        """Returns the flags that a command must repeat to get the same verdicts."""
        words = []
        for field, given in self.overrides._asdict().items():
            values = given if isinstance(given, tuple) else (given,)
            for value in values:
                if isinstance(value, bool):
                    words += [flag(field)] if value else []
                elif isinstance(value, float):
                    words += [flag(field), f"{value:.15g}"]
                elif value is not None:
                    words += [flag(field), str(value)]
        if self.debug:
            words.append("--debug")
        return tuple(words)


def require_positive_time(seconds: float | None) -> None:
    if seconds is not None and not seconds > 0:
        raise InputError(f"--time {seconds:g}: the time must be more than 0 seconds")


def finite_time(seconds: float) -> float:
    """Checks `--time`, and caps it at a day so that it can be divided into shares."""
    require_positive_time(seconds)
    return min(seconds, _LONGEST_BUDGET_S)
