"""The inputs that a search varies: the stored cases, and the first to give each kind of answer."""

from collections.abc import Iterable, Mapping, Sequence

from judge.commands.stress.batch import MOST_KINDS
from judge.commands.stress.batch_tracker import Position, Work
from judge.commands.stress.plan import InputRange
from judge.engine.input_source import DrawMode
from judge.inputs.recipes import Recipe, Start


class Corpus:
    """Collects the inputs that a search varies to make new ones.

    Range N of the plan varies only the stored cases and inputs from the ranges before N / 2. Those
    have nearly always finished, so a seed repeats the search and batches seldom have to wait.
    """

    def __init__(self, stored: Sequence[bytes]) -> None:
        self._stored = tuple(Recipe(Start.STORED, stored=data) for data in stored)
        self._first: dict[bytes, tuple[tuple[int, int], Recipe]] = {}  # by kind of answer

    def add(self, position: Position, inputs: InputRange, found: Mapping[bytes, int]) -> None:
        if not _contributes(inputs):
            return
        for kind, offset in found.items():
            recipe = inputs.source.recipe(inputs.start + offset)
            entry = (position.range_number, position.offset + offset), recipe
            self._first[kind] = min(self._first.get(kind, entry), entry)
        if len(self._first) > MOST_KINDS:
            self._first = dict(sorted(self._first.items(), key=lambda item: item[1])[:MOST_KINDS])

    def is_ready_for(self, work: Work, unfinished: Iterable[Work]) -> bool:
        return not _needs_parents(work) or not any(
            other.position.range_number < _horizon(work) and _contributes(other.inputs)
            for other in unfinished
        )

    def with_parents(self, work: Work) -> Work:
        if not _needs_parents(work):
            return work
        found = [each for at, each in sorted(self._first.values()) if at[0] < _horizon(work)]
        source = work.inputs.source._replace(parents=(self._stored, tuple(found)))
        return work._replace(inputs=work.inputs._replace(source=source))


def _needs_parents(work: Work) -> bool:
    return work.inputs.source.mode is DrawMode.VARIED and not work.inputs.source.parents


def _horizon(work: Work) -> int:
    return work.position.range_number // 2


def _contributes(inputs: InputRange) -> bool:
    return not inputs.is_large or inputs.source.mode is DrawMode.VARIED
