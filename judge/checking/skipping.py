"""Which results count once a group has ended, however the runs were scheduled."""

from collections.abc import Iterable

from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict


def apply_skips(cases: Iterable[Case], results: Iterable[Result]) -> list[Result]:
    """One solution's results, with SKIP for each case that follows the end of its group.

    A parallel run may have finished such a case already. Dropping its result keeps the report the
    same at any job count.
    """
    skipped = Result(Verdict.SKIP)
    ended: set[str] = set()
    kept = []
    for case, result in zip(cases, results, strict=True):
        kept.append(skipped if case.group in ended else result)
        if result.verdict in case.rules.ends_group:
            ended.add(case.group)
    return kept
