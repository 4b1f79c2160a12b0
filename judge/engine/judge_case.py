"""Judges one solution on one case, in a fresh process. Every verdict on a run comes from here."""

from typing import NamedTuple

from judge.checking.compare.excerpts import excerpt, fingerprint
from judge.checking.compare.text import compare
from judge.checking.verdicts.limits import Judgement, failure, is_near_miss
from judge.checking.verdicts.passes import NextPass, over_passes
from judge.languages import reading_time
from judge.languages.diagnostics import as_shown
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.execution import Execution
from judge.model.problem import Case, CompareMode, Judging
from judge.model.program import Program
from judge.model.result import Difference, Evidence, Result
from judge.model.verdict import FAILURES, Verdict
from judge.process.sandbox import Sandbox
from judge.workers.worker import Worker

_KEPT_STDERR_BYTES = 3000
_ACCEPTED = Judgement(Verdict.AC)
_UNCHECKED = Judgement(Verdict.RAN)


class Submission(NamedTuple):
    """A solution, and how its runs are judged."""

    judging: Judging
    program: Program
    keep_output: bool = False  # keep the output, stderr and transcript even of a run that passes
    is_trusted: bool = False  # where there is no answer, a checker gets its own output as one


class Checked(NamedTuple):
    """The judgement of an output, with what a failure card shows about it."""

    judgement: Judgement
    output: Blob | None = None
    difference: Difference | None = None
    tool_stderr: bytes = b""
    transcript: tuple[tuple[bool, bytes], ...] = ()
    next_pass: NextPass | None = None


def judge_case(worker: Worker, submission: Submission, case: Case) -> Result:
    """Runs the solution and checks its output. Call it from within a task.

    A TLE that other runs' load may have caused is run again with the machine to itself.
    """
    mark = worker.cpu_lock.mark()
    execution, result = _judge_once(worker, submission, case)
    if (
        result.verdict is Verdict.TLE
        and is_near_miss(execution, submission.judging.limits)
        and worker.cpu_lock.was_shared(mark)
    ):
        with worker.cpu_lock.exclusive():
            execution, result = _judge_once(worker, submission, case)
    return result


def check_output(worker: Worker, submission: Submission, case: Case, output: Blob) -> Checked:
    """Checks an output with the checkers, or else against the answer. With neither it is RAN."""
    judging = submission.judging
    if judging.function and not output.size:
        return Checked(Judgement(Verdict.WA, _no_result(submission)), output)
    if judging.checkers:
        return _ask_checkers(worker, submission, case, output)
    if case.answer is None:
        return Checked(_UNCHECKED, output)
    if found := difference(judging, case, case.answer, output):
        return Checked(Judgement(Verdict.WA, found.message), output, found)
    return Checked(_ACCEPTED, output)


def difference(judging: Judging, case: Case, answer: Blob, output: Blob) -> Difference | None:
    """Finds where an output first differs from an answer, under the problem's comparison."""
    comparison = case.rules.comparison or judging.comparison
    if judging.function:
        from judge.checking.compare.function_values import compare_values

        return compare_values(answer, output, comparison)
    return compare(answer, output, comparison)


def evidence_of(answer: Blob | None, output: Blob | None, found: Difference | None) -> Evidence:
    """Cuts out the parts of an answer and an output that a card shows."""
    return Evidence(
        answer and excerpt(answer, found and found.answer_offset),
        output and excerpt(output, found and found.output_offset),
    )


def _no_result(submission: Submission) -> str:
    if submission.program.function:
        return "the solution ended without a result"
    return f"it does not define {submission.judging.function}, and as a program it printed nothing"


def _ask_checkers(worker: Worker, submission: Submission, case: Case, output: Blob) -> Checked:
    from judge.engine.checker import check

    cannot_accept = case.answer is None and submission.judging.checker_needs_answer
    if case.answer is None and submission.is_trusted:
        case = case._replace(answer=output)
    elif cannot_accept:
        return Checked(_UNCHECKED, output)
    result = check(worker, submission.judging, case, output)
    judgement = result.judgement
    if cannot_accept and judgement.verdict is Verdict.AC:  # it only agrees with itself
        judgement = judgement._replace(verdict=Verdict.RAN)
    return Checked(judgement, output, None, result.stderr, next_pass=result.next_pass)


