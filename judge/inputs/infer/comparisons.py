"""Finds chains such as `1 <= l <= r <= n` in plain text."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from judge.inputs.infer.expressions import Expr, name, number

NAME = r"[A-Za-z][A-Za-z0-9_]*(?:\[[\w +-]+\]|\.(?:length|size|val)\b(?:\(\))?)*"
_TOKEN = re.compile(rf"\d{{1,300}}(?:\.\d{{1,30}})?(?:e\d\d?\b)?|{NAME}|[<>=!]=|\.\.\.|\S")
_SIGNS = {"<=": "<=", "<": "<", ">=": "<=", ">": "<", "=": "==", "==": "==", "!=": "!="}
_FUNCTIONS = ("min", "max", "abs", "sum", "len")
_LONGEST_SIDE = 40  # tokens
MOST_FACTS = 80  # of one statement; the rest are left as TODOs


class Fact(NamedTuple):
    """One comparison of two expressions."""

    left: Expr
    sign: str  # "<=", "<", "==" or "!="
    right: Expr
    text: str  # the chain that it is part of

    @property
    def names(self) -> frozenset[str]:
        return self.left.names | self.right.names

    @property
    def has_sum(self) -> bool:
        return any(each.op == "sum" for side in (self.left, self.right) for each in side.parts)

    def replaced(self, by: dict[str, Expr]) -> "Fact":
        return self._replace(left=self.left.replaced(by), right=self.right.replaced(by))


class Chain(NamedTuple):
    facts: list[Fact]
    start: int  # in the text
    end: int


class _NoExpression(Exception):
    pass


def chains_in(text: str) -> Iterator[Chain]:
    parser = _Parser(text)
    tokens, done = parser.tokens, 0
    for at, token in enumerate(tokens):
        if at < done or token not in _SIGNS:
            continue
        start, first = parser.side_ending_at(at, max(done, at - _LONGEST_SIDE))
        sides, signs, end = [first], [], at
        while first and tokens[end] in _SIGNS:
            side, following = parser.side_from(end + 1, sides)
            if not side:
                break
            sides.append(side)
            signs.append(tokens[end])
            end = following
        if signs:
            done, span = end, (parser.spans[start][0], parser.spans[end - 1][1])
            quoted = " ".join(text[span[0] : span[1]].split())
            yield Chain(list(_facts(sides, signs, quoted)), *span)


def expression_at(text: str) -> Expr | None:
    """Parses the expression that a text begins with."""
    parsed = _Parser(text[:200]).attempt(0)
    return parsed[0] if parsed else None


def _facts(sides: list[list[Expr]], signs: list[str], text: str) -> Iterator[Fact]:
    if signs == ["<=", "!=", "<="]:  # in 1 <= u != v <= n, both have both bounds
        yield from _facts([sides[0], sides[1] + sides[2], sides[3]], ["<=", "<="], text)
    for (lefts, rights), sign in zip(pairwise(sides), signs, strict=True):
        for left, right in product(lefts, rights):
            if sign[0] == ">":
                left, right = right, left
            yield Fact(left, _SIGNS[sign], right, text)


class _Parser:
    def __init__(self, text: str) -> None:
        matches = list(_TOKEN.finditer(text))
        self.tokens = [match[0] for match in matches] + ["", ""]
        self.spans = [match.span() for match in matches] + [(-1, -1)] * 2
        self._at = self._limit = 0

    def attempt(self, at: int) -> tuple[Expr, int] | None:
        """Returns the expression that starts at a token, and the token after it."""
        self._at, self._limit = at, at + _LONGEST_SIDE
        try:
            return self._sum(), self._at
        except _NoExpression:
            return None

    def side_ending_at(self, end: int, earliest: int) -> tuple[int, list[Expr]]:
        """Finds the expression before a sign, or the list of short names as in `n, m <= 5`."""
        for start in range(earliest, end):
            parsed = self.attempt(start)
            if parsed and parsed[1] == end and not self._starts_in_prose(start):
                side = [parsed[0]]
                while side[0].op == "name" and start - 2 >= earliest:
                    before = self.tokens[start - 2]
                    if self.tokens[start - 1] != "," or not _is_symbol(before):
                        break
                    side.insert(0, name(before))
                    start -= 2
                while side[0].op == "abs" and start - 4 >= earliest:  # as in `|x|, |y| <= 5`
                    bar, before, *rest = self.tokens[start - 4 : start]
                    if [bar, *rest] != ["|", "|", ","] or not _is_symbol(before):
                        break
                    side.insert(0, Expr("abs", (name(before),)))
                    start -= 4
                return start, side
        return end, []

    def _starts_in_prose(self, start: int) -> bool:
        """Tests whether a token is a word of prose before a negative number.

        This tells `and -5 <= x` from the subtraction in `n - 5 <= x`.
        """
        word, following = self.tokens[start : start + 2]
        is_negative = following == "-" and self._touches(start + 2) and not self._touches(start + 1)
        return word.isalpha() and is_negative

    def side_from(self, at: int, earlier: list[list[Expr]]) -> tuple[list[Expr], int]:
        """Parses the expressions after a sign. A comma may also start the next chain."""
        parsed = self.attempt(at)
        if not parsed:
            return [], at
        side, end = [parsed[0]], parsed[1]
        while side[0].names and self.tokens[end] == ",":
            start = end + 1 + (self.tokens[end + 1] == "and")
            if self.tokens[start] == "...":
                end = start + 1 - (self.tokens[start + 1] != ",")
                if self.tokens[end] != "...":
                    continue
                start += 1
            more = self.attempt(start)
            if not more or not more[0].names:
                break
            side.append(more[0])
            end = more[1]
        follows_constant = len(earlier) == 1 and not earlier[0][0].names
        if self.tokens[end] in _SIGNS:
            is_list = len(earlier) == 1 and self.tokens[at - 1] not in ("!=", "=", "==")
        else:
            is_list = follows_constant and all(_is_symbol(each.text) for each in side)
        return (side, end) if is_list else (side[:1], parsed[1])

    def _touches(self, at: int) -> bool:
        return self.spans[at][0] == self.spans[at - 1][1]

    def _take(self) -> str:
        if self._at >= min(self._limit, len(self.tokens) - 2):
            raise _NoExpression
        self._at += 1
        return self.tokens[self._at - 1]

    def _expect(self, token: str) -> None:
        if self._take() != token:
            raise _NoExpression

    def _sum(self) -> Expr:
        expr = self._product()
        while self.tokens[self._at] in ("+", "-"):
            following = self.tokens[self._at + 1]
            if following.lower() in ("the", "th", "number", "") or not following.isascii():
                break  # a dash in prose
            expr = Expr(self._take(), (expr, self._product()))
        return expr

    def _product(self) -> Expr:
        expr = self._signed()
        while True:
            token = self.tokens[self._at]
            is_factor = token == "(" or (expr.op == "number" and _is_symbol(token))
            if token in ("*", "/", "%"):
                expr = Expr(self._take(), (expr, self._signed()))
            elif is_factor and self._touches(self._at):
                expr = Expr("*", (expr, self._signed()))
            else:
                return expr

    def _signed(self) -> Expr:
        if self.tokens[self._at] == "-":
            self._take()
            return Expr("neg", (self._signed(),))
        base = self._atom()
        if self.tokens[self._at] == "^":
            return Expr(self._take(), (base, self._signed()))
        return base

    def _atom(self) -> Expr:
        token = self._take()
        if token[0] in "0123456789":
            value = int(token) if token.isdigit() else float(token)
            return number(int(value) if "e" in token and value < 1e300 else value)
        if token in ("(", "|"):
            inner = self._sum()
            self._expect(")" if token == "(" else "|")
            return inner if token == "(" else Expr("abs", (inner,))
        if token in _FUNCTIONS and self.tokens[self._at] == "(":
            self._take()
            args = [self._sum()]
            while self.tokens[self._at] == ",":
                self._take()
                args.append(self._sum())
            self._expect(")")
            return name(f"{args[0].text}.length") if token == "len" else Expr(token, tuple(args))
        if token[0].isalpha() and token.isascii():
            return name(token.removesuffix("()").replace(".size", ".length"))
        raise _NoExpression


def _is_symbol(token: str) -> bool:
    """Tells a variable from a word of prose."""
    return bool(re.fullmatch(r"[A-Za-z](?:[ij\d]|_\w+)?|[A-Za-z]\w*[\[.].+", token))
