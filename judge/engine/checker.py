"""Asks a problem's checkers about one output."""

from typing import NamedTuple

from judge.checking.verdicts.limits import Judgement
from judge.checking.verdicts.protocols import tool_judgement, without_quoted_crash
from judge.checking.verdicts.uncaught_exceptions import uncaught_exception
from judge.engine.hosts.tools import ToolHost
from judge.engine.tool_calls import EMPTY, call_with_output
from judge.languages.diagnostics import as_shown
from judge.model.blob import Blob
from judge.model.execution import Execution
from judge.model.limits import Limits
from judge.model.problem import Case, Judging, Protocol, Tool
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.process.sandbox import Sandbox
from judge.workers.worker import Worker

_FEEDBACK = "feedback"
_FEEDBACK_FILES = (
    "judgemessage.txt",
    "teammessage.txt",
    "score.txt",
    "score_multiplier.txt",
    "nextpass.in",
)
_LONGEST_FEEDBACK = 1 << 16
_SHOWN_OUTPUT_BYTES = 80
_HOW_TO_REJECT = {
    Protocol.FUNCTION: "return False",
    Protocol.TESTLIB: "exit with 1",
    Protocol.KATTIS: "exit with 43",
    Protocol.CMS: "print 0",
}
_FILE_ORDER = {
    Protocol.TESTLIB: ("input", "output", "answer"),
    Protocol.CMS: ("input", "answer", "output"),
}


class CheckerResult(NamedTuple):
    judgement: Judgement
    stderr: bytes = b""  # the checker's own, when it is the checker that failed


def check(worker: Worker, judging: Judging, case: Case, output: Blob) -> CheckerResult:
    """Runs every checker. Returns the first rejection, or else an acceptance, scored if any is."""
    accepted = []
    for tool in judging.checkers:
        if tool.protocol is Protocol.FUNCTION:
            result = _call_function(worker, tool, judging, case, output)
        else:
            result = _run_program(worker, tool, judging, case, output)
        if result.judgement.verdict is not Verdict.AC:
            return result
        accepted.append(result)
    return next((each for each in accepted if each.judgement.score is not None), accepted[-1])


def kattis_arguments(sandbox: Sandbox, case: Case) -> list[str]:
    """Copies in the files of a Kattis output validator or interactor, and returns its arguments."""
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
    execution: Execution,
    limits: Limits,
    stdout: bytes = b"",
) -> CheckerResult:
    """Reads the verdict of a checker or interactor program that has ended."""
    feedback = {}
    if tool.protocol is Protocol.KATTIS:
        for name in _FEEDBACK_FILES:
            if file := sandbox.left_file(f"{_FEEDBACK}/{name}"):
                feedback[name] = file.read(_LONGEST_FEEDBACK)
    judgement = tool_judgement(tool.protocol, execution, limits, feedback, stdout)
    if judgement.verdict is Verdict.JE:
        return _checker_failed(worker, tool.program, judgement.message, execution.stderr)
    return CheckerResult(judgement)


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
        printed = stdout.read(_LONGEST_FEEDBACK)
        if uncaught_exception(execution):
            execution = without_quoted_crash(execution, output.read(_LONGEST_FEEDBACK))
        result = read_result(worker, tool, sandbox, execution, judging.tool_limits, printed)
    if result.judgement.verdict is Verdict.JE and uncaught_exception(execution):
        message = result.judgement.message + _rejecting_advice(tool, output)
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
        message += _rejecting_advice(tool, output)
    return _checker_failed(worker, tool.program, message, traceback.encode(errors="replace"))


def _rejecting_advice(tool: Tool, output: Blob) -> str:
    """Returns the end of the message for a checker that raised an exception on this output."""
    shown = output.read(_SHOWN_OUTPUT_BYTES).decode(errors="replace").rstrip()
    if output.size > _SHOWN_OUTPUT_BYTES:
        shown += "..."
    how = _HOW_TO_REJECT[tool.protocol]
    return f", on the output {shown!r}; to reject such an output, catch the error and {how}"


def _checker_failed(worker: Worker, program: Program, cause: str, stderr: bytes) -> CheckerResult:
    judgement = Judgement(Verdict.JE, f"{program.path} failed: {cause}")
    return CheckerResult(judgement, as_shown(stderr, program, worker.built(program)))
