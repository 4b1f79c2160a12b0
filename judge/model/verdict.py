"""Verdicts, and what a solution is expected to get."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from judge.model.scoring import ScoreGroup


class Verdict(StrEnum):
    """The verdicts, strongest first."""

    JE = "JE"  # the judge, a checker or the reference failed
    CE = "CE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    WA = "WA"
    DIFF = "DIFF"  # there is no answer, and this output differs from the others
    AC = "AC"
    RAN = "RAN"  # finished, but not checked
    SKIP = "SKIP"


FAILURES = frozenset(Verdict) - {Verdict.AC, Verdict.RAN, Verdict.SKIP}
# The failures that show without an answer to compare with.
RUN_FAILURES = frozenset({Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RE})
# The verdicts of a run that ended normally, so that it has a whole output.
FINISHED = frozenset({Verdict.AC, Verdict.RAN, Verdict.WA, Verdict.DIFF})


def strongest(verdicts: Iterable[Verdict]) -> Verdict:
    present = set(verdicts)
    return next((verdict for verdict in Verdict if verdict in present), Verdict.SKIP)


class Expectation(NamedTuple):
    """One rule about a solution's results. The default rule is "must not fail"."""

    permitted: frozenset[Verdict] = frozenset({Verdict.AC})  # every judged case gets one of these
    required: frozenset[Verdict] = frozenset()  # unless empty, some case gets one of these
    cases: frozenset[str] | None = None  # the names of the cases that it covers; None for all
    score: tuple[float, float] | None = None  # an inclusive range for the score of `group`
    group: str = ""  # "" is the whole problem
    message: str = ""  # text that the checker must say about some case
    # If set, the rule is met when the overall verdict by these groups is a `required` one, or AC if
    # there is none, and only then. A case outside `permitted` is then merely noted.
    grading: ScoreGroup | None = None
    or_score_below: float | None = None  # a lower score for `group` also meets `required`
