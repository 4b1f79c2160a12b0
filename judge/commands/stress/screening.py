"""Tries Python solutions on many inputs without starting a process for each.

Screening only nominates. An input that looks wrong here is judged again in fresh processes, and
so is a sample of those that look right.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from judge.commands.stress.differential import DifferentialTest, InputResults
from judge.engine.hosts.screen import ScreenHost
from judge.languages.table import OWN_PYTHON
from judge.model.program import Program
from judge.model.verdict import FINISHED
from judge.workers.worker import Worker

_LARGEST_SCREENED = 1 << 16  # bytes; beyond it a process costs little, and limits begin to matter
_TIMEOUT_S = 0.2


class Screened(NamedTuple):
    """An input that needs a closer look."""

    position: int  # among the inputs
    outputs: dict[str, bytes | None]  # by name; None if it raised, crashed or was slow
    sampled: bool

    @property
    def finished(self) -> dict[str, bytes]:
        return {name: output for name, output in self.outputs.items() if output is not None}

    @property
    def all_finished(self) -> bool:
        return bool(self.outputs) and None not in self.outputs.values()


def screens_all(test: DifferentialTest) -> bool:
    """Tests whether every program can be screened, so that a case needs no process."""
    return all(_can_screen(test, program) for program in test.programs)


def screen(
    worker: Worker, test: DifferentialTest, inputs: Sequence[bytes], sample: Container[int] = ()
) -> Iterator[Screened]:
    """Yields, in order, the inputs that need a closer look and those at the `sample` positions.

    On the rest, every solution gave the same bytes. Stop reading to save the remaining work.
    """
    programs = [program for program in test.programs if _can_screen(test, program)]
    names = [program.name for program in programs]
    equal_means_right = screens_all(test) and not test.judging.checkers
    position = 0
    while position < len(inputs):
        small = list(takewhile(lambda data: len(data) <= _LARGEST_SCREENED, inputs[position:]))
        if not (small and programs):
            yield Screened(position, {}, position in sample)
            position += 1
            continue
        columns = []
        for program in programs:
            columns.append(_outputs(worker, test, program, small))
            del small[len(columns[-1]) :]
        for row in zip(*columns, strict=False):
            passes = equal_means_right and row[0] is not None and row.count(row[0]) == len(row)
            if not passes or position in sample:
                yield Screened(position, dict(zip(names, row, strict=True)), position in sample)
            position += 1


def mismatched_programs(
    test: DifferentialTest, screened: Screened, fresh: InputResults
) -> frozenset[str]:
    """Returns the solutions that behaved differently when screened and in a fresh process."""
    names = set()
    for name, output in screened.outputs.items():
        if (result := fresh.results.get(name)) is None:
            continue
        if result.verdict not in FINISHED:
            differs = output is not None
        elif output is None:
            differs = result.cpu_s < _timeout_s(test) / 10  # or else it was merely slow
        else:
            differs = result.output is None or result.output.data != output
        if differs:
            names.add(name)
    return frozenset(names)


def _can_screen(test: DifferentialTest, program: Program) -> bool:
    judging, language = test.judging, program.language
    return (
        language.run == OWN_PYTHON
        and not language.environment
        and program.name not in test.unscreened
        and not (judging.interactor or judging.input_file or judging.output_file)
    )


def _timeout_s(test: DifferentialTest) -> float:
    return min(_TIMEOUT_S, test.judging.limits.time_s / 2)


def _outputs(
    worker: Worker, test: DifferentialTest, program: Program, inputs: list[bytes]
) -> list[bytes | None]:
    """Returns the program's output on each input, up to one on which its process hung or died."""
    outputs: list[bytes | None] = []
    with worker.service(program, test.judging.limits, ScreenHost, program.function) as service:
        if service.call(test.judging.tool_limits.time_s, ScreenHost.start).failure:
            return [None]
        calls = [(data,) for data in inputs]
        for output, failure, _ in service.map(_timeout_s(test), ScreenHost.run, calls):
            outputs.append(output if type(output) is bytes else None)
            if failure:
                break
    return outputs
