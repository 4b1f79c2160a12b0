"""Runs a solution against an interactor."""

import os
import threading
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from judge.checking.protocols import dialogue_ruling
from judge.engine import tools
from judge.engine.tools import EMPTY, Opinion
from judge.engine.worker import Worker
from judge.model.blob import Blob
from judge.model.execution import Execution
from judge.model.problem import Case, Judging, Protocol, Tool
from judge.model.program import Program
from judge.model.verdict import Verdict
from judge.process.sandbox import Sandbox
from judge.process.streams import ready_to_read

_REPORT = "interactor-output"  # testlib's `tout`, which its checker reads
_KEPT_LINES, _LONGEST_LINE = 12, 400
_PIPE_BYTES = 1 << 16


class Dialogue(NamedTuple):
    execution: Execution  # the solution's
    opinion: Opinion
    report: Blob  # what the interactor left for a checker
    lines: tuple[tuple[bool, bytes], ...]  # the last ones, if recorded: (from the solution?, line)


def converse(
    worker: Worker, judging: Judging, tool: Tool, program: Program, case: Case, *, record: bool
) -> Dialogue:
    """The two talk by direct pipes. To `record` them takes a relay, which slows them down."""
    # The interactor must outlast a solution that runs to its wall cap.
    tool_limits = judging.tool_limits._replace(
        time_s=max(judging.tool_limits.time_s, judging.limits.wall_s)
    )
    transcript = _Transcript()
    with (
        worker.sandbox(program, judging.limits) as solution,
        worker.sandbox(tool.program, tool_limits) as interactor,
        ExitStack() as pipes,
    ):
        for name, blob in case.rules.files:
            solution.lend(name, blob)
        arguments = _interactor_arguments(tool, interactor, case)
        answers = _Pipe(pipes, transcript.recorder(from_solution=True) if record else None)
        questions = _Pipe(pipes, transcript.recorder(from_solution=False) if record else None)
        interactor.start(answers.exit, questions.entrance, arguments)
        solution.start(
            questions.exit, answers.entrance, case.rules.solution_arguments, until_unheard=True
        )
        answers.close_entrance()
        questions.close_entrance()

        if _first_to_end(solution, interactor) is solution:
            execution = solution.wait()
            questions.discard_until_end_of(interactor)
            ending = interactor.wait()
            opinion = tools.opinion_of(worker, tool, interactor, ending, tool_limits)
        else:
            ending = interactor.wait()
            opinion = tools.opinion_of(worker, tool, interactor, ending, tool_limits)
            if opinion.ruling.verdict is Verdict.AC:
                answers.discard_until_end_of(solution)
            else:
                answers.close_exit()  # it is settled, and this ends the solution
            execution = solution.wait()
        report = worker.keep(interactor.left_file(_REPORT) or EMPTY)

    ruling = dialogue_ruling(execution, judging.limits, ending, opinion.ruling)
    opinion = opinion if ruling == opinion.ruling else Opinion(ruling)
    return Dialogue(execution, opinion, report, transcript.lines())


def _interactor_arguments(tool: Tool, sandbox: Sandbox, case: Case) -> list[str]:
    if tool.protocol is Protocol.KATTIS:
        return tools.kattis_arguments(sandbox, case)
    given, answer = sandbox.lend("input", case.input), sandbox.lend("answer", case.answer or EMPTY)
    return [given, f"{sandbox.folder}/{_REPORT}", answer]


def _first_to_end(*sandboxes: Sandbox) -> Sandbox:
    ready = ready_to_read([sandbox.fileno() for sandbox in sandboxes])
    return next(sandbox for sandbox in sandboxes if sandbox.fileno() in ready)


class _Pipe:
    """One direction. The judge holds its exit open, so a writer never dies of a hang-up."""

    def __init__(self, cleanup: ExitStack, recorder: Callable[[bytes], None] | None) -> None:
        reading, writing = os.pipe()
        if recorder:
            tapped, (reading, onward) = reading, os.pipe()
            relay = threading.Thread(target=_relay, args=(tapped, onward, recorder), daemon=True)
            relay.start()
            cleanup.callback(relay.join, 1)
        self._exit = cleanup.enter_context(open(reading, "rb", buffering=0))  # noqa: SIM115
        self._entrance = cleanup.enter_context(open(writing, "wb", buffering=0))  # noqa: SIM115
        self.exit, self.entrance = reading, writing
        self.close_exit, self.close_entrance = self._exit.close, self._entrance.close

    def discard_until_end_of(self, writer: Sandbox) -> None:
        """Reads in place of the side that has ended, so that the writer is never blocked."""
        while writer.fileno() not in ready_to_read([writer.fileno(), self.exit]):
            if not self._exit.read(_PIPE_BYTES):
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

    def recorder(self, *, from_solution: bool) -> Callable[[bytes], None]:
        def record(data: bytes) -> None:
            *whole, rest = (self._unfinished[from_solution] + data).split(b"\n")
            self._unfinished[from_solution] = rest[:_LONGEST_LINE]
            self._lines.extend([(from_solution, line[:_LONGEST_LINE]) for line in whole])

        return record

    def lines(self) -> tuple[tuple[bool, bytes], ...]:
        return (*self._lines, *[(side, rest) for side, rest in self._unfinished.items() if rest])
