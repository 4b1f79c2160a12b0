"""Checks and converts the arguments that a constraints.py passes to `i`."""

import sys
from collections.abc import Iterable
from typing import Any

from judge.inputs.constraints.misuse import Misuse, are_constants, users_frame
from judge.inputs.constraints.notation import Decimals, Letters, Options, letters

Bounds = tuple[int, int]


def check_name(name: object) -> None:
    if not isinstance(name, str):
        raise Misuse(f"the first argument must be the variable's name in quotes, not {name!r:.40}")


def whole(name: str, number: object, what: str = "bounds") -> int:
    """Converts a number to an integer. It accepts 2e5 too, as statements write it."""
    check_name(name)
    if isinstance(number, int) or (isinstance(number, float) and number.is_integer()):
        return int(number)
    if hasattr(number, "__index__"):
        return int(number.__index__())
    raise Misuse(f"the {what} of {name!r} cannot be {number!r:.40}, which is not an integer")


def bounds(name: str, low: Any, high: Any, what: str = "bounds") -> Bounds:
    if type(low) is not int or type(high) is not int:
        low, high = whole(name, low, what), whole(name, high, what)
    if low > high:
        _refuse_if_constant(name, low, high)
    return low, high


def pair(name: str, given: object, what: str) -> Bounds:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise Misuse(f"the {what} of {name!r} must be (least, most), not {given!r:.40}")
    return bounds(name, given[0], given[1], what)


def decimals(name: str, low: float, high: float, digits: int) -> tuple[Bounds, Decimals]:
    check_name(name)
    for bound in (low, high):
        if isinstance(bound, str | tuple | list | None) or not abs(bound) < float("inf"):
            raise Misuse(f"the bounds of {name!r} must be finite numbers, not {bound!r:.40}")
    if low > high:
        _refuse_if_constant(name, low, high)
    if whole(name, digits, "digits") < 0:
        raise Misuse(f"the digits of {name!r} cannot be negative")
    notation = Decimals(int(digits))
    return notation.bounds(low, high), notation


def _refuse_if_constant(name: str, low: float, high: float) -> None:
    """Raises Misuse if reversed bounds are both constants in the user's call.

    Bounds that depend on earlier values may cross for some inputs, which are then just invalid.
    """
    if are_constants(users_frame(sys._getframe()), low, high):
        raise Misuse(f"the bounds of {name!r} are reversed, so put {high} before {low}")


def alphabet(name: str, given: Iterable[str]) -> Letters:
    if type(given) is not str:
        listed = _listed(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(each, str) for each in listed):
            raise Misuse(f"the alphabet of {name!r} must be text such as 'a-z', not {given!r:.40}")
        given = "".join(listed)
    return letters(given)


def options(name: str, given: Iterable[Any]) -> Options:
    check_name(name)
    if not isinstance(given, Iterable):
        raise Misuse(f"the options of {name!r} must be a list, not {given!r:.40}")
    return Options(_listed(given))


def _listed(given: Iterable[Any]) -> list[Any]:
    # A set has no order of its own, and the same seed must give the same input.
    return sorted(given, key=repr) if isinstance(given, set | frozenset) else list(given)


def sentinel(until: object) -> str | None:
    """Returns the text that ends a list, with single spaces. It may be given as numbers."""
    if until is None:
        return None
    words = map(str, until) if isinstance(until, tuple | list) else str(until).split()
    return " ".join(words)
