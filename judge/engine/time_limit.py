"""Derives a time limit from how long the right solutions take."""

import math
from collections.abc import Mapping, Sequence

from judge.model.problem import Case, TimeRule
from judge.model.result import Result
from judge.model.verdict import Verdict

MEASURING_LIMIT_S = 60.0


def derive(
    rule: TimeRule, cases: Sequence[Case], results: Mapping[str, Sequence[Result]]
) -> tuple[float, str] | None:
    """The limit and its arithmetic; None if no solution finished a case."""
    finished = [
        (result.cpu_s, name, case.name)
        for name, own in results.items()
        for case, result in zip(cases, own, strict=True)
        if result.verdict not in (Verdict.SKIP, Verdict.TLE)
    ]
    if not finished:
        return None
    slowest, name, case_name = max(finished)
    wanted = slowest * rule.multiplier
    limit = max(1, math.ceil(wanted / rule.resolution)) * rule.resolution
    return limit, (
        f"time limit {limit:g} s: {slowest:.3f} s ({name} on {case_name}) × {rule.multiplier:g} "
        f"= {wanted:.3f} s, rounded up to a multiple of {rule.resolution:g} s"
    )
