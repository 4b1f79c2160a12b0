"""The options of `judge run`."""

from typing import NamedTuple

from judge.commands.options import SessionOptions


class RunOptions(NamedTuple):
    session: SessionOptions = SessionOptions()
    solutions: tuple[str, ...] = ()  # patterns; none means all
    cases: tuple[str, ...] = ()
    seed: int = 0
    all_cases: bool = False  # go on with a group after a TLE
    pictures: bool = False  # draw the expected failures too, not only those that get a card
    keep_outputs: bool = False  # of the runs that pass too

    def rerun_flags(self) -> tuple[str, ...]:
        seed = ("--seed", str(self.seed)) if self.seed else ()
        return (*seed, *self.session.rerun_flags())