def _judge_once(worker: Worker, submission: Submission, saved: Case) -> tuple[Execution, Result]:
    """Judges all the passes of a case. The measurements that it returns are of the last one."""
    judging = submission.judging
    case = worker.clean_case(saved)
    if judging.interacts_on(case):
        execution, checked = _interact(worker, submission, case)
        result = _result(worker, submission, case, execution, checked)
    else:
        reading_s = reading_time.allowance_s(case.input) if submission.program.function else 0.0
        limits = reading_time.with_allowance(judging.limits, reading_s)
        with worker.sandbox(submission.program, limits) as sandbox:
            execution, output = _run(sandbox, submission, case, reading_s)
            if failed := failure(execution, judging.limits):
                checked = Checked(failed, output)
            else:
                checked = check_output(worker, submission, case, output)
            if checked.difference and _equals_saved_answer(judging, saved, output):
                checked = Checked(_ACCEPTED, output)
            # Before the sandbox is given back, as its next run reuses the place of a large output.
            result = _result(worker, submission, case, execution, checked)
    if checked.next_pass is None:
        return execution, result
    following = checked.next_pass.after(case)
    execution, later = _judge_once(worker, submission, following)
    return execution, over_passes(result, later, following.rules.pass_number)


def _equals_saved_answer(judging: Judging, saved: Case, output: Blob) -> bool:
    """Tests whether, under `exact`, the output equals the answer before line ends were cleaned."""
    if judging.comparison.mode is not CompareMode.EXACT or saved.answer is None:
        return False
    return difference(judging, saved, saved.answer, output) is None


def _run(
    sandbox: Sandbox, submission: Submission, case: Case, reading_s: float
) -> tuple[Execution, Blob]:
    """Runs once. Up to `reading_s` of the time in which a driver reads is not counted."""
    judging = submission.judging
    stdin, script = case.input, None
    if submission.program.function:
        from judge.checking.compare.function_values import driver_input

        try:
            stdin = Blob.of(arguments := driver_input(stdin.read()))
            if not submission.program.shape.is_plain:
                from judge.checking.shapes.scripts import script_for

                if script := script_for(submission.program.shape, arguments):
                    stdin = Blob.of(script.text)
        except ValueError as error:
            raise InputError(f"{case.origin or case.name}: {error}") from None
    for name, blob in case.rules.files:
        sandbox.copy_in(name, blob)
    if judging.input_file:
        sandbox.copy_in(judging.input_file, case.input)
    if reading_s:
        stdin = Blob.of(reading_time.TIMED + stdin.read())
    execution, output = sandbox.run(stdin, case.rules.solution_arguments)
    if reading_s:
        execution, output = reading_time.without_reading(execution, output, reading_s)
    if script:
        output = Blob.of(script.result(output.read()))
    if submission.program.shape.is_unsized and case.answer and output.size:
        from judge.checking.shapes.unsized_arrays import cut_to_answer

        output = Blob.of(cut_to_answer(output.read(), case.answer.read()))
    if judging.output_file and (written := sandbox.left_file(judging.output_file)):
        return execution._replace(output_bytes=max(written.size, output.size)), written
    return execution, output


def _interact(worker: Worker, submission: Submission, case: Case) -> tuple[Execution, Checked]:
    from judge.engine.interactive import interact

    judging = submission.judging
    record = submission.keep_output and not submission.is_trusted
    execution, result, log, transcript, _ = interact(
        worker, judging, submission.program, case, record=record
    )
    checked = Checked(result.judgement, None, None, result.stderr, next_pass=result.next_pass)
    if result.judgement.verdict is Verdict.AC and not result.next_pass:
        if judging.checkers:
            checked = _ask_checkers(worker, submission, case, log)
        elif log.size and case.answer and case.answer.size:
            # A testlib interactor may only pass the replies on, to be compared with the answer.
            compared = check_output(worker, submission, case, log)
            if compared.difference:
                return execution, compared
    # What the interactor wrote about a trusted solution is the answer for the others.
    output = log if submission.is_trusted else None
    return execution, checked._replace(output=output, transcript=transcript)


def _result(
    worker: Worker, submission: Submission, case: Case, execution: Execution, checked: Checked
) -> Result:
    judgement, output = checked.judgement, checked.output
    result = Result(
        judgement.verdict,
        execution.cpu_s,
        execution.wall_s,
        execution.memory_mib,
        judgement.message,
        judgement.score,
        judgement.score_is_fraction,
    )
    failed = judgement.verdict in FAILURES
    if not (failed or submission.keep_output):
        return result

    if judgement.verdict is Verdict.JE:
        stderr = checked.tool_stderr
    else:
        stderr = as_shown(execution.stderr, submission.program, worker.built(submission.program))
    evidence = Evidence()
    if output and failed:
        evidence = evidence_of(case.answer, output, checked.difference)
    if output and submission.keep_output:
        result = result._replace(output=worker.keep(output))
    if output and output.size and checked.difference:
        result = result._replace(fingerprint=_fingerprint(submission.judging, output))
    evidence = evidence._replace(stderr=stderr[-_KEPT_STDERR_BYTES:], transcript=checked.transcript)
    return result._replace(evidence=evidence)


def _fingerprint(judging: Judging, output: Blob) -> int:
    if judging.function and output.data is not None:
        from judge.checking.compare.function_values import canonical_result

        output = Blob.of(canonical_result(output.data))  # each language spaces its JSON differently
    return fingerprint(output)
