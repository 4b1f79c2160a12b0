"""Chooses what replaces a reference or peer that times out or crashes on a large input."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.commands.stress.differential import DifferentialTest
from judge.commands.stress.plan import InputRange
from judge.engine.input_source import DrawMode, InputSource
from judge.model.blob import Blob
from judge.model.draft import is_draft
from judge.model.notes import Note
from judge.model.problem import GeneratorKind
from judge.model.verdict import RUN_FAILURES, Verdict
from judge.workers.worker import Worker

LARGE_BYTES = 1024  # an input is large from here on, whatever size was asked of its generator
TOO_SLOW = frozenset({Verdict.TLE, Verdict.MLE})

_LONGEST_EASY = 16  # words of an input, or characters of a word, that any brute force should manage
_MOST_EASY_DIGITS = 3
_WHOLE_PART = re.compile(rb"(?<![\d.])\d+")
_SHORT_LIMIT_S = 0.3
_FIRST_LIMIT_SHARE = 0.2  # of the search's time
_LEAST_FIRST_LIMIT_S = 1.0
_FAILURES_PER_SIZE = 3


def excused_verdicts(inputs: InputRange, data: Blob) -> frozenset[Verdict]:
    """Returns the verdicts that a brute force may get on an input without being at fault."""
    if inputs.is_large or data.size >= LARGE_BYTES:
        return RUN_FAILURES
    generator = inputs.source.generator
    if generator.is_constraints and most_digits(data.read()) > _MOST_EASY_DIGITS:
        # Even a short array may hold large values. A crash on a guess shows that it is illegal.
        return TOO_SLOW if is_draft(generator.program) else RUN_FAILURES
    if inputs.source.size:
        return frozenset()
    words = data.read().split()
    is_long = max(len(words), 0, *map(len, words)) > _LONGEST_EASY
    return TOO_SLOW if is_long else frozenset()


def most_digits(data: bytes) -> int:
    """Returns the length of an input's longest number, without its decimals."""
    return max(map(len, _WHOLE_PART.findall(data)), default=0)


class OracleFailure(NamedTuple):
    """The reference, or a peer, did not finish on a large input."""

    name: str
    verdict: Verdict
    origin: str
    input_bytes: int
    replaced_by: tuple[str, ...]  # empty if nothing was left to compare with
    digits: int = 0  # of its longest number, if nothing else made the input large


class Fallback(NamedTuple):
    """How the oracle's programs are run on one range of inputs. They are given by name."""

    first_limit_s: float  # on a large input
    failed_before: frozenset[str] = frozenset()
    too_large: tuple[tuple[str, int], ...] = ()  # each is left out from that many bytes on
    too_many_digits: tuple[tuple[str, int], ...] = ()  # and for a number of that many digits

    def left_out(self, data: bytes) -> frozenset[str]:
        names = [name for name, least in self.too_large if len(data) >= least]
        digits = most_digits(data) if self.too_many_digits else 0
        return frozenset(names + [name for name, least in self.too_many_digits if digits >= least])

    def for_large_input(
        self, worker: Worker, test: DifferentialTest, left_out: frozenset[str]
    ) -> DifferentialTest:
        test = test.without(worker, left_out)
        limits = (
            (each.name, _SHORT_LIMIT_S if each.name in self.failed_before else self.first_limit_s)
            for each in test.oracle.programs
            if each not in test.suspects
        )
        return test._replace(shorter_limits=tuple(limits))


class OracleFailures:
    """Collects the failures of a search, and works out from them each range's `Fallback`."""

    def __init__(self, search_seconds: float) -> None:
        self._first_limit_s = max(search_seconds * _FIRST_LIMIT_SHARE, _LEAST_FIRST_LIMIT_S)
        self._failures: dict[str, list[tuple[InputSource, OracleFailure]]] = {}

    def record(self, source: InputSource, failures: Iterable[OracleFailure]) -> None:
        for failure in failures:
            self._failures.setdefault(failure.name, []).append((source, failure))

    def fallback_for(self, source: InputSource) -> Fallback:
        too_large, too_many_digits = [], []
        for name, every in self._failures.items():
            if digits := [each.digits for _, each in every if each.digits]:
                too_many_digits.append((name, min(digits)))
            failures = [(other, each) for other, each in every if not each.digits]
            # A short input can be hard too, by its values, so its generator's size counts.
            short = [other for other, each in failures if each.input_bytes < LARGE_BYTES]
            easier = sum(_is_as_hard(source, other) for other in short)
            lengths = [each.input_bytes for _, each in failures if each.input_bytes >= LARGE_BYTES]
            if easier >= _FAILURES_PER_SIZE:
                too_large.append((name, 0))
            elif lengths:
                too_large.append((name, min(lengths)))
        failed = frozenset(self._failures)
        return Fallback(self._first_limit_s, failed, tuple(too_large), tuple(too_many_digits))

    @property
    def notes(self) -> list[Note]:
        notes = []
        for (_, first), *_ in self._failures.values():
            then = "solutions were checked only for crashes and limits"
            if first.replaced_by:
                then = f"solutions were compared with {', '.join(first.replaced_by)}"
            cause = f"{first.name} got {first.verdict} on {first.origin}"
            notes.append(Note(f"{cause}; on inputs too large for it, {then}"))
        return notes


def _is_as_hard(source: InputSource, other: InputSource) -> bool:
    """Tests whether one source's inputs are at least as hard as another's.

    Inputs near the bounds are as hard as random ones of their size, but not the reverse.
    """
    if source.size < other.size or not source.size or source.mode is not other.mode:
        return False
    if source.mode is DrawMode.NAMED_BOUNDARIES:
        return False  # each is unlike the others
    generator = source.generator
    same_file = generator.program is other.generator.program
    at_bounds = generator.kind is GeneratorKind.BOUNDARY
    return generator.name == other.generator.name or (same_file and at_bounds)
