"""Asks a problem's checkers and its visualizer about one output."""

from typing import NamedTuple

from judge.checking.execution import Ruling
from judge.checking.protocols import tool_ruling
from judge.engine.worker import Worker
from judge.languages.diagnostics import as_shown
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.execution import MIB, Execution, Limits
from judge.model.problem import Case, Judging, Protocol, Tool
from judge.model.program import Program
from judge.model.result import Picture
from judge.model.verdict import Verdict
from judge.process.sandbox import Sandbox
from judge.process.service import Reply

EMPTY = Blob.of(b"")
_FEEDBACK = "feedback"
_FEEDBACK_FILES = (
    *("judgemessage.txt", "teammessage.txt"),
    *("score.txt", "score_multiplier.txt", "nextpass.in"),
)
_LONGEST_FEEDBACK = 1 << 16


class Opinion(NamedTuple):
    ruling: Ruling
    stderr: bytes = b""  # the tool's own, when it is the tool that failed


def check(worker: Worker, judging: Judging, case: Case, output: Blob) -> Opinion:
    """The first rejection, or else the acceptance that carries a score, or else the last."""
    accepted = []
    for tool in judging.checkers:
        ask = _call_checker if tool.protocol is Protocol.FUNCTION else _run_checker
        opinion = ask(worker, tool, judging, case, output)
        if opinion.ruling.verdict is not Verdict.AC:
            return opinion
        accepted.append(opinion)
    return next((each for each in accepted if each.ruling.score is not None), accepted[-1])


def draw(
    worker: Worker, visualizer: Program, judging: Judging, case: Case, output: Blob | None
) -> Picture:
    reply = _call(worker, visualizer, "draw", judging, case, output)
    if reply.failure:
        raise tool_error(worker, visualizer, f"failed on {case.name}", reply)
    return Picture(*reply.value)


def patience(limits: Limits, *data: Blob | None) -> float:
    """How long a tool's function may take: its limit, and a second for each MiB it is given."""
    return limits.time_s + sum(blob.size for blob in data if blob) / MIB


def tool_error(worker: Worker, program: Program, doing: str, reply: Reply) -> JudgeError:
    """For a failure that ends the command: a line, and then the end of the tool's stderr."""
    stderr = as_shown(reply.stderr, program, worker.built(program)).decode(errors="replace")
    ending = "".join(f"\n{line}" for line in stderr.rstrip().splitlines()[-20:])
    return JudgeError(f"JE: {program.path} {doing}: {reply.failure}{ending}")


def kattis_arguments(sandbox: Sandbox, case: Case) -> list[str]:
    """Lends the files that a Kattis output validator or interactor is given."""
    return [
        sandbox.lend("input", case.input),
        sandbox.lend("answer", case.answer or EMPTY),
        sandbox.lend(_FEEDBACK, None) + "/",
        *case.rules.checker_arguments,
    ]


def opinion_of(
    worker: Worker, tool: Tool, sandbox: Sandbox, execution: Execution, limits: Limits
) -> Opinion:
    """Reads the end of a checker or interactor program."""
    feedback = {}
    for name in _FEEDBACK_FILES if tool.protocol is Protocol.KATTIS else ():
        if file := sandbox.left_file(f"{_FEEDBACK}/{name}"):
            feedback[name] = file.read(_LONGEST_FEEDBACK)
    ruling = tool_ruling(tool.protocol, execution, limits, feedback)
    if ruling.verdict is Verdict.JE:
        return _broken(worker, tool.program, ruling.message, execution.stderr)
    return Opinion(ruling)


def _run_checker(worker: Worker, tool: Tool, judging: Judging, case: Case, output: Blob) -> Opinion:
    with worker.sandbox(tool.program, judging.tool_limits) as sandbox:
        if tool.protocol is Protocol.KATTIS:
            execution, _ = sandbox.run(output, kattis_arguments(sandbox, case))
        else:
            files = {"input": case.input, "output": output, "answer": case.answer or EMPTY}
            paths = [sandbox.lend(name, blob) for name, blob in files.items()]
            execution, _ = sandbox.run(EMPTY, [*case.rules.checker_arguments, *paths])
        return opinion_of(worker, tool, sandbox, execution, judging.tool_limits)


def _call_checker(
    worker: Worker, tool: Tool, judging: Judging, case: Case, output: Blob
) -> Opinion:
    reply = _call(worker, tool.program, "check", judging, case, output)
    if reply.failure:
        return _broken(worker, tool.program, reply.failure, reply.stderr)
    return Opinion(Ruling(Verdict.AC) if reply.value is None else Ruling(Verdict.WA, reply.value))


def _call(
    worker: Worker,
    program: Program,
    operation: str,
    judging: Judging,
    case: Case,
    output: Blob | None,
) -> Reply:
    """Calls a function of the form `f(text, output, answer)`."""
    results = [output, case.answer]
    if judging.function:
        from judge.checking.values import canonical_result

        results = [blob and Blob.of(canonical_result(blob.read())) for blob in results]
    with worker.service(program, judging.tool_limits) as service:
        lent = tuple(blob and service.lend(blob) for blob in (case.input, *results))
        return service.call(operation, lent, patience(judging.tool_limits, case.input, *results))


def _broken(worker: Worker, program: Program, cause: str, stderr: bytes) -> Opinion:
    ruling = Ruling(Verdict.JE, f"{program.path} failed: {cause}")
    return Opinion(ruling, as_shown(stderr, program, worker.built(program)))
