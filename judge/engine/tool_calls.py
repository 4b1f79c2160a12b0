"""What calls to checkers, validators, generators and visualizers have in common."""

from collections.abc import Callable

from judge.engine.hosts.loading import Passed
from judge.engine.hosts.tools import ToolHost
from judge.languages.diagnostics import as_shown
from judge.model.blob import Blob
from judge.model.errors import ToolError
from judge.model.execution import MIB
from judge.model.limits import Limits
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.process.service import Reply
from judge.workers.worker import Worker

EMPTY = Blob.of(b"")
_STDERR_LINES = 20


def timeout_for(limits: Limits, *data: Blob | None) -> float:
    """Returns how long a tool's function may take: its limit, and a second for each MiB of data."""
    return limits.time_s + sum(blob.size for blob in data if blob) / MIB


def tool_error(worker: Worker, program: Program, what: str, stderr: bytes) -> ToolError:
    """Makes the error for a tool whose failure ends the command, with the end of its stderr."""
    shown = as_shown(stderr, program, worker.built(program)).decode(errors="replace")
    last_lines = shown.rstrip().splitlines()[-_STDERR_LINES:]
    return ToolError(f"{program.path} {what}", "\n".join(last_lines))


def call_with_output(
    worker: Worker,
    program: Program,
    method: Callable[[ToolHost, Passed, Passed | None, Passed | None], object],
    judging: Judging,
    case: Case,
    output: Blob | None,
) -> Reply:
    """Calls a user's function of the form `f(text, output, answer)`."""
    answer = case.answer
    if judging.function:
        from judge.checking.compare.function_values import canonical_result

        output = output and Blob.of(canonical_result(output.read()))
        answer = answer and Blob.of(canonical_result(answer.read()))
    with worker.service(program, judging.tool_limits, ToolHost) as service:
        return service.call(
            timeout_for(judging.tool_limits, case.input, output, answer),
            method,
            service.copy_in(case.input),
            output and service.copy_in(output),
            answer and service.copy_in(answer),
        )
