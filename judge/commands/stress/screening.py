"""Tries solutions on many inputs without starting a process for each.

Screening gives no verdicts. An input that looks wrong here is judged again in fresh processes, and
so is a sample of those that look right.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby, repeat
from typing import NamedTuple

from judge.commands.stress.differential import DifferentialTest, InputResults
from judge.commands.stress.screened_checks import checked_rows, checks_in_screening
from judge.commands.stress.screened_runs import ScreenedRuns, function_input
from judge.languages.screen.choose import can_screen
from judge.languages.screen.traps import can_trap
from judge.model.program import Program
from judge.model.verdict import FINISHED
from judge.workers.screen_client import Outcome, Unfinished
from judge.workers.worker import Worker

_LARGEST_SCREENED = 1 << 16  # bytes; beyond it a process costs little, and limits begin to matter
_FIRST_SAMPLES = (0, 1, 2, 4, 16, 64, 256, 1024)
_SAMPLE_EVERY = 2999


class Screened(NamedTuple):
    """The screening results for an input that still has to be judged, by solution name.

    The input did not pass screening, could not be screened, or was sampled for a fresh run.
    """

    position: int  # among the inputs
    outputs: dict[str, bytes | None]  # of those that were screened; None if it has no output
    sampled: bool
    trapped: frozenset[str] = frozenset()  # their trapping build stopped; see `trap_result`
    crashed: frozenset[str] = frozenset()

    @property
    def finished(self) -> dict[str, bytes]:
        return {name: output for name, output in self.outputs.items() if output is not None}

    @property
    def all_finished(self) -> bool:
        return bool(self.outputs) and None not in self.outputs.values() and not self.trapped


class BuildForScreening(NamedTuple):
    """The task that makes a solution's screening build ahead of the search."""

    test: DifferentialTest
    program: Program

    def perform(self, worker: Worker) -> None:
        if _can_screen(self.test, self.program):
            ScreenedRuns(worker, self.test, self.program).screener.build()


def screens_all(test: DifferentialTest) -> bool:
    """Tests whether every program can be screened, so that a case needs no process."""
    return all(_can_screen(test, program) for program in test.programs)


def screen(
    worker: Worker,
    test: DifferentialTest,
    inputs: Sequence[bytes],
    sample: Container[int] = (),
    answers: dict[int, bytes] | None = None,
) -> Iterator[Screened]:
    """Screens inputs, and yields in order those that did not pass or are at `sample` positions.

    On the rest, every solution finished and the outputs passed. Stop reading to save the remaining
    work. A large input is always yielded, and only the trapping builds are run on it. `answers`
    receives the first program's output on each input that passed, by position.
    """
    runs = [ScreenedRuns(worker, test, each) for each in test.programs if _can_screen(test, each)]
    position = 0
    for is_small, group in groupby(inputs, lambda data: len(data) <= _LARGEST_SCREENED):
        cases = list(group)
        if is_small and runs:
            yield from _screen_small(worker, test, runs, cases, position, sample, answers)
        else:
            trapping = [each for each in runs if can_trap(each.program)]
            for at, data in enumerate(_as_read(test, cases) if trapping else cases, position):
                yield Screened(at, {}, at in sample, _trapping_on(trapping, data))
        position += len(cases)


def mismatched_programs(
    test: DifferentialTest, screened: Screened, fresh: InputResults
) -> frozenset[str]:
    """Returns the solutions that behaved differently when screened and in a fresh process."""
    names = set()
    for name, output in screened.outputs.items():
        result = fresh.results.get(name)
        if result is None or name in screened.trapped:
            continue
        if result.verdict not in FINISHED:
            differs = output is not None
        elif output is None:
            differs = name in screened.crashed  # or else it was merely slow
        else:
            differs = result.output is None or result.output.data != output
        if differs:
            names.add(name)
    return frozenset(names)


def _can_screen(test: DifferentialTest, program: Program) -> bool:
    judging, rules = test.judging, test.case_rules
    return (
        program.name not in test.unscreened
        and not (judging.interactor or judging.input_file or judging.output_file)
        and judging.passes == 1
        and not (rules.solution_arguments or rules.files)
        and can_screen(program)
    )


def _as_read(test: DifferentialTest, cases: list[bytes]) -> Sequence[bytes | None]:
    """Returns the inputs as the solutions read them; None for one that cannot be given."""
    return list(map(function_input, cases)) if test.judging.function else cases


def _screen_small(
    worker: Worker,
    test: DifferentialTest,
    runs: list[ScreenedRuns],
    cases: list[bytes],
    start: int,
    sample: Container[int],
    answers: dict[int, bytes] | None,
) -> Iterator[Screened]:
    inputs = _as_read(test, cases)
    rows = zip(*[each.outcomes(inputs) for each in runs], strict=True)
    screens_everyone = len(runs) == len(test.programs)
    checked = (
        checked_rows(worker, test, cases, rows) if screens_everyone else zip(rows, repeat(False))
    )
    # Otherwise every input is yielded, and being yielded is no sign of a trap.
    is_selective = screens_everyone and checks_in_screening(test)
    for position, (row, passes) in enumerate(checked, start):
        first = row[0]
        if passes and answers is not None and type(first) is bytes:
            answers[position] = first
        if passes and position not in sample:
            continue
        outcomes = {each.program.name: outcome for each, outcome in zip(runs, row, strict=True)}
        trapped = _names_with(outcomes, Unfinished.TRAPPED)
        if is_selective and not passes and None not in row:
            unsure = [each for each in runs if each.may_hide_a_trap(outcomes[each.program.name])]
            trapped |= _trapping_on(unsure, inputs[position - start])
        outputs = {
            name: outcome if isinstance(outcome, bytes) else None
            for name, outcome in outcomes.items()
            if outcome is not None
        }
        crashed = _names_with(outcomes, Unfinished.CRASHED)
        yield Screened(position, outputs, position in sample, trapped, crashed)
        for each in runs:
            if each.program.name in trapped:
                each.count_harmless_trap()


def _trapping_on(runs: list[ScreenedRuns], data: bytes | None) -> frozenset[str]:
    return frozenset(each.program.name for each in runs if each.traps_on(data))


def _names_with(outcomes: dict[str, Outcome | None], wanted: Unfinished) -> frozenset[str]:
    return frozenset(name for name, outcome in outcomes.items() if outcome is wanted)


def sampled_positions(start: int, count: int, *, is_varied: bool) -> set[int]:
    """Chooses the inputs to judge in fresh processes even if they pass screening.

    They are dense among the first inputs of a source, and then at regular intervals.
    """
    first_multiple = start + -start % _SAMPLE_EVERY
    numbers = [*range(first_multiple, start + count, _SAMPLE_EVERY)]
    if not is_varied:
        numbers += _FIRST_SAMPLES
    return {number - start for number in numbers}
