"""Remembers, in memory, work that one command would otherwise do twice."""

from collections.abc import Hashable, Sequence
from typing import Any

from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict


class ResultCache:
    """Caches outcomes by case and by `work`, a key such as a `Submission` for what was run."""

    def __init__(self) -> None:
        self.entries: dict[Hashable, dict[Hashable, Any]] = {}

    def get(self, work: Hashable, cases: Sequence[Case]) -> dict[int, Any]:
        """Returns the outcomes that are known, by index into `cases`."""
        known = self.entries.get(work, {})
        keys = map(self.key, cases) if known else ()
        return {index: known[key] for index, key in enumerate(keys) if key in known}

    def put(self, work: Hashable, cases: Sequence[Case], outcomes: Sequence[object]) -> None:
        known = self.entries.setdefault(work, {})
        known.update(zip(map(self.key, cases), outcomes, strict=True))

    def record_runs(
        self, submission: Hashable, cases: Sequence[Case], results: list[Result]
    ) -> list[Result]:
        """Stores the results of fresh runs, and returns them as they are stored."""
        # The judge's own failure may pass, so JE is always tried again.
        kept = [at for at, result in enumerate(results) if result.verdict is not Verdict.JE]
        self.put(submission, [cases[at] for at in kept], [results[at] for at in kept])
        return results

    def key(self, case: Case) -> Hashable:
        """Identifies a case. Which verdicts end its group makes no difference to its result."""
        return case.name, case.input, case.answer, case.rules._replace(ends_group=frozenset())


class _NoCache(ResultCache):
    def put(self, work: Hashable, cases: Sequence[Case], outcomes: Sequence[object]) -> None:
        pass


NO_CACHE: ResultCache = _NoCache()
