"""Asks a problem's checkers about one output."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from judge.checking.verdicts import protocols
from judge.checking.verdicts.limits import Judgement
from judge.checking.verdicts.passes import NextPass
from judge.checking.verdicts.uncaught_exceptions import uncaught_exception
from judge.engine.hosts.tools import ToolHost
from judge.engine.tool_calls import EMPTY, call_with_output
from judge.languages.diagnostics import as_shown
from judge.model.blob import Blob
from judge.model.execution import Execution
from judge.model.problem import Case, Judging, Protocol, Tool
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.process.sandbox import Sandbox
from judge.workers.worker import Worker

_FEEDBACK = "feedback"
_MESSAGE = "judgemessage.txt"
_FEEDBACK_FILES = (_MESSAGE, "teammessage.txt", "score.txt", "score_multiplier.txt")
_LONGEST_FEEDBACK = 1 << 16
_FILE_ORDER = {
    Protocol.TESTLIB: ("input", "output", "answer"),
    Protocol.CMS: ("input", "answer", "output"),
}


class CheckerResult(NamedTuple):
    judgement: Judgement
    stderr: bytes = b""  # the checker's own, when it is the checker that failed
    next_pass: NextPass | None = None  # only with AC


def check(worker: Worker, judging: Judging, case: Case, output: Blob) -> CheckerResult:
    """Runs every checker. Returns the first rejection, or else an acceptance, scored if any is."""
    accepted = []
    for tool in judging.checkers:
        if tool.protocol is Protocol.FUNCTION:
            result = _call_function(worker, tool, judging, case, output)
        else:
            result = _run_program(worker, tool, judging, case, output)
        if result.judgement.verdict is not Verdict.AC or result.next_pass:
            return result
        accepted.append(result)
    return next((each for each in accepted if each.judgement.score is not None), accepted[-1])


def kattis_arguments(sandbox: Sandbox, case: Case) -> list[str]:
    """Copies in the files of a Kattis output validator or interactor, and returns its arguments."""
    for name, blob in case.rules.feedback:
        sandbox.copy_in(f"{_FEEDBACK}/{name}", blob)
    return [
        sandbox.copy_in("input", case.input),
        sandbox.copy_in("answer", case.answer or EMPTY),
        sandbox.copy_in(_FEEDBACK, None) + "/",
        *case.rules.checker_arguments,
    ]


def read_result(
    worker: Worker,
    tool: Tool,
    sandbox: Sandbox,
    judging: Judging,
    case: Case,
    execution: Execution,
    stdout: Blob = EMPTY,
) -> CheckerResult:
    """Reads the verdict of a checker or interactor program that has ended.

    If a pass is left, `nextpass.in` is the input for it, or under testlib's protocol `stdout` is.
    """
    left = {}
    if tool.protocol is Protocol.KATTIS:
        names = (*_FEEDBACK_FILES, protocols.NEXT_PASS_FILE)
        left = {name: file for name in names if (file := sandbox.left_file(f"{_FEEDBACK}/{name}"))}
    next_input = None
    if case.rules.pass_number < judging.passes:
        if tool.protocol is Protocol.TESTLIB:
            next_input = stdout
        elif execution.status == protocols.KATTIS_ACCEPTED:
            next_input = left.pop(protocols.NEXT_PASS_FILE, None)
    feedback = {name: file.read(_LONGEST_FEEDBACK) for name, file in left.items()}
    judgement = protocols.tool_judgement(
        tool.protocol, execution, judging.tool_limits, feedback, stdout.read(_LONGEST_FEEDBACK)
    )
    if judgement.verdict is Verdict.JE:
        return _checker_failed(worker, tool.program, judgement.message, execution.stderr)
    if judging.sought_messages and _MESSAGE in left:
        whole = left[_MESSAGE].read()
        judgement = protocols.with_sought_messages(judgement, judging.sought_messages, whole)
    if next_input is None or judgement.verdict is not Verdict.AC:
        return CheckerResult(judgement)
    next_pass = NextPass(worker.keep(next_input), tuple(_lasting_feedback(worker, sandbox)))
    return CheckerResult(judgement, next_pass=next_pass)


def _lasting_feedback(worker: Worker, sandbox: Sandbox) -> Iterator[tuple[str, Blob]]:
    """Yields a copy of each file in the feedback folder that the next pass is to find there."""
    top = f"{sandbox.folder}/{_FEEDBACK}"
    for folder, _, files in os.walk(top):
        for name in (os.path.relpath(f"{folder}/{file}", top) for file in files):
            file = sandbox.left_file(f"{_FEEDBACK}/{name}")
            if file and name != protocols.NEXT_PASS_FILE:
                yield name, worker.keep(file)


def _run_program(
    worker: Worker, tool: Tool, judging: Judging, case: Case, output: Blob
) -> CheckerResult:
    with worker.sandbox(tool.program, judging.tool_limits) as sandbox:
        if tool.protocol is Protocol.KATTIS:
            execution, stdout = sandbox.run(output, kattis_arguments(sandbox, case))
        else:
            files = {"input": case.input, "output": output, "answer": case.answer or EMPTY}
            paths = [sandbox.copy_in(name, files[name]) for name in _FILE_ORDER[tool.protocol]]
            execution, stdout = sandbox.run(EMPTY, [*case.rules.checker_arguments, *paths])
        if uncaught_exception(execution):
            execution = protocols.without_quoted_crash(execution, output.read(_LONGEST_FEEDBACK))
        result = read_result(worker, tool, sandbox, judging, case, execution, stdout)
    if result.judgement.verdict is Verdict.JE and uncaught_exception(execution):
        message = result.judgement.message + protocols.rejecting_advice(tool.protocol, output)
        return result._replace(judgement=Judgement(Verdict.JE, message))
    return result


def _call_function(
    worker: Worker, tool: Tool, judging: Judging, case: Case, output: Blob
) -> CheckerResult:
    reply = call_with_output(worker, tool.program, ToolHost.check, judging, case, output)
    if reply.failure:
        return _checker_failed(worker, tool.program, reply.failure, reply.stderr)
    accepts, message, traceback = reply.value
    if accepts is not None:
        return CheckerResult(Judgement(Verdict.AC if accepts else Verdict.WA, message))
    if traceback:
        message += protocols.rejecting_advice(tool.protocol, output)
    return _checker_failed(worker, tool.program, message, traceback.encode(errors="replace"))


def _checker_failed(worker: Worker, program: Program, cause: str, stderr: bytes) -> CheckerResult:
    judgement = Judgement(Verdict.JE, f"{program.path} failed: {cause}")
    return CheckerResult(judgement, as_shown(stderr, program, worker.built(program)))
