"""Keeps an error in judging one submitter's program from stopping the rest of the class."""

from collections.abc import Container
from typing import Any

from judge.engine.schedule import JudgeCases, JudgedCases
from judge.engine.solutions import Build
from judge.languages.built import MissingToolchain
from judge.model.failure import describe_failure
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.pool import Entry, Inbox, Pool, Relay, Task


class ContainedPool:
    """Passes tasks on. If one raises for a named program, that program gets SKIP or JE."""

    def __init__(self, pool: Pool, names: Container[str]) -> None:
        self._pool = pool
        self._names = names

    @property
    def slots(self) -> int:
        return self._pool.slots

    @property
    def task_seconds(self) -> float:
        return self._pool.task_seconds

    def submit(self, task: Task[Any], tag: object, inbox: Inbox) -> None:
        self._pool.submit(task, tag, Relay(lambda entry: inbox.put(self._contained(task, entry))))

    def close(self) -> None:
        self._pool.close()

    def _contained(self, task: object, entry: Entry) -> Entry:
        tag, outcome, error = entry
        reason = describe_failure(error) if isinstance(error, Exception) else ""
        if isinstance(task, Build) and task.program.name in self._names and reason:
            return tag, MissingToolchain(reason), None
        if isinstance(task, JudgeCases) and task.submission.program.name in self._names:
            if reason:
                outcome = JudgedCases([Result(Verdict.JE, message=reason)], self.task_seconds)
            if outcome and outcome.results[-1].verdict is Verdict.JE:
                # A slow JE would end the whole run, yet a checker may hang on one output only.
                return tag, outcome._replace(seconds=self.task_seconds / 2), None
        return entry
