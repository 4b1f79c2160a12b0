"""Works out a time limit from how long right solutions took."""

import math
from collections.abc import Iterable

from judge.model.audit import Timing
from judge.model.errors import ToolError
from judge.model.problem import TimeRule
from judge.model.result import Result
from judge.model.verdict import Verdict

UNTIMED = (Verdict.SKIP, Verdict.TLE)


def limit_for(rule: TimeRule, slowest: Timing) -> tuple[float, str]:
    """Returns the limit that the slowest run calls for, and its arithmetic in words."""
    wanted = slowest.cpu_s * rule.multiplier
    limit = max(1, math.ceil(wanted / rule.resolution)) * rule.resolution
    return limit, (
        f"time limit {limit:g} s: {slowest.cpu_s:.3f} s ({slowest.solution} on {slowest.case}) "
        f"× {rule.multiplier:g} = {wanted:.3f} s, rounded up to a multiple of {rule.resolution:g} s"
    )


def derived_limit(
    rule: TimeRule, runs: Iterable[tuple[str, str, Result]], default_s: float
) -> tuple[float, str]:
    """Returns the limit for these runs, each a solution, a case and a result, and a note on it."""
    timings = []
    for solution, case, result in runs:
        if result.verdict is Verdict.JE:  # the later cases were skipped, so they went untimed
            summary = f"no time limit could be derived: {result.message}"
            raise ToolError(summary, result.stderr.decode(errors="replace"))
        if result.verdict not in UNTIMED:
            timings.append(Timing(solution, case, result.cpu_s))
    if timings:
        return limit_for(rule, max(timings, key=lambda timing: timing.cpu_s))
    note = "no solution could be timed, so the time limit is a default; give --time-limit"
    return default_s, note
