"""Arithmetic as statements write it: its value, and its source in Python."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

_LARGEST_POWER_BITS = 4000
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "%": 2, "neg": 3, "^": 4}
_PYTHON = {"+": " + ", "-": " - ", "*": " * ", "/": " // ", "%": " % ", "^": "**"}


class Expr(NamedTuple):
    op: str  # "number", "name", "neg", one of + - * / % ^, or a function: min, max, abs or sum
    args: tuple["Expr", ...] = ()
    text: str = ""  # a name
    number: float = 0

    @property
    def names(self) -> frozenset[str]:
        if self.op == "name":
            return frozenset({self.text})
        return frozenset().union(*(each.names for each in self.args))

    @property
    def parts(self) -> list["Expr"]:
        """Itself, and every expression within it."""
        return [self, *(part for each in self.args for part in each.parts)]

    def replaced(self, by: Mapping[str, "Expr"]) -> "Expr":
        if self.op == "name":
            return by.get(self.text, self)
        args = tuple(each.replaced(by) for each in self.args)
        if self.op in ("+", "-") and args[1].op == "number":  # so that (n + 1) - 1 is n
            return args[0].plus(args[1].number if self.op == "+" else -args[1].number)
        return self._replace(args=args)

    def plus(self, amount: float) -> "Expr":
        if self.op in "+-" and self.args[1].op == "number":
            own = self.args[1].number
            return self.args[0].plus(amount + (own if self.op == "+" else -own))
        if not amount:
            return self
        return Expr("+" if amount > 0 else "-", (self, number(abs(amount))))


def number(value: float) -> Expr:
    return Expr("number", number=value)


def name(text: str) -> Expr:
    return Expr("name", text=text)


def product_of(factors: Sequence[Expr]) -> Expr:
    return reduce(lambda left, right: Expr("*", (left, right)), factors)


def evaluate(expr: Expr, values: Mapping[str, float] | None = None) -> float | None:
    """Returns the value, or None if a name is unknown or the value is too large to work out."""
    if expr.op == "number":
        return expr.number
    if expr.op == "name":
        return (values or {}).get(expr.text)
    args = [value for each in expr.args if (value := evaluate(each, values)) is not None]
    if len(args) < len(expr.args):
        return None
    try:
        return _apply(expr.op, args)
    except (OverflowError, ZeroDivisionError):
        return None


def _apply(op: str, args: list[float]) -> float | None:
    first, last = args[0], args[-1]
    match op:
        case "+":
            return first + last
        case "-":
            return first - last
        case "*":
            return first * last
        case "/":
            return first // last if abs(first) >= abs(last) else first / last
        case "%":
            return first % last
        case "^" if first >= 0 and abs(last) * int(first).bit_length() <= _LARGEST_POWER_BITS:
            power: float = first**last
            return power
        case "neg":
            return -first
        case "abs":
            return abs(first)
        case "min":
            return min(args)
        case "max":
            return max(args)
    return None


def source(expr: Expr, spelling: Mapping[str, str], outer: int = 0) -> str:
    """Writes an expression in Python. `spelling` gives the source of each name."""
    if expr.op == "name":
        text = spelling[expr.text]
        return f"({text})" if outer > 1 and " " in text and not text.endswith(")") else text
    if (value := evaluate(expr)) is not None:
        text = number_source(value)
        is_loose = " " in text or text[0] == "-" or (outer > 3 and "*" in text)
        return f"({text})" if outer > 1 and is_loose else text
    if expr.op not in _PRECEDENCE:
        return f"{expr.op}({', '.join(source(each, spelling) for each in expr.args)})"
    own = _PRECEDENCE[expr.op]
    if expr.op == "neg":
        text = "-" + source(expr.args[0], spelling, own)
    else:
        left = source(expr.args[0], spelling, own + (expr.op == "^"))
        text = left + _PYTHON[expr.op] + source(expr.args[1], spelling, own + 1)
    return f"({text})" if own < outer else text


def number_source(value: float) -> str:
    """Writes a number as a person would: 200_000, 10**9 or 2**31 - 1."""
    if isinstance(value, float):
        if not value.is_integer():
            return repr(round(value, 15))
        value = int(value)
    size, sign = abs(int(value)), "-" * (value < 0)
    if size < 1_000_000:
        return f"{value:_}" if size >= 10_000 else str(value)
    for offset in (0, 1, -1) if value > 0 else (0,):
        whole, rest = size + offset, {0: "", 1: " - 1", -1: " + 1"}[offset]
        digits = str(whole).rstrip("0")
        if len(digits) == 1:
            factor = "" if digits == "1" else f"{digits} * "
            return f"{sign}{factor}10**{len(str(whole)) - 1}{rest}"
        if whole.bit_count() == 1:
            return f"{sign}2**{whole.bit_length() - 1}{rest}"
    return f"{value:_}"
