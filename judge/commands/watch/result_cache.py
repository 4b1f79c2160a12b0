"""Carries results from one round of `--watch` to the next. Nothing here outlives the command."""

import os
import shutil
import threading
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from judge.cache import blob_digest
from judge.engine.judge_case import Submission
from judge.engine.result_cache import ResultCache
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case, Problem
from judge.model.program import Program
from judge.model.result import Result

Entries = dict[Hashable, dict[Hashable, Any]]


def without_edited(entries: Entries, problems: Sequence[Problem]) -> Entries:
    """Drops the results of solutions whose main file has changed, to make room for new ones."""
    sources = {s.program.path: s.program.source for each in problems for s in each.solutions}

    def is_edited(program: Program) -> bool:
        return sources.get(program.path, program.source) != program.source

    return {
        work: outcomes
        for work, outcomes in entries.items()
        if not (isinstance(work, Submission) and is_edited(work.program))
    }


class RoundCache(ResultCache):
    """The cache of one round. Its `entries` are what the round used, whether old or new.

    `stamps` tell one state of a case's file from another. Large outputs are copied to `folder`,
    so that they outlast the pool.
    """

    def __init__(self, earlier: Entries, stamps: Mapping[str, Hashable], folder: str) -> None:
        super().__init__()
        self.runs = 0  # of a solution on a case, not counting the remembered ones
        self.left_bytes = 0  # of the outputs that stay on the pool's disk until it is closed
        self._earlier = earlier
        self._stamps = stamps
        self._folder = folder
        self._lock = threading.RLock()
        self._is_closed = False

    def get(self, work: Hashable, cases: Sequence[Case]) -> dict[int, Any]:
        with self._lock:
            self._require_open()
            earlier = self._earlier.get(work, {})
            used = self.entries.setdefault(work, {})
            found = {}
            for index, key in enumerate(map(self.key, cases)):
                if key in earlier:
                    used[key] = earlier.pop(key)
                if key in used:
                    found[index] = used[key]
            return found

    def put(self, work: Hashable, cases: Sequence[Case], outcomes: Sequence[object]) -> None:
        with self._lock:
            self._require_open()
            super().put(work, cases, outcomes)

    def record_runs(
        self, submission: Hashable, cases: Sequence[Case], results: list[Result]
    ) -> list[Result]:
        with self._lock:
            self._require_open()
            self.runs += len(results)
            return super().record_runs(submission, cases, list(map(self._lasting, results)))

    def key(self, case: Case) -> Hashable:
        """Returns a 64-bit hash, so that no entry keeps an earlier snapshot's cases in memory."""
        blobs = (case.input, case.answer, *(blob for _, blob in case.rules.files))
        stamps = (blob and self._stamps.get(blob.path) for blob in blobs)
        return hash((super().key(case), *stamps))

    def close(self, *, keep_unused: bool) -> Entries:
        """Ends the round, and returns the entries for the next one.

        Results that arrive later are refused, since their programs may have been killed.
        """
        with self._lock:
            self._is_closed = True
        if keep_unused:
            for work, unused in self._earlier.items():
                self.entries.setdefault(work, {}).update(unused)
        else:
            self._delete_unused_outputs()
        return self.entries

    def _require_open(self) -> None:
        if self._is_closed:
            raise JudgeError("the run was stopped")

    def _lasting(self, result: Result) -> Result:
        """Copies a large output to a file named by its content, so equal answers are equal keys."""
        output = result.output
        if output is None or output.data is not None:
            return result
        self.left_bytes += output.size
        path = f"{self._folder}/{blob_digest(output)}"
        if not os.path.exists(path):
            os.replace(shutil.copyfile(output.path, f"{path}.part"), path)
        return result._replace(output=Blob(output.size, path=path))

    def _delete_unused_outputs(self) -> None:
        wanted = {
            outcome.output.path
            for outcomes in self.entries.values()
            for outcome in outcomes.values()
            if isinstance(outcome, Result) and outcome.output
        }
        for name in os.listdir(self._folder):
            if (path := f"{self._folder}/{name}") not in wanted:
                os.unlink(path)
