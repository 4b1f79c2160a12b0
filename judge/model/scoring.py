"""How the cases of a scored problem add up. `judge.checking.verdicts.scoring` does the sums."""

from enum import StrEnum
from typing import NamedTuple


class Aggregation(StrEnum):
    """How the scores of a group's parts, its cases and subgroups, become its own."""

    SUM = "sum"
    AVERAGE = "avg"
    MIN = "min"
    MAX = "max"
    PASS_FAIL = "pass-fail"  # `maximum` if every case passes, or else nothing


class Acceptance(StrEnum):
    """Which of a group's parts must be accepted for the group to be."""

    ALL = "all"
    ANY = "any"
    ALWAYS = "always"


class ScoreGroup(NamedTuple):
    """A node of the tree of scored groups. A case belongs to the deepest one that holds it."""

    name: str  # a folder of cases, "secret/group1"; "" for the whole problem
    children: tuple["ScoreGroup", ...] = ()
    aggregation: Aggregation = Aggregation.SUM
    maximum: float | None = None  # None if there is no bound, or it is not known
    # What one of its own cases is worth, unless the checker says. None: the checker must say.
    accept_score: float | None = 0.0
    reject_score: float = 0.0
    checker_scores: bool = True  # False to disregard any score from the checker
    acceptance: Acceptance = Acceptance.ALWAYS  # a whole problem that is rejected scores nothing
    stops_at_rejection: bool = False  # the parts after its first rejected one do not count
    counts: bool = True  # False to leave it out of its parent's score and acceptance
    first_error: bool = False  # its verdict is its first rejected part's, not the worst one's
    scores_are_percent: bool = False  # the checker's points are a percentage of the case's
    requires: tuple[str, ...] = ()  # it scores nothing unless every case of these groups passes
