"""`judge try` on a terminal: the solution runs while its input is typed."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from judge.checking.verdicts.limits import failure
from judge.languages.build import with_limits
from judge.languages.data_files import data_files
from judge.languages.diagnostics import as_shown
from judge.model.execution import MIB, Command
from judge.model.limits import Limits
from judge.model.program import Program
from judge.model.result import Evidence, Result
from judge.model.verdict import Verdict
from judge.process.live import run_live
from judge.process.sandbox import Sandbox
from judge.workers.worker import Worker

_WALL_S = 86_400.0  # it waits for a person


class Terminal(NamedTuple):
    keyboard: int  # a descriptor
    announce: Callable[[], None]  # called once the program is built
    show: Callable[[bytes], None]


class RunLive(NamedTuple):
    """The task that runs a solution while the user types its input.

    It is for the local pool only, since it holds the terminal.
    """

    program: Program
    limits: Limits
    terminal: Terminal

    def perform(self, worker: Worker) -> Result:
        built, limits = worker.built(self.program), self.limits
        command = with_limits(built.command, limits)
        if command.warm:  # a forked Python has already chosen to buffer its output
            command = _started_afresh(command)
        files = data_files(self.program)
        with Sandbox(
            worker.zygote, command, limits, worker.private, files=files, wall_s=_WALL_S
        ) as sandbox:
            keyboard, announce, show = self.terminal
            announce()
            execution = run_live(sandbox, keyboard, show, int(limits.output_mib * MIB))
        failed = failure(execution._replace(wall_s=0), limits)
        return Result(
            failed.verdict if failed else Verdict.RAN,
            execution.cpu_s,
            execution.wall_s,
            execution.memory_mib,
            failed.message if failed else "",
            evidence=Evidence(stderr=as_shown(execution.stderr, self.program, built)),
        )


def _started_afresh(command: Command) -> Command:
    python = command.interpreter or sys.executable
    return command._replace(argv=(python, *command.argv), warm=False, preload=(), interpreter="")
