"""A function's parameters and result, as its source spells them."""

from typing import NamedTuple


class Parameter(NamedTuple):
    name: str
    type: str | None  # as the source spells it
    optional: bool = False  # it has a default


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    returns: str | None
    owner: str = ""  # the class whose method it is; `Outer$Solution` if that is nested
    is_public: bool = True
