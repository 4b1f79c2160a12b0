"""Decides whether a solution's results are the ones expected of it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from judge.model.problem import Case, Solution
from judge.model.result import Result, SolutionReport
from judge.model.scoring import ScoreGroup
from judge.model.verdict import FAILURES, Expectation, Verdict, strongest

_UNCHECKED = frozenset({Verdict.RAN, Verdict.SKIP})
_SCORE_SLACK = 1e-6  # scores are sums of floats, and packages state them rounded


class _Graded(NamedTuple):
    met: Expectation | None = None  # the rule, if the overall verdict meets it
    unmet: str = ""
    surprise: str = ""


def summarise(
    solution: Solution,
    cases: Sequence[Case],
    results: Sequence[Result],
    *,
    scoring: ScoreGroup | None,
    filtered: bool,
) -> SolutionReport:
    """Checks a solution's results, one for each case, against its expectations.

    `filtered` says that some cases were left out, so nothing can be demanded of those that remain,
    and there is no score.
    """
    verdict = strongest(result.verdict for result in results)
    scores: Mapping[str, float] = {}
    total = None
    if scoring is not None and verdict is not Verdict.SKIP:
        from judge.checking.verdicts.scoring import group_scores, is_settled

        scores = group_scores(scoring, cases, results)
        if not filtered and is_settled(scoring, cases, results, scores[""]):
            total = scores[""]
    expected = _expected(solution)
    graded = _graded(solution, cases, results, verdict, filtered=filtered)
    rules = [rule for rule in solution.expectations if rule is not graded.met]
    culprit = _case_to_show(rules, cases, results)
    unmet = ""
    if culprit is not None:
        unmet = _unexpected(rules, cases[culprit], results[culprit].verdict)
    elif graded.unmet and verdict is not Verdict.AC:
        unmet = graded.unmet
    elif not filtered:
        shortfalls = (_unmet_requirement(rule, cases, results, scores) for rule in rules)
        unmet = next(filter(None, shortfalls), "")
    surprise = "" if unmet else graded.surprise
    return SolutionReport(
        solution,
        tuple(results),
        verdict,
        expected,
        not unmet,
        unmet,
        culprit,
        total,
        surprise=surprise,
    )


def _graded(
    solution: Solution,
    cases: Sequence[Case],
    results: Sequence[Result],
    strongest_verdict: Verdict,
    *,
    filtered: bool,
) -> _Graded:
    """Compares the overall verdict with the solution's rule about it, if there is such a rule."""
    rule = next((rule for rule in solution.expectations if rule.grading), None)
    if not (rule and rule.grading) or strongest_verdict is Verdict.JE:
        return _Graded()
    from judge.checking.verdicts.overall import overall_verdict

    overall = overall_verdict(rule.grading, cases, results, solution.continues_after)
    if overall is None:
        return _Graded()
    wanted = rule.required or frozenset({Verdict.AC})
    # The cases that a filter left out may be the ones that give the required verdict.
    if overall.verdict not in _with_diff(wanted) and not (filtered and rule.required):
        got = overall.verdict.value
        if overall.verdict is not Verdict.AC:
            got += f", from {cases[overall.case].name}"
        expected = " or ".join(_in_order(wanted))
        return _Graded(unmet=f"expected {expected}, but its overall verdict is {got}")
    stray = _case_to_show([rule], cases, results)
    if stray is None:
        return _Graded(rule)
    surprise = f"got {results[stray].verdict} on {cases[stray].name}"
    if not filtered:
        surprise += f", but its overall verdict is {overall.verdict}, as its folder says"
    return _Graded(rule, surprise=surprise)


def _expected(solution: Solution) -> tuple[Verdict, ...]:
    return _ways_to_fail(rule for rule in solution.expectations if rule.cases is None)


def _ways_to_fail(rules: Iterable[Expectation]) -> tuple[Verdict, ...]:
    permitted = [rule.permitted for rule in rules] or [FAILURES - {Verdict.CE, Verdict.DIFF}]
    return _in_order((FAILURES - {Verdict.JE}).intersection(*permitted)) or (Verdict.AC,)


def _case_to_show(
    rules: Sequence[Expectation], cases: Sequence[Case], results: Sequence[Result]
) -> int | None:
    unexpected = {index for index, result in enumerate(results) if result.verdict is Verdict.JE}
    if unexpected and any(Verdict.JE in rule.required for rule in rules):
        from judge.checking.verdicts.protocols import OWN_FAILURE

        # A solution may be there to make the checker give up, but not to make it crash.
        unexpected = {index for index in unexpected if OWN_FAILURE not in results[index].message}
    for rule in rules:
        allowed = _with_diff(rule.permitted) | _UNCHECKED
        unexpected.update(i for i in _covered(rule, cases) if results[i].verdict not in allowed)
    rank = {verdict: place for place, verdict in enumerate(Verdict)}
    return min(
        unexpected, key=lambda i: (cases[i].input.size, rank[results[i].verdict], i), default=None
    )


def _unexpected(all_rules: Sequence[Expectation], case: Case, verdict: Verdict) -> str:
    rules = (rule for rule in all_rules if rule.cases is None or case.name in rule.cases)
    where = "" if verdict is Verdict.CE else f" on {case.name}"
    return f"expected {' or '.join(_ways_to_fail(rules))}, but got {verdict}{where}"


def _unmet_requirement(
    rule: Expectation, cases: Sequence[Case], results: Sequence[Result], scores: Mapping[str, float]
) -> str:
    """Describes what the rule requires and the results lack; "" if they lack nothing."""
    if not (rule.required or rule.message or rule.score):
        return ""
    covered = [results[index] for index in _covered(rule, cases)]
    seen = {result.verdict for result in covered} - {Verdict.SKIP}
    if not seen:
        return ""
    where = f" in {rule.group}" if rule.group else ""
    has_lost_points = (
        rule.or_score_below is not None
        and seen == {Verdict.AC}
        and any(result.score is not None for result in covered)
        and scores.get(rule.group, math.inf) < rule.or_score_below - _SCORE_SLACK
    )
    if rule.required and not (has_lost_points or (seen - _UNCHECKED) & _with_diff(rule.required)):
        wanted = " or ".join(_in_order(rule.required))
        if seen & FAILURES:
            return f"expected {wanted}{where}, but got {' and '.join(_in_order(seen & FAILURES))}"
        if seen == {Verdict.RAN}:
            return f"expected {wanted}{where}, but no output was checked"
        return f"expected {wanted}{where}, but it failed no case"
    if rule.message and not any(rule.message in result.message for result in covered):
        return f"expected the checker to say {rule.message!r}{where}, but it never did"
    if rule.score and rule.group in scores:
        (low, high), score = rule.score, scores[rule.group]
        if not low - _SCORE_SLACK <= score <= high + _SCORE_SLACK:
            wanted = f"{low:g}" if low == high else f"{low:g} to {high:g}"
            return f"expected a score of {wanted}{where}, but got {score:g}"
    return ""


def _covered(rule: Expectation, cases: Sequence[Case]) -> Iterable[int]:
    if rule.cases is None:
        return range(len(cases))
    return [index for index, case in enumerate(cases) if case.name in rule.cases]


def _with_diff(verdicts: frozenset[Verdict]) -> frozenset[Verdict]:
    """Adds DIFF to a set of verdicts that has WA.

    DIFF is what a wrong output gets on a case that has no answer.
    """
    return verdicts | {Verdict.DIFF} if Verdict.WA in verdicts else verdicts


def _in_order(verdicts: Iterable[Verdict]) -> tuple[Verdict, ...]:
    return tuple(sorted(verdicts, key=list(Verdict).index))
