"""Adds up one solution's results by the problem's tree of scored groups."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from judge.model.errors import JudgeError
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.scoring import Acceptance, Aggregation, ScoreGroup
from judge.model.verdict import Verdict

_ROUNDING_SLACK = 1e-6

_AGGREGATORS: dict[Aggregation, Callable[[list[float]], float]] = {
    Aggregation.SUM: math.fsum,
    Aggregation.AVERAGE: lambda scores: math.fsum(scores) / len(scores),
    Aggregation.MIN: min,
    Aggregation.MAX: max,
}


class _Part(NamedTuple):
    """The outcome of a case or of a group."""

    position: int  # of its first case: parts are taken in case order
    score: float
    accepted: bool
    flawless: bool  # every case in it passed, which a lenient group's acceptance does not imply
    counts: bool = True


def group_scores(
    root: ScoreGroup, cases: Sequence[Case], results: Sequence[Result]
) -> dict[str, float]:
    """Returns the score of each group that has any of these cases; "" names the total.

    Raises JudgeError if the checker gave a score that the problem does not allow.
    """
    groups = {group.name: group for group in _descend(root)}
    own_parts = {
        name: [_case_part(groups[name], at, cases[at], results[at]) for at in positions]
        for name, positions in cases_by_group(root, cases).items()
    }
    outcomes: dict[str, _Part] = {}

    def outcome(group: ScoreGroup) -> _Part | None:
        """Scores a group, and remembers it. The loaders ensure that `requires` has no cycles."""
        if group.name not in outcomes:
            parts = [*own_parts[group.name], *filter(None, map(outcome, group.children))]
            if not parts:
                return None
            whole = _combine(group, sorted(parts))
            required = filter(None, (outcome(groups[name]) for name in group.requires))
            if not all(other.flawless for other in required):
                whole = whole._replace(score=0.0, accepted=False, flawless=False)
            outcomes[group.name] = whole
        return outcomes[group.name]

    total = outcome(root)
    scores = {name: outcomes[name].score for name in groups if name in outcomes}
    scores[root.name] = total.score if total and total.accepted else 0.0
    return scores


def cases_by_group(root: ScoreGroup, cases: Sequence[Case]) -> dict[str, list[int]]:
    """Returns the indexes of each group's own cases, without those of its subgroups."""
    own: dict[str, list[int]] = {group.name: [] for group in _descend(root)}
    for position, case in enumerate(cases):
        name = case.group
        while name not in own:
            name = name.rpartition("/")[0]
        own[name].append(position)
    return own


def is_settled(
    root: ScoreGroup, cases: Sequence[Case], results: Sequence[Result], total: float
) -> bool:
    """Tests whether the total would stand even if the unchecked cases had been accepted.

    A case that was skipped after a failure earns nothing by the problem's own rules.
    """
    verdicts = {result.verdict for result in results}
    if Verdict.JE in verdicts:
        return False
    if Verdict.RAN not in verdicts:
        return True
    passed = Result(Verdict.AC)
    at_best = [passed if result.verdict is Verdict.RAN else result for result in results]
    try:
        return group_scores(root, cases, at_best)[root.name] == total
    except JudgeError:  # only the checker could say what such a case is worth
        return False


def _descend(group: ScoreGroup) -> Iterator[ScoreGroup]:
    yield group
    for child in group.children:
        yield from _descend(child)


def _case_part(group: ScoreGroup, position: int, case: Case, result: Result) -> _Part:
    passed = result.verdict is Verdict.AC
    score = _case_score(group, case, result)
    falls_short = case.rules.points is not None and score < case.rules.points - _ROUNDING_SLACK
    return _Part(position, score, passed, passed and not falls_short)


def _case_score(group: ScoreGroup, case: Case, result: Result) -> float:
    worth = group.accept_score if case.rules.points is None else case.rules.points
    # testlib's partial points come with either verdict; a crash or a timeout earns none.
    given = result.score if result.verdict in (Verdict.AC, Verdict.WA) else None
    if given is None or not group.checker_scores:
        if result.verdict is not Verdict.AC:
            return group.reject_score
        if worth is not None:
            return worth
    elif not result.score_is_fraction:
        if group.scores_are_percent:
            given *= (worth or 0.0) / 100
        if group.maximum is not None and given > group.maximum + _ROUNDING_SLACK:
            raise JudgeError(
                f"{case.origin or case.name}: the checker gave {given:g} points, but the whole "
                f"group is worth {group.maximum:g}; correct the checker or the group's points"
            )
        return given
    elif worth is not None:
        return given * worth
    raise JudgeError(
        f"{case.origin or case.name}: its group has no maximum score, so the checker must "
        "write the points to score.txt; make it do so, or set max_score"
    )


def _combine(group: ScoreGroup, parts: list[_Part]) -> _Part:
    position = parts[0].position
    if group.stops_at_rejection:
        first_rejected = next((i for i, part in enumerate(parts) if not part.accepted), len(parts))
        parts = parts[: first_rejected + 1]
    parts = [part for part in parts if part.counts]
    flawless = all(part.flawless for part in parts)
    if not parts:
        score = 0.0
    elif group.aggregation is Aggregation.PASS_FAIL:
        score = (group.maximum or 0.0) if flawless else 0.0
    else:
        score = _AGGREGATORS[group.aggregation]([part.score for part in parts])
    enough = any if group.acceptance is Acceptance.ANY else all
    accepted = group.acceptance is Acceptance.ALWAYS or enough(part.accepted for part in parts)
    # Rounded so that three thirds of 100 points are 100.
    return _Part(position, round(score, 9), accepted, flawless, group.counts)
