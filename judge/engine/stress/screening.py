"""Tries Python solutions on many inputs without starting a process for each.

Screening only nominates. An input that looks wrong here is judged again in fresh processes, and
so is a sample of those that look right.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from judge.engine.stress.contest import Contest, Round
from judge.engine.worker import Worker
from judge.model.program import Program
from judge.model.verdict import Verdict

_SCREEN = "judge.engine.stress.hosted.screen"
_LARGEST_SCREENED = 1 << 16  # bytes; beyond it a process costs little, and limits begin to matter
_PATIENCE_S = 0.2
_FINISHED = (Verdict.AC, Verdict.RAN, Verdict.WA, Verdict.DIFF)


class Screened(NamedTuple):
    position: int  # among the inputs
    outputs: dict[str, bytes | None]  # by name; None if it raised, crashed or was slow
    sampled: bool

    @property
    def guesses(self) -> dict[str, bytes]:
        return {name: output for name, output in self.outputs.items() if output is not None}


def can_screen(contest: Contest, program: Program) -> bool:
    from judge.languages.table import OWN_PYTHON

    judging, language = contest.judging, program.language
    return (
        language.run == OWN_PYTHON
        and not language.environment
        and program.name not in contest.unscreened
        and not (judging.interactor or judging.input_file or judging.output_file)
    )


def screen(
    worker: Worker, contest: Contest, inputs: Sequence[bytes], sample: Container[int] = ()
) -> Iterator[Screened]:
    """The inputs that need a closer look, and those at the positions in `sample`, in order.

    On the rest, every solution gave the same bytes. Stop reading to save the remaining work.
    """
    programs = [program for program in contest.programs if can_screen(contest, program)]
    names = [program.name for program in programs]
    decisive = len(programs) == len(contest.programs) and not contest.judging.checkers
    position = 0
    while position < len(inputs):
        small = list(takewhile(lambda data: len(data) <= _LARGEST_SCREENED, inputs[position:]))
        if not (small and programs):
            yield Screened(position, {}, position in sample)
            position += 1
            continue
        columns = []
        for program in programs:
            columns.append(_outputs(worker, contest, program, small))
            del small[len(columns[-1]) :]
        for row in zip(*columns, strict=False):
            agreed = decisive and row[0] is not None and row.count(row[0]) == len(row)
            if not agreed or position in sample:
                yield Screened(position, dict(zip(names, row, strict=True)), position in sample)
            position += 1


def _patience(contest: Contest) -> float:
    return min(_PATIENCE_S, contest.judging.limits.time_s / 2)


def _outputs(
    worker: Worker, contest: Contest, program: Program, inputs: list[bytes]
) -> list[bytes | None]:
    """Ends at the input on which the process hung or died."""
    setup = (worker.built(program).source, program.function)
    outputs: list[bytes | None] = []
    with worker.service(program, contest.judging.limits, _SCREEN, setup) as service:
        # Starting up is allowed far more time than a case is, so it is done apart.
        if service.call("ready", None, contest.judging.tool_limits.time_s).failure:
            return [None]
        for output, failure, _ in service.map("run", inputs, _patience(contest)):
            outputs.append(output if type(output) is bytes else None)
            if failure:
                break
    return outputs


def misleading(contest: Contest, screened: Screened, fresh: Round) -> frozenset[str]:
    """The solutions that behave otherwise in a process of their own."""
    names = set()
    for name, guess in screened.outputs.items():
        if (result := fresh.results.get(name)) is None:
            continue
        if result.verdict not in _FINISHED:
            differs = guess is not None
        elif guess is None:
            differs = result.cpu_s < _patience(contest) / 10  # or else it was merely slow
        else:
            differs = result.output is None or result.output.data != guess
        if differs:
            names.add(name)
    return frozenset(names)
