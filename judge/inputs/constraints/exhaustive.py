"""Every input that the constraints allow, in order of size.

An input is a list of picks, each counted from its simplest option, and its size is their sum.
Raising by one the last raised pick, or any pick after it, gives the inputs of the next size, each
exactly once. So every run of constraints.py gives a new input.
"""

from collections import deque
from collections.abc import Callable, Iterator

from judge.inputs.choices import Example, Recording, Rejected, nth_simplest
from judge.inputs.constraints.arrays import Shape
from judge.inputs.constraints.drawing_writer import DrawSettings
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.writer import Writer

# The picks that are not 0, as (position, pick), by position.
_Raised = tuple[tuple[int, int], ...]


class _TooLong(Rejected):
    pass


class _PickingWriter(Writer):
    repairs = False  # or else two lists of picks could give the same input

    def __init__(self, setting: DrawSettings, raised: _Raised, at_most: int | None) -> None:
        super().__init__(setting.function, setting.narrowing)
        self._raised = dict(raised)
        self._last = raised[-1][0] if raised else 0
        self._position = 0
        self._values_left = at_most
        self.raisable: list[int] = []

    def _pick(self, options: int) -> int:
        position = self._position
        self._position += 1
        pick = self._raised.get(position, 0)
        if position >= self._last and pick + 1 < options:
            self.raisable.append(position)
        return pick

    def _spend(self, values: int) -> None:
        if self._values_left is not None:
            self._values_left -= values
            if self._values_left < 0:
                raise _TooLong

    def choose(self, name: str, low: int, high: int) -> int:
        self._spend(1)
        return nth_simplest(self._pick(high - low + 1), low, high)

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        self._spend(shape.length)
        return shape.pick(self._pick)


def every_input(
    write: Callable[[Writer, Recording], bytes], setting: DrawSettings, at_most: int | None
) -> Iterator[Example | None]:
    """Yields every input in order of size, and None for each rejected one so a caller can stop.

    With `at_most`, inputs of more values than that, and those that grow from them, are left out.
    """
    parents: deque[tuple[_Raised, list[int]]] = deque()

    def visit(raised: _Raised) -> Example | None:
        writer, recording = _PickingWriter(setting, raised, at_most), Recording.empty()
        try:
            example = Example(write(writer, recording), recording)
        except _TooLong:
            return None
        except Rejected:
            example = None
        if writer.raisable:
            parents.append((raised, writer.raisable))
        return example

    yield visit(())
    while parents:
        raised, raisable = parents.popleft()
        for position in reversed(raisable):
            if raised and raised[-1][0] == position:
                yield visit((*raised[:-1], (position, raised[-1][1] + 1)))
            else:
                yield visit((*raised, (position, 1)))
