"""The units of work that build, judge and draw."""

import time
from typing import NamedTuple

from judge.engine.trial import Trial, judge_case
from judge.engine.worker import Worker
from judge.languages.build import Built, CompileFailure, MissingToolchain
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import Picture, Result
from judge.model.verdict import Verdict


class Build(NamedTuple):
    """Gives None if the program is ready to run."""

    program: Program

    def perform(self, worker: Worker) -> CompileFailure | MissingToolchain | None:
        outcome = worker.build(self.program)
        return None if isinstance(outcome, Built) else outcome


class Judged(NamedTuple):
    results: list[Result]  # for the first cases, and at least one
    seconds: float


class JudgeCases(NamedTuple):
    """Judges cases in order, and hands back early so that the rest can be shared out again."""

    trial: Trial
    cases: tuple[Case, ...]
    seconds: float = float("inf")

    def perform(self, worker: Worker) -> Judged:
        started = time.monotonic()
        results = []
        for case in self.cases:
            result = judge_case(worker, self.trial, case)
            results.append(result)
            if (
                result.verdict in case.rules.ends_group
                or result.verdict is Verdict.JE
                or time.monotonic() - started > self.seconds
            ):
                break
        return Judged(results, time.monotonic() - started)


class Draw(NamedTuple):
    """Gives the picture, or else why the visualizer failed: that never changes a verdict."""

    judging: Judging
    visualizer: Program
    case: Case
    output: Blob | None

    def perform(self, worker: Worker) -> Picture | str:
        from judge.engine.tools import draw

        try:
            case = worker.clean_case(self.case)
            return draw(worker, self.visualizer, self.judging, case, self.output)
        except JudgeError as error:
            return str(error).removeprefix("JE: ")
