"""Judges as the problem's own interactor, checker or comparison does, by Kattis's protocol.

Its arguments are its own folder, the input, the answer, the feedback folder and any flags. With
the flag `points=N` it gives the case that share of N points which the checker gives it, or with
`whole` too, all of them or none. With `percent`, the checker's points are a percentage.
"""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple

from judge.checking.verdicts.limits import Judgement
from judge.checking.verdicts.protocols import (
    interactive_judgement,
    tool_judgement,
    without_quoted_crash,
)
from judge.commands.export.runtime.programs import ACCEPT, REJECT, command_of, read_settings, run
from judge.model.blob import Blob
from judge.model.execution import Execution
from judge.model.limits import Limits
from judge.model.problem import CompareMode, Comparison, Protocol
from judge.model.verdict import Verdict

_FAILED = 1
_QUOTABLE_BYTES = 1 << 16


class _Files(NamedTuple):
    folder: str
    input: str
    answer: str
    output: str  # the solution's, or else what the interactor wrote for a checker

    def new_feedback_folder(self) -> str:
        return mkdtemp(dir=os.path.dirname(self.output)) + "/"


def main(folder: str, input: str, answer: str, feedback: str, *flags: str) -> int:
    settings = read_settings(folder)
    # Some contests let a validator write nowhere else.
    with TemporaryDirectory(dir=feedback) as scratch:
        judgement = _judge(settings, _Files(folder, input, answer, f"{scratch}/output"))
    Path(feedback, "judgemessage.txt").write_bytes(judgement.message.encode(errors="replace"))
    if judgement.verdict is Verdict.JE:
        print(judgement.message, file=sys.stderr)
        return _FAILED
    is_accepted = judgement.verdict is Verdict.AC
    points = next((float(flag[7:]) for flag in flags if flag.startswith("points=")), None)
    if points is None:
        return ACCEPT if is_accepted else REJECT
    if judgement.score is not None and "whole" not in flags:
        is_accepted |= judgement.score > 0
        unit = points / 100 if "percent" in flags else 1
        points = judgement.score * (points if judgement.score_is_fraction else unit)
    if is_accepted:
        Path(feedback, "score.txt").write_text(f"{points}\n")
    return ACCEPT if is_accepted else REJECT


def _judge(settings: dict[str, Any], files: _Files) -> Judgement:
    if settings["interactor"]:
        Path(files.output).write_bytes(b"")
        judgement = _interact(settings["interactor"], files)
        has_both = os.path.getsize(files.output) and os.path.getsize(files.answer)
        if judgement.verdict is not Verdict.AC or not (settings["checker"] or has_both):
            return judgement
    else:
        judgement = Judgement(Verdict.AC)
        with open(files.output, "wb") as output:
            shutil.copyfileobj(sys.stdin.buffer, output)
    if settings["checker"]:
        return _check(settings["checker"], files)

    from judge.checking.compare.text import compare

    comparison = Comparison(**settings["comparison"])
    answer, printed = (Blob(os.path.getsize(p), path=p) for p in (files.answer, files.output))
    found = compare(answer, printed, comparison._replace(mode=CompareMode(comparison.mode)))
    return Judgement(Verdict.WA, found.message) if found else judgement


def _interact(tool: dict[str, Any], files: _Files) -> Judgement:
    protocol, feedback = Protocol(tool["protocol"]), files.new_feedback_folder()
    arguments = [files.input, files.output, files.answer]
    if protocol is Protocol.KATTIS:
        arguments = [files.input, files.answer, feedback]
    execution, _ = run([*command_of(tool, files.folder), *arguments], stdin=None, stdout=None)
    judgement = tool_judgement(protocol, execution, Limits(), _written_in(feedback))
    # The contest watches the solution. Here it only matters if it hung up on the interactor.
    solution = Execution(0, 0, 0, 0)
    return interactive_judgement(solution, Limits(), execution, judgement)


def _check(tool: dict[str, Any], files: _Files) -> Judgement:
    protocol, command = Protocol(tool["protocol"]), command_of(tool, files.folder)
    if protocol is Protocol.FUNCTION:
        from judge.engine.hosts.tools import ToolHost

        os.dup2(2, 1)  # what a checker prints must not reach an interactive solution
        accepts, message, _ = ToolHost(command[0]).check(files.input, files.output, files.answer)
        if accepts is None:
            return Judgement(Verdict.JE, message)
        return Judgement(Verdict.AC if accepts else Verdict.WA, message)
    feedback = files.new_feedback_folder()
    arguments = {
        Protocol.TESTLIB: (files.input, files.output, files.answer),
        Protocol.CMS: (files.input, files.answer, files.output),
        Protocol.KATTIS: (files.input, files.answer, feedback),
    }
    with open(files.output, "rb") as output:
        execution, printed = run([*command, *arguments[protocol]], output)
        output.seek(0)
        execution = without_quoted_crash(execution, output.read(_QUOTABLE_BYTES))
    return tool_judgement(protocol, execution, Limits(), _written_in(feedback), printed)


def _written_in(folder: str) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
