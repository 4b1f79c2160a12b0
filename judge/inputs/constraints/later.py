"""An integer that comes early in the input, but is computed from values after it."""

from collections.abc import Callable
from typing import NoReturn

from judge.inputs.constraints import arguments
from judge.inputs.constraints.misuse import Misuse


class Later:
    """The placeholder that `i.later` returns, for an integer whose value is set afterwards."""

    def __init__(self, name: str, settle: Callable[[int], None]) -> None:
        self.name = name
        self.is_set = False
        self._settle = settle

    def set(self, value: int) -> None:
        if self.is_set:
            raise Misuse(f"{self.name!r} is set twice; call its .set(value) once")
        self.is_set = True
        self._settle(arguments.whole(self.name, value, "value"))

    def _refuse(self, *_: object) -> NoReturn:
        raise Misuse(f"{self.name!r} is computed later, so it cannot be used as a number")

    __index__ = __bool__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = __mod__ = _refuse
