"""Finds a solution's overall verdict, as the default grader of a legacy Kattis package does."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.checking.verdicts.scoring import cases_by_group
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.scoring import Acceptance, ScoreGroup
from judge.model.verdict import Verdict

_WORST_FIRST = (Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA, Verdict.DIFF)


class Overall(NamedTuple):
    verdict: Verdict
    case: int  # the index of the case that it comes from


class _Part(NamedTuple):
    position: int  # of its first case
    overall: Overall
    counts: bool = True


def overall_verdict(
    root: ScoreGroup,
    cases: Sequence[Case],
    results: Sequence[Result],
    continues_after: frozenset[Verdict],
) -> Overall | None:
    """Returns None if no case was checked. No group stops at a verdict in `continues_after`."""
    own_cases = cases_by_group(root, cases)

    def outcome(group: ScoreGroup) -> _Part | None:
        parts = [
            _Part(at, Overall(results[at].verdict, at))
            for at in own_cases[group.name]
            if results[at].verdict in (Verdict.AC, *_WORST_FIRST)
        ]
        parts = sorted([*parts, *filter(None, map(outcome, group.children))])
        if not parts:
            return None
        return _Part(parts[0].position, _combine(group, parts, continues_after), group.counts)

    whole = outcome(root)
    return whole.overall if whole else None


def _combine(group: ScoreGroup, parts: list[_Part], continues_after: frozenset[Verdict]) -> Overall:
    reached = []
    for part in parts:
        reached.append(part)
        if group.stops_at_rejection and part.overall.verdict not in {Verdict.AC, *continues_after}:
            break
    # A sample that is ignored still decides if nothing was reached after it.
    counted = [part.overall for part in reached if part.counts] or [reached[-1].overall]
    rejected = [each for each in counted if each.verdict is not Verdict.AC]
    some_suffice = group.acceptance is Acceptance.ANY and len(rejected) < len(counted)
    if not rejected or some_suffice or group.acceptance is Acceptance.ALWAYS:
        return Overall(Verdict.AC, counted[0].case)
    if group.first_error:
        return rejected[0]
    return min(rejected, key=lambda each: _WORST_FIRST.index(each.verdict))
