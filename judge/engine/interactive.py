"""Runs a solution against an interactor."""

import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from judge.checking.verdicts.protocols import interactive_judgement
from judge.engine.checker import CheckerResult, kattis_arguments, read_result
from judge.engine.tool_calls import EMPTY
from judge.model.blob import Blob
from judge.model.execution import Execution
from judge.model.problem import Case, Judging, Protocol, Tool
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.process.sandbox import Sandbox
from judge.process.streams import ready_to_read
from judge.workers.worker import Worker

_LOG_FILE = "interactor-output"  # testlib's `tout`, which its checker reads
_KEPT_LINES, _LONGEST_LINE = 12, 400
_PIPE_BYTES = 1 << 16
_KEPT_BYTES = 1 << 20


class Interaction(NamedTuple):
    execution: Execution  # the solution's
    result: CheckerResult
    log: Blob  # what the interactor wrote for a checker
    transcript: tuple[tuple[bool, bytes], ...]  # the last lines: (from the solution?, line)
    said: bytes  # the start of what the solution printed


def interact(
    worker: Worker, judging: Judging, program: Program, case: Case, *, record: bool
) -> Interaction:
    """Connects a solution and the interactor by pipes, and runs both to their end.

    To `record` a transcript takes a relay between them, which slows them down.
    """
    tool = judging.interactor
    assert tool
    # The interactor must outlast a solution that runs to its wall cap.
    tool_limits = judging.tool_limits._replace(
        time_s=max(judging.tool_limits.time_s, judging.limits.wall_s)
    )
    judging = judging._replace(tool_limits=tool_limits)
    transcript = _Transcript()

    def result_of(interactor: Sandbox, execution: Execution) -> tuple[CheckerResult, Blob]:
        log = worker.keep(interactor.left_file(_LOG_FILE) or EMPTY)
        return read_result(worker, tool, interactor, judging, case, execution, log), log

    with (
        worker.sandbox(program, judging.limits) as solution,
        worker.sandbox(tool.program, tool_limits) as interactor,
        ExitStack() as pipes,
    ):
        for name, blob in case.rules.files:
            solution.copy_in(name, blob)
        arguments = _interactor_arguments(tool, interactor, case)
        from_solution = _Pipe(pipes, transcript.recorder(from_solution=True) if record else None)
        to_solution = _Pipe(pipes, transcript.recorder(from_solution=False) if record else None)
        interactor.start(from_solution.read_end, to_solution.write_end, arguments)
        solution.start(
            to_solution.read_end,
            from_solution.write_end,
            case.rules.solution_arguments,
            kill_when_unread=True,
        )
        from_solution.close_write_end()
        to_solution.close_write_end()

        if _first_to_end(solution, interactor) is solution:
            execution = solution.wait()
            to_solution.discard_until_end_of(interactor)
            result, log = result_of(interactor, interactor_run := interactor.wait())
        else:
            result, log = result_of(interactor, interactor_run := interactor.wait())
            if result.judgement.verdict is Verdict.AC:
                from_solution.discard_until_end_of(solution)
            else:
                from_solution.close_read_end()  # the verdict is known, and this ends the solution
            execution = solution.wait()

    judgement = interactive_judgement(execution, judging.limits, interactor_run, result.judgement)
    if judgement != result.judgement:
        result = CheckerResult(judgement)
    return Interaction(execution, result, log, transcript.lines(), bytes(transcript.said))


def _interactor_arguments(tool: Tool, sandbox: Sandbox, case: Case) -> list[str]:
    if tool.protocol is Protocol.KATTIS:
        return kattis_arguments(sandbox, case)
    given, answer = (
        sandbox.copy_in("input", case.input),
        sandbox.copy_in("answer", case.answer or EMPTY),
    )
    return [given, f"{sandbox.folder}/{_LOG_FILE}", answer]


def _first_to_end(*sandboxes: Sandbox) -> Sandbox:
    ready = ready_to_read([sandbox.fileno() for sandbox in sandboxes])
    return next(sandbox for sandbox in sandboxes if sandbox.fileno() in ready)


class _Pipe:
    """One direction of the exchange. The judge keeps it open, so a writer never gets SIGPIPE."""

    def __init__(self, cleanup: ExitStack, recorder: Callable[[bytes], None] | None) -> None:
        reading, writing = os.pipe()
        if recorder:
            recorded, (reading, forwarded) = reading, os.pipe()
            relay = threading.Thread(
                target=_relay, args=(recorded, forwarded, recorder), daemon=True
            )
            relay.start()
            cleanup.callback(relay.join, 1)
        self._reader = cleanup.enter_context(open(reading, "rb", buffering=0))  # noqa: SIM115
        self._writer = cleanup.enter_context(open(writing, "wb", buffering=0))  # noqa: SIM115
        self.read_end, self.write_end = reading, writing
        self.close_read_end, self.close_write_end = self._reader.close, self._writer.close

    def discard_until_end_of(self, writer: Sandbox) -> None:
        """Discards what `writer` sends until it ends, so that it never blocks on a full pipe."""
        while writer.fileno() not in ready_to_read([writer.fileno(), self.read_end]):
            if not self._reader.read(_PIPE_BYTES):
                return


def _relay(source: int, target: int, record: Callable[[bytes], None]) -> None:
    try:
        while data := os.read(source, _PIPE_BYTES):
            record(data)
            os.write(target, data)
    except BrokenPipeError:
        pass
    finally:
        os.close(source)
        os.close(target)


class _Transcript:
    def __init__(self) -> None:
        self._lines: deque[tuple[bool, bytes]] = deque(maxlen=_KEPT_LINES)
        self._unfinished = {False: b"", True: b""}
        self.said = bytearray()

    def recorder(self, *, from_solution: bool) -> Callable[[bytes], None]:
        def record(data: bytes) -> None:
            if from_solution and len(self.said) < _KEPT_BYTES:
                self.said += data
            *whole, rest = (self._unfinished[from_solution] + data).split(b"\n")
            self._unfinished[from_solution] = rest[:_LONGEST_LINE]
            self._lines.extend([(from_solution, line[:_LONGEST_LINE]) for line in whole])

        return record

    def lines(self) -> tuple[tuple[bool, bytes], ...]:
        return (*self._lines, *[(side, rest) for side, rest in self._unfinished.items() if rest])
