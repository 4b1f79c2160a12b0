"""Adds to failures what only their cards need: the failing test, a transcript and a picture."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.commands.failure_hints import hint_for
from judge.engine.hosts.tools import ToolHost
from judge.engine.judge_case import Submission
from judge.engine.result_cache import NO_CACHE, ResultCache
from judge.engine.schedule import Assignment, judge_all
from judge.engine.tool_calls import call_with_output, tool_error
from judge.model.blob import Blob
from judge.model.errors import JudgeError, ToolError
from judge.model.notes import Note
from judge.model.problem import Case, Judging, Problem
from judge.model.program import Program
from judge.model.result import Evidence, Picture, Result
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_SHOWN_WHOLE_BYTES = 24
_MOST_HINTS = 20
_REPLAY_LIMIT_S = 0.25  # for a run that timed out: by then its transcript has stalled or repeats


class Run(NamedTuple):
    program: Program
    case: Case
    result: Result


class Draw(NamedTuple):
    """Returns the visualizer's picture, or else a note: its failure never changes a verdict."""

    judging: Judging
    visualizer: Program
    case: Case
    output: Blob | None

    def perform(self, worker: Worker) -> Picture | Note:
        try:
            case = worker.clean_case(self.case)
            reply = call_with_output(
                worker, self.visualizer, ToolHost.draw, self.judging, case, self.output
            )
            if reply.failure:
                what = f"failed on {case.name}: {reply.failure}"
                raise tool_error(worker, self.visualizer, what, reply.stderr)
        except ToolError as error:
            return Note(f"{error.summary}\n{error.details}".rstrip())
        except JudgeError as error:
            return Note(str(error))
        return Picture(*reply.value)


def with_details(
    pool: Pool, problem: Problem, runs: Sequence[Run], cache: ResultCache = NO_CACHE
) -> tuple[list[Result], list[Note]]:
    """Returns the results with transcripts and pictures, and a note if the visualizer failed.

    This takes second runs, which supply only what is shown: the first run's verdict stands.
    """
    results = [_with_failing_test(pool, problem, run) for run in runs]
    for at, run in enumerate(runs[:_MOST_HINTS]):
        if hint := hint_for(pool, problem.judging, run.program, run.case, run.result, cache):
            evidence = (results[at].evidence or Evidence())._replace(hint=hint)
            results[at] = results[at]._replace(evidence=evidence)
    compiled = [at for at, result in enumerate(results) if result.verdict is not Verdict.CE]
    repeated = [at for at in compiled if _needs_second_run(problem, results[at])]
    assignments = [_second_run(problem.judging, runs[at]) for at in repeated]
    outputs = {}
    for at, [again] in zip(repeated, judge_all(pool, assignments, cache=cache), strict=True):
        outputs[at] = again.output
        transcript = (again.evidence or Evidence()).transcript
        evidence = (results[at].evidence or Evidence())._replace(transcript=transcript)
        results[at] = results[at]._replace(evidence=evidence)
    if problem.visualizer is None:
        return results, []

    notes = []
    draws = [
        Draw(problem.judging, problem.visualizer, runs[at].case, outputs.get(at)) for at in compiled
    ]
    for at, picture in zip(compiled, _draw_all(pool, draws, cache), strict=True):
        if isinstance(picture, Note):
            notes.append(picture)
        else:
            evidence = (results[at].evidence or Evidence())._replace(picture=picture)
            results[at] = results[at]._replace(evidence=evidence)
    return results, notes[:1]


def _with_failing_test(pool: Pool, problem: Problem, run: Run) -> Result:
    evidence, case = run.result.evidence, run.case
    if not (evidence and evidence.expected) or problem.judging.function:
        return run.result
    expected = evidence.expected
    if case.answer and case.answer.size == expected.size:
        answer = case.answer.read()
    elif len(expected.data) == expected.size:
        answer = expected.data
    else:
        return run.result
    lines = len(answer.rstrip().splitlines())
    if lines < 2 or case.input.size <= _SHOWN_WHOLE_BYTES:
        return run.result
    from judge.commands.failing_test import FindFailingTest
    from judge.engine.input_source import constraints_source

    [test] = perform_all(
        pool, [FindFailingTest(case, expected, lines, constraints_source(problem))]
    )
    return run.result._replace(evidence=evidence._replace(test=test))


def _needs_second_run(problem: Problem, result: Result) -> bool:
    if problem.judging.interactor:
        return True
    return problem.visualizer is not None and result.verdict in (Verdict.WA, Verdict.DIFF)


def _second_run(judging: Judging, run: Run) -> Assignment:
    if run.result.verdict is Verdict.TLE:
        judging = judging.with_time_limit(min(judging.limits.time_s, _REPLAY_LIMIT_S))
    return Assignment(Submission(judging, run.program, keep_output=True), [run.case])


def _draw_all(pool: Pool, draws: Sequence[Draw], cache: ResultCache) -> list[Picture | Note]:
    pictures = {draw: cache.get(draw, [draw.case]).get(0) for draw in draws}
    missing = [draw for draw, picture in pictures.items() if picture is None]
    for draw, picture in zip(missing, perform_all(pool, missing), strict=True):
        pictures[draw] = picture
        cache.put(draw, [draw.case], [picture])
    return [pictures[draw] or Picture() for draw in draws]
