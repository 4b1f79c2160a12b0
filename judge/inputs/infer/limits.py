"""Solves a statement's comparisons for one variable, in terms of those that come before it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from judge.inputs.infer.comparisons import Fact
from judge.inputs.infer.expressions import Expr, evaluate, name, number

_DEEPEST = 4
_MOST_CHAINS = 200  # of comparisons that are followed from one variable


class Limit(NamedTuple):
    expr: Expr
    fact: Fact
    is_exact: bool  # obeying it makes the fact hold; otherwise it only leaves room for later ones


class _Walk(NamedTuple):
    """Where the search for a limit has got to, along a chain of comparisons."""

    about: Mapping[str, list[Fact]]  # the facts that have each name
    path: tuple[str, ...]
    chains: int  # how many may still branch off from here


class Solver(NamedTuple):
    facts: Sequence[Fact]
    known: Collection[str]  # the names that a limit may use
    step: float = 1  # what a strict comparison takes off

    def limits(self, variable: str, upper: bool) -> list[Limit]:
        """Returns the upper or lower limits of a variable."""
        about = defaultdict(list)
        for fact in self.facts:
            for each in fact.names if fact.sign != "!=" else ():
                about[each].append(fact)
        return self._limits(variable, upper, _Walk(about, (), _MOST_CHAINS))

    def _limits(self, variable: str, upper: bool, walk: _Walk) -> list[Limit]:
        facts = walk.about[variable]
        isolated = [(e, fact) for fact in facts for e in self._isolated(fact, variable, upper)]
        branches = sum(len(expr.names) for expr, _ in isolated)
        walk = _Walk(walk.about, (*walk.path, variable), walk.chains // max(branches, 1))
        loosened = ((self._loosened(expr, upper, walk), expr, fact) for expr, fact in isolated)
        return [Limit(loose, fact, loose == expr) for loose, expr, fact in loosened if loose]

    def _isolated(self, fact: Fact, variable: str, upper: bool) -> Iterator[Expr]:
        target = name(variable)
        if fact.left == Expr("abs", (target,)) and variable not in fact.right.names:
            most = fact.right.plus(-self.step * (fact.sign == "<"))
            yield most if upper else Expr("neg", (most,))
        pairs = [(fact.left, fact.right) if upper else (fact.right, fact.left)]
        if fact.sign == "==":
            pairs.append(pairs[0][::-1])
        for own, other in pairs:
            if variable in own.names and variable not in other.names:
                if fact.sign == "<":
                    other = other.plus(-self.step if upper else self.step)
                if solved := _solved(own, other, target, upper):
                    yield solved

    def _loosened(self, expr: Expr, upper: bool, walk: _Walk) -> Expr | None:
        """Replaces each name that is not known by its own limit."""
        if all(each in self.known for each in expr.names) and expr.op != "sum":
            return expr
        if expr.op == "name":
            if expr.text in walk.path or len(walk.path) > _DEEPEST or not walk.chains:
                return None
            return tightest(self._limits(expr.text, upper, walk), upper)
        if expr.op in ("abs", "sum", "%"):
            return None
        args = []
        for at, each in enumerate(expr.args):
            is_reversed = expr.op == "neg" or (at == 1 and expr.op in "-/")
            loose = self._loosened(each, upper != is_reversed, walk)
            if loose is None:
                return None
            if expr.op == "/" and at == 1 and evaluate(loose) == 0:
                loose = number(1)
            args.append(loose)
        return expr._replace(args=tuple(args))


def _solved(own: Expr, other: Expr, target: Expr, upper: bool) -> Expr | None:
    """Moves all but the target from one side of a comparison to the other."""
    if own == target:
        return other
    if own.op == "/" and not own.args[1].names:
        return _solved(own.args[0], Expr("*", (other, own.args[1])), target, upper)
    if own.op not in ("+", "-", "*"):
        return None
    inner, rest = own.args
    if target.text in rest.names:
        if own.op == "-" or target.text in inner.names:
            return None
        inner, rest = rest, inner
    if own.op == "*":
        if evaluate(other) == 1 and not upper:
            return _solved(inner, other, target, upper)
        if not upper:  # rounds up
            other = Expr("+", (other, rest)).plus(-1)
        return _solved(inner, Expr("/", (other, rest)), target, upper)
    if rest.op == "number":
        return _solved(inner, other.plus(rest.number * (-1) ** (own.op == "+")), target, upper)
    return _solved(inner, Expr("-" if own.op == "+" else "+", (other, rest)), target, upper)


def loosest_of(subtasks: Sequence[Fact], facts: Sequence[Fact], names: Set[str]) -> list[Fact]:
    """Returns the widest of the subtasks' bounds, for each variable with no stated maximum."""
    found = []
    for own in sorted(names):
        if Solver(facts, ()).limits(own, upper=True):
            continue
        for upper, widest in ((False, min), (True, max)):
            limits = Solver(subtasks, ()).limits(own, upper)
            values = [value for each in limits if (value := evaluate(each.expr)) is not None]
            if values and (upper or not Solver(facts, ()).limits(own, upper)):
                sides = (name(own), number(widest(values)))[:: 1 if upper else -1]
                found.append(Fact(sides[0], "<=", sides[1], limits[-1].fact.text))
    return found


def tightest(limits: Sequence[Limit], upper: bool) -> Expr | None:
    return combined([limit.expr for limit in limits], upper)


def combined(exprs: Sequence[Expr], upper: bool) -> Expr | None:
    """Returns the least of some upper limits or the greatest of some lower ones."""
    op = "min" if upper else "max"
    flat = [part for each in exprs for part in (each.args if each.op == op else (each,))]
    constants = [value for each in flat if (value := evaluate(each)) is not None]
    parts = list(dict.fromkeys(each for each in flat if each.names))
    if constants:
        parts.append(number(min(constants) if upper else max(constants)))
    if len(parts) > 1:
        return Expr(op, tuple(parts))
    return parts[0] if parts else None


def without_implied(expr: Expr, upper: bool, facts: Sequence[Fact]) -> Expr:
    """Simplifies `min(n, 100)` to `n` if the facts keep n within 100."""
    if expr.op != ("min" if upper else "max") or expr.args[-1].op != "number":
        return expr
    *others, constant = expr.args
    for other in others:
        probe = Fact(name("?"), "==", other, "")
        reach = tightest(Solver([*facts, probe], ()).limits("?", upper), upper)
        value = evaluate(reach) if reach else None
        if value is not None and (value <= constant.number if upper else value >= constant.number):
            return combined(others, upper) or expr
    return expr
