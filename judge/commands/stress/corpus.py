"""The inputs that a search varies: the stored cases, and the first to give each kind of answer."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from judge.commands.stress.answer_kinds import MOST_IN_A_GROUP, CaseKind
from judge.commands.stress.batch_tracker import Position, Work
from judge.commands.stress.plan import InputRange
from judge.engine.input_source import DrawMode
from judge.inputs.recipes import Parents, Recipe, Start
from judge.inputs.sizes import LARGEST_SMALL_SIZE

_Entry = tuple[tuple[int, int], Recipe]  # an input's range and offset in the plan, and its recipe


class Corpus:
    """Collects the inputs that a search varies to make new ones.

    Range N of the plan varies only the stored cases and inputs from the ranges before N / 2. Those
    have nearly always finished, so a seed repeats the search and batches seldom have to wait.
    """

    def __init__(self, stored: Sequence[bytes]) -> None:
        self._stored = tuple(Recipe(Start.STORED, stored=data) for data in stored)
        # By the rough kind of the answer, so that a rare one is varied as often as a common one.
        self._groups: dict[int, dict[CaseKind, _Entry]] = defaultdict(dict)

    def add(self, position: Position, inputs: InputRange, found: Mapping[CaseKind, int]) -> None:
        if not _contributes(inputs):
            return
        # A full group takes nothing that comes after its last entry.
        ends = {
            number: max(group.values())[0]
            for number, group in self._groups.items()
            if len(group) == MOST_IN_A_GROUP
        }
        for kind, offset in found.items():
            number, place = kind.group, (position.range_number, position.offset + offset)
            group = self._groups[number]
            if place > ends.get(number, place) or (kind in group and group[kind][0] < place):
                continue
            group[kind] = place, inputs.source.recipe(inputs.start + offset)
            if len(group) > MOST_IN_A_GROUP:
                del group[max(group, key=group.__getitem__)]

    def is_ready_for(self, work: Work, unfinished: Iterable[Work]) -> bool:
        return not _needs_parents(work) or not any(
            other.position.range_number < _horizon(work) and _contributes(other.inputs)
            for other in unfinished
        )

    def with_parents(self, work: Work) -> Work:
        if not _needs_parents(work):
            return work
        groups = [
            tuple(recipe for at, recipe in sorted(group.values()) if at[0] < _horizon(work))
            for _, group in sorted(self._groups.items())
        ]
        parents = Parents(self._stored, tuple(filter(None, groups)))
        source = work.inputs.source._replace(parents=parents)
        return work._replace(inputs=work.inputs._replace(source=source))


def _needs_parents(work: Work) -> bool:
    return work.inputs.source.has_parents and work.inputs.source.parents is None


def _horizon(work: Work) -> int:
    return work.position.range_number // 2


def _contributes(inputs: InputRange) -> bool:
    source = inputs.source
    is_short = source.mode is DrawMode.RANDOM and source.size <= LARGEST_SMALL_SIZE
    return is_short or source.mode is DrawMode.VARIED
