"""Serves the list of all valid inputs a page at a time."""

from collections import deque
from itertools import islice
from time import monotonic

from judge.inputs.constraints.generate import Constraints

_REMEMBERED = 20_000  # inputs; one task may ask again for some that another has passed
_PAGE_S = 0.1


class InputPages:
    def __init__(self, constraints: Constraints) -> None:
        self._constraints = constraints
        self._restart()

    def page(self, start: int, count: int) -> list[bytes] | None:
        """Returns up to `count` inputs from number `start` on, or None after the last input.

        The page is short, or even empty, if reaching its inputs takes too long for one call.
        """
        if start < self._produced - len(self._recent):
            self._restart()
        has_ended = self._produce_up_to(start + count)
        first = start - self._produced + len(self._recent)
        inputs = list(islice(self._recent, first, first + count))
        return None if has_ended and not inputs else inputs

    def _restart(self) -> None:
        self._inputs = self._constraints.every_input()
        self._recent: deque[bytes] = deque(maxlen=_REMEMBERED)
        self._produced = 0

    def _produce_up_to(self, total: int) -> bool:
        """Enumerates until there are `total` inputs or time is up. True if the inputs ran out."""
        if self._produced >= total:
            return False
        deadline = monotonic() + _PAGE_S
        for example in self._inputs:
            if example:
                self._recent.append(example.data)
                self._produced += 1
            if self._produced >= total or monotonic() > deadline:
                return False
        return True
