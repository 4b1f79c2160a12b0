"""Judges one solution on one case, in a fresh process. Every verdict on a run comes from here."""

from typing import NamedTuple

from judge.checking.compare import compare
from judge.checking.evidence import excerpt, fingerprint
from judge.checking.execution import Ruling, deserves_rerun, failure
from judge.engine.worker import Worker
from judge.languages.diagnostics import as_shown
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.execution import Execution
from judge.model.problem import Case, CompareMode, Judging
from judge.model.program import Program
from judge.model.result import Difference, Evidence, Result
from judge.model.verdict import FAILURES, Verdict
from judge.process.sandbox import Sandbox

_KEPT_STDERR_BYTES = 3000
_ACCEPTED, _UNCHECKED = Ruling(Verdict.AC), Ruling(Verdict.RAN)


class Trial(NamedTuple):
    """A solution, and how its runs are judged."""

    judging: Judging
    program: Program
    keep_output: bool = False  # with its evidence, even if it passes; and record any dialogue
    is_reference: bool = False  # where there is no answer, a checker gets its own output as one


class _Finding(NamedTuple):
    execution: Execution
    ruling: Ruling
    output: Blob | None = None
    difference: Difference | None = None
    tool_stderr: bytes = b""
    dialogue: tuple[tuple[bool, bytes], ...] = ()


def judge_case(worker: Worker, trial: Trial, case: Case) -> Result:
    """RAN if there is neither an answer nor a checker. Call it from within a unit."""
    clean = worker.clean_case(case)
    mark = worker.gate.mark()
    execution, result = _attempt(worker, trial, clean, case.answer)
    if (
        result.verdict is Verdict.TLE
        and deserves_rerun(execution, trial.judging.limits)
        and worker.gate.was_crowded(mark)
    ):
        with worker.gate.alone():
            return _attempt(worker, trial, clean, case.answer)[1]
    return result


def difference(judging: Judging, case: Case, answer: Blob, output: Blob) -> Difference | None:
    """How an output departs from an answer, by the problem's own comparison."""
    comparison = case.rules.comparison or judging.comparison
    if judging.function:
        from judge.checking.values import compare_values

        return compare_values(answer, output, comparison)
    return compare(answer, output, comparison)


def evidence_of(answer: Blob | None, output: Blob | None, found: Difference | None) -> Evidence:
    return Evidence(
        answer and excerpt(answer, found and found.answer_offset),
        output and excerpt(output, found and found.output_offset),
    )


def _attempt(
    worker: Worker, trial: Trial, case: Case, saved_answer: Blob | None
) -> tuple[Execution, Result]:
    judging = trial.judging
    if judging.interactor:
        finding = _interact(worker, trial, case)
        return finding.execution, _result(worker, trial, case, finding)
    with worker.sandbox(trial.program, judging.limits) as sandbox:
        execution, output = _run(sandbox, trial, case)
        if failed := failure(execution, judging.limits):
            finding = _Finding(execution, failed, output)
        elif judging.checkers:
            from judge.engine.tools import check

            if trial.is_reference and case.answer is None:
                opinion = check(worker, judging, case._replace(answer=output), output)
            else:
                opinion = check(worker, judging, case, output)
            finding = _Finding(execution, opinion.ruling, output, tool_stderr=opinion.stderr)
        elif case.answer is None:
            finding = _Finding(execution, _UNCHECKED, output)
        else:
            found = difference(judging, case, case.answer, output)
            # Cleaning a saved answer must not fail an output that equals it byte for byte.
            if found and saved_answer and judging.comparison.mode is CompareMode.EXACT:
                found = difference(judging, case, saved_answer, output) and found
            ruling = Ruling(Verdict.WA, found.message) if found else _ACCEPTED
            finding = _Finding(execution, ruling, output, found)
        # Still within the loan: the sandbox's next run reuses the place of a large output.
        return execution, _result(worker, trial, case, finding)


def _run(sandbox: Sandbox, trial: Trial, case: Case) -> tuple[Execution, Blob]:
    judging, stdin = trial.judging, case.input
    if trial.program.function:
        from judge.checking.values import driver_input

        try:
            stdin = Blob.of(driver_input(stdin.read()))
        except ValueError as error:
            raise InputError(f"{case.origin or case.name}: {error}") from None
    for name, blob in case.rules.files:
        sandbox.lend(name, blob)
    if judging.input_file:
        sandbox.lend(judging.input_file, case.input)
    execution, output = sandbox.run(stdin, case.rules.solution_arguments)
    if judging.output_file and (written := sandbox.left_file(judging.output_file)):
        return execution._replace(output_bytes=max(written.size, output.size)), written
    return execution, output


def _interact(worker: Worker, trial: Trial, case: Case) -> _Finding:
    from judge.engine.dialogue import converse
    from judge.engine.tools import check

    judging = trial.judging
    assert judging.interactor
    execution, opinion, report, lines = converse(
        worker, judging, judging.interactor, trial.program, case, record=trial.keep_output
    )
    if judging.checkers and opinion.ruling.verdict is Verdict.AC:
        opinion = check(worker, judging, case, report)
    elif opinion.ruling.verdict is Verdict.AC and report.size and case.answer:
        # A testlib interactor may only pass the replies on, for a checker to hold to the answer.
        found = difference(judging, case, case.answer, report) if case.answer.size else None
        if found:
            return _Finding(execution, Ruling(Verdict.WA, found.message), report, found)
    return _Finding(execution, opinion.ruling, tool_stderr=opinion.stderr, dialogue=lines)


def _result(worker: Worker, trial: Trial, case: Case, finding: _Finding) -> Result:
    execution, ruling, output = finding.execution, finding.ruling, finding.output
    result = Result(
        ruling.verdict,
        execution.cpu_s,
        execution.wall_s,
        execution.memory_mib,
        ruling.message,
        ruling.score,
        ruling.score_is_fraction,
    )
    failed = ruling.verdict in FAILURES
    if not (failed or trial.keep_output):
        return result
    if ruling.verdict is Verdict.JE:
        stderr = finding.tool_stderr
    else:
        stderr = as_shown(execution.stderr, trial.program, worker.built(trial.program))
    shown = (
        evidence_of(case.answer, output, finding.difference) if failed and output else Evidence()
    )
    return result._replace(
        evidence=shown._replace(stderr=stderr[-_KEPT_STDERR_BYTES:], dialogue=finding.dialogue),
        output=worker.keep(output) if output and trial.keep_output else None,
        fingerprint=_fingerprint(trial.judging, output)
        if output and output.size and finding.difference
        else None,
    )


def _fingerprint(judging: Judging, output: Blob) -> int:
    if judging.function and output.data is not None:
        from judge.checking.values import canonical_result

        output = Blob.of(canonical_result(output.data))  # each language spaces its JSON differently
    return fingerprint(output)
