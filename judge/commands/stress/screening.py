"""Tries solutions on many inputs without starting a process for each.

Screening only nominates. An input that looks wrong here is judged again in fresh processes, and
so is a sample of those that look right.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.commands.stress.differential import DifferentialTest, InputResults
from judge.commands.stress.screened_runs import ScreenedRuns, function_input
from judge.engine.judge_case import difference
from judge.languages.screen.choose import can_screen
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import Case, CompareMode, Judging
from judge.model.program import Program
from judge.model.verdict import FINISHED
from judge.workers.local import usable_cores
from judge.workers.screen_client import Outcome, Unfinished
from judge.workers.screener import Screener
from judge.workers.worker import Worker

_LARGEST_SCREENED = 1 << 16  # bytes; beyond it a process costs little, and limits begin to matter
_ANY_CASE = Case("", "", Blob.of(b""))


class Screened(NamedTuple):
    """An input that needs a closer look. Solutions are given by name."""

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
    """Yields, in order, the inputs that need a closer look and those at the `sample` positions.

    On the rest, every solution finished and the outputs agree. Stop reading to save the remaining
    work. A large input is always yielded, and only the trapping builds are run on it. `answers`
    receives the first program's output on each input that passed, by position.
    """
    runs = [ScreenedRuns(worker, test, each) for each in test.programs if _can_screen(test, each)]
    _build_side_by_side(runs)
    position = 0
    for is_small, group in groupby(inputs, lambda data: len(data) <= _LARGEST_SCREENED):
        given: list[bytes | None] = list(group)
        if test.judging.function and runs:
            given = [data and function_input(data) for data in given]
        if is_small and runs:
            yield from _screen_small(test, runs, given, position, sample, answers)
        else:
            for at, data in enumerate(given, position):
                yield Screened(at, {}, at in sample, _trapping_on(runs, data))
        position += len(given)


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
    judging = test.judging
    return (
        program.name not in test.unscreened
        and not (judging.interactor or judging.input_file or judging.output_file)
        and can_screen(program)
    )


def _build_side_by_side(runs: list[ScreenedRuns]) -> None:
    compiled = [each.screener for each in runs if each.program.language.compile]
    unbuilt = [screener for screener in compiled if not screener.is_built]
    if len(unbuilt) > 1:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(usable_cores()) as threads:
            list(threads.map(Screener.build, unbuilt))


def _screen_small(
    test: DifferentialTest,
    runs: list[ScreenedRuns],
    inputs: list[bytes | None],
    start: int,
    sample: Container[int],
    answers: dict[int, bytes] | None,
) -> Iterator[Screened]:
    judging = test.judging
    is_compared = len(runs) == len(test.programs) and not judging.checkers
    rows = zip(*[each.outcomes(inputs) for each in runs], strict=True)
    for position, row in enumerate(rows, start):
        first = row[0]
        is_identical = type(first) is bytes and row.count(first) == len(row)
        passes = is_compared and (is_identical or _agree(test, row))
        if passes and answers is not None and type(first) is bytes:
            answers[position] = first
        if passes and position not in sample:
            continue
        outcomes = {each.program.name: outcome for each, outcome in zip(runs, row, strict=True)}
        trapped = _names_with(outcomes, Unfinished.TRAPPED)
        if is_compared and not passes and None not in row:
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


def _agree(test: DifferentialTest, row: Sequence[Outcome | None]) -> bool:
    """Tests whether all the solutions finished, with outputs that the problem counts as equal."""
    outputs = [outcome for outcome in row if isinstance(outcome, bytes)]
    if len(outputs) < len(row):
        return False
    if not test.is_checked:
        return True
    # The reference comes first. Peers must all match each other, as tolerance is not transitive.
    answers = outputs[:1] if test.oracle.reference else outputs[: len(test.oracle.peers)]
    return all(_matches(test.judging, answer, output) for answer in answers for output in outputs)


def _matches(judging: Judging, answer: bytes, output: bytes) -> bool:
    if answer == output:
        return True
    comparison = judging.comparison
    by_tokens = comparison.mode is CompareMode.TOKENS and not comparison.same_spacing
    if by_tokens and not judging.function and answer.split() == output.split():
        return True  # the usual difference, found at a small part of the comparer's cost
    try:
        return difference(judging, _ANY_CASE, Blob.of(answer), Blob.of(output)) is None
    except InputError:
        return False  # judging it in full raises this again


def _trapping_on(runs: list[ScreenedRuns], data: bytes | None) -> frozenset[str]:
    return frozenset(each.program.name for each in runs if each.traps_on(data))


def _names_with(outcomes: dict[str, Outcome | None], wanted: Unfinished) -> frozenset[str]:
    return frozenset(name for name, outcome in outcomes.items() if outcome is wanted)
